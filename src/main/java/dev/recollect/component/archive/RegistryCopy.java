package dev.recollect.component.archive;

import dev.recollect.base.error.RecollectException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies a registry's rows from one archive to another, within a transaction of each. */
final class RegistryCopy {
  private static final int ROWS_PER_BATCH = 500;

  private RegistryCopy() {}

  /** The target may have tokens, as a container makes one at its first start, but no entries. */
  static long run(Sql from, Sql to) {
    to.update("UPDATE archive SET last_change = last_change");
    if (SqlTransaction.lastChange(to) > 0) {
      throw new RecollectException(
          "the cluster has entries already, whose ids would clash; move into an empty database");
    }
    long audited = RegistryTables.valueOf(from, "audit") + RegistryTables.valueOf(to, "audit");
    // Its own lines come after the moved ones. Going through negative numbers keeps them unique.
    to.update("UPDATE audit SET seq = -seq");
    to.update("UPDATE audit SET seq = ? - seq", RegistryTables.valueOf(from, "audit"));
    Stream.of("items", "removals", "forgotten", "issue_keys", "departures", "tokens", "audit")
        .forEach(table -> copy(from, to, table));
    to.update("UPDATE counters SET value = ? WHERE name = 'audit'", audited);
    to.update(
        "UPDATE counters SET value = ? WHERE name = 'issue'",
        RegistryTables.valueOf(from, "issue"));
    long last = SqlTransaction.lastChange(from);
    to.update("UPDATE archive SET last_change = ?", last);
    return last;
  }

  private static void copy(Sql from, Sql to, String table) {
    List<String> columns =
        from.list("SELECT name FROM pragma_table_info(?)", row -> row.getString(1), table);
    String names = String.join(", ", columns);
    String insert =
        "INSERT INTO %s (%s) VALUES (?%s) ON CONFLICT DO NOTHING"
            .formatted(table, names, ", ?".repeat(columns.size() - 1));
    List<@Nullable Object[]> batch = new ArrayList<>();
    from.each(
        "SELECT %s FROM %s".formatted(names, table),
        RegistryCopy::valuesOf,
        row -> {
          batch.add(row);
          if (batch.size() == ROWS_PER_BATCH) {
            to.updateAll(insert, batch);
            batch.clear();
          }
        });
    to.updateAll(insert, batch);
  }

  private static @Nullable Object[] valuesOf(ResultSet row) throws SQLException {
    @Nullable Object[] values = new Object[row.getMetaData().getColumnCount()];
    for (int i = 0; i < values.length; i++) {
      Object value = row.getObject(i + 1);
      // SQLite gives small numbers a smaller type, which would end the batch at each change of
      // type.
      values[i] = value instanceof Integer small ? Long.valueOf(small) : value;
    }
    return values;
  }
}
