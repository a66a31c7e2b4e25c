package dev.recollect.component.transcript;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.sqlite.SQLiteConfig;

/** Another program's SQLite file, opened so that nothing in it or beside it is written or made. */
public final class ForeignDatabase implements AutoCloseable {
  private static final int BUSY_MILLIS = 2000;

  /** The header's byte at this offset is 2 in a database that has a write-ahead log. */
  private static final int JOURNAL_KIND_AT = 18;

  private final Connection connection;

  private ForeignDatabase(Connection connection) {
    this.connection = connection;
  }

  public static boolean isNamedLikeOne(Path file) {
    return LogNames.inLowerCase(file).endsWith(".db")
        || LogNames.inLowerCase(file).endsWith(".vscdb");
  }

  /** Where new rows wait while the database itself stays unchanged. */
  static Path logOf(Path file) {
    return file.resolveSibling(LogNames.of(file) + "-wal");
  }

  public static ForeignDatabase open(Path file) throws IOException {
    Path real = file.toRealPath();
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(true);
    config.setBusyTimeout(BUSY_MILLIS);
    // Even a reader would create the missing log. Without one, no program has the database open.
    String mode = !Files.exists(logOf(real)) && usesLog(real) ? "?immutable=1" : "";
    try {
      return new ForeignDatabase(config.createConnection("jdbc:sqlite:" + real.toUri() + mode));
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  public boolean has(String table) throws IOException {
    return !text("SELECT name FROM sqlite_master WHERE type = 'table' AND name = ?", table)
        .isEmpty();
  }

  /** The first column of the first row, or nothing. */
  public String text(String query, String... arguments) throws IOException {
    List<List<String>> rows = rows(query, arguments);
    return rows.isEmpty() ? "" : rows.getFirst().getFirst();
  }

  /** Each column as text, which is empty for a null. */
  public List<List<String>> rows(String query, String... arguments) throws IOException {
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      for (int i = 0; i < arguments.length; i++) {
        statement.setString(i + 1, arguments[i]);
      }
      List<List<String>> rows = new ArrayList<>();
      try (ResultSet result = statement.executeQuery()) {
        int columns = result.getMetaData().getColumnCount();
        while (result.next()) {
          List<String> row = new ArrayList<>(columns);
          for (int column = 1; column <= columns; column++) {
            row.add(requireNonNullElse(result.getString(column), ""));
          }
          rows.add(row);
        }
      }
      return rows;
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  private static boolean usesLog(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] header = in.readNBytes(JOURNAL_KIND_AT + 1);
      return header.length > JOURNAL_KIND_AT && header[JOURNAL_KIND_AT] == 2;
    }
  }
}
