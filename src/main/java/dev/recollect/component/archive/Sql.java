package dev.recollect.component.archive;

import dev.recollect.base.error.RecollectException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One connection and its prepared statements. Used by one thread at a time. */
final class Sql implements AutoCloseable {
  interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final Connection connection;
  private final String begin;
  private final Function<SQLException, RecollectException> explain;
  private final Map<String, PreparedStatement> statements = new HashMap<>();

  /** {@code begin} is the statement that starts a transaction. */
  Sql(Connection connection, String begin, Function<SQLException, RecollectException> explain) {
    this.begin = begin;
    this.connection = connection;
    this.explain = explain;
  }

  <T> void each(String sql, Row<T> reader, Consumer<T> consumer, @Nullable Object... arguments) {
    try (ResultSet rows = prepare(sql, arguments).executeQuery()) {
      while (rows.next()) {
        consumer.accept(decode(reader, rows));
      }
    } catch (SQLException e) {
      throw failed(sql, e);
    }
  }

  <T> List<T> list(String sql, Row<T> reader, @Nullable Object... arguments) {
    List<T> values = new ArrayList<>();
    each(sql, reader, values::add, arguments);
    return values;
  }

  <T> Optional<T> first(String sql, Row<T> reader, @Nullable Object... arguments) {
    return list(sql, reader, arguments).stream().findFirst();
  }

  boolean exists(String sql, @Nullable Object... arguments) {
    return first(sql + " LIMIT 1", _ -> true, arguments).isPresent();
  }

  int update(String sql, @Nullable Object... arguments) {
    try {
      return prepare(sql, arguments).executeUpdate();
    } catch (SQLException e) {
      throw failed(sql, e);
    }
  }

  /** Runs one statement for many rows of arguments, in one round trip. */
  void updateAll(String sql, List<@Nullable Object[]> rows) {
    try {
      for (@Nullable Object[] row : rows) {
        prepare(sql, row).addBatch();
      }
      prepare(sql).executeBatch();
    } catch (SQLException e) {
      throw failed(sql, e);
    }
  }

  void execute(String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw explain.apply(e);
    }
  }

  /** Runs the work in a transaction, which for reads is one consistent view. */
  <T> T transaction(Supplier<T> work) {
    execute(begin);
    try {
      T result = work.get();
      execute("COMMIT");
      return result;
    } catch (RuntimeException | Error e) {
      try {
        execute("ROLLBACK");
      } catch (RecollectException alreadyRolledBack) {
        e.addSuppressed(alreadyRolledBack);
      }
      throw e;
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw explain.apply(e);
    }
  }

  /** We wrote every row, so one that makes no sense has been damaged. */
  private static <T> T decode(Row<T> reader, ResultSet row) throws SQLException {
    try {
      return reader.read(row);
    } catch (RuntimeException e) {
      throw new SQLDataException("a stored row is damaged", e);
    }
  }

  /** The driver may have closed a statement that failed, so it is prepared anew next time. */
  private RecollectException failed(String sql, SQLException cause) {
    statements.remove(sql);
    return explain.apply(cause);
  }

  private PreparedStatement prepare(String sql, @Nullable Object... arguments) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    for (int i = 0; i < arguments.length; i++) {
      statement.setObject(i + 1, arguments[i]);
    }
    return statement;
  }
}
