package dev.recollect.component.archive;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the answer to a query over every item, for as long as the archive's change number stands.
 */
final class CachedQuery<T> {
  private record Kept<T>(long change, String query, List<Object> arguments, List<T> rows) {}

  private volatile @Nullable Kept<T> kept;

  List<T> list(Sql sql, String query, Sql.Row<T> reader, Object... arguments) {
    // The number is read first, so a write in between only makes the next call ask again.
    long change = SqlTransaction.lastChange(sql);
    Kept<T> last = kept;
    if (last == null
        || last.change() != change
        || !last.query().equals(query)
        || !last.arguments().equals(List.of(arguments))) {
      last =
          new Kept<>(
              change, query, List.of(arguments), List.copyOf(sql.list(query, reader, arguments)));
      kept = last;
    }
    return last.rows();
  }
}
