package dev.recollect.component.archive;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/**
 * The tables {@code traces} and {@code links}, which hold hashes and are derived from the items.
 */
final class TraceRows {
  private TraceRows() {}

  /** A hash is used for one type of item, whose ids are in the column {@code turn}. */
  static List<ItemId> items(
      Sql sql, SourceType type, long trace, Instant from, Instant to, int limit) {
    return sql.list(
        "SELECT turn FROM traces WHERE trace = ? AND time BETWEEN ? AND ? ORDER BY time DESC LIMIT ?",
        row -> new ItemId(type, row.getLong(1)),
        trace,
        from.toEpochMilli(),
        to.toEpochMilli(),
        limit);
  }

  static void setTraces(Sql sql, ItemId turn, Instant time, Set<Long> traces) {
    sql.update("DELETE FROM traces WHERE turn = ?", turn.hash());
    for (long trace : traces) {
      sql.update(
          "INSERT INTO traces (trace, time, turn) VALUES (?, ?, ?)",
          trace,
          time.toEpochMilli(),
          turn.hash());
    }
  }

  static List<TurnLink> links(Sql sql, ItemId id) {
    return sql.list(
        id.type() == SourceType.COMMIT
            ? "SELECT turn, sha, detail FROM links WHERE sha = ?"
            : "SELECT turn, sha, detail FROM links WHERE turn = ?",
        row ->
            new TurnLink(
                new ItemId(SourceType.AGENT_TURN, row.getLong(1)),
                new ItemId(SourceType.COMMIT, row.getLong(2)),
                row.getString(3)),
        id.hash());
  }

  static void setLinks(Sql sql, ItemId commit, List<TurnLink> links) {
    sql.update("DELETE FROM links WHERE sha = ?", commit.hash());
    for (TurnLink link : links) {
      sql.update(
          "INSERT INTO links (turn, sha, detail) VALUES (?, ?, ?)",
          link.turn().hash(),
          commit.hash(),
          link.detail());
    }
  }

  static void remove(Sql sql, ItemId id) {
    if (id.type() == SourceType.COMMIT) {
      setTraces(sql, id, Instant.EPOCH, Set.of());
      setLinks(sql, id, List.of());
    } else if (id.type() == SourceType.AGENT_TURN) {
      setTraces(sql, id, Instant.EPOCH, Set.of());
      sql.update("DELETE FROM links WHERE turn = ?", id.hash());
    }
  }
}
