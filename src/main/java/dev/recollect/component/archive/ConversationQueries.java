package dev.recollect.component.archive;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Item;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads conversations a page at a time, from indexes that keep a page quick in a long history. */
public final class ConversationQueries {
  /** Every time zone's day starts on a quarter of an hour. */
  private static final long QUARTER_HOUR = Duration.ofMinutes(15).toMillis();

  /** The turns of a conversation's own agent, or of one of its subagents. */
  public record TurnGroup(long group, int turns) {}

  /** How many turns an agent opened in the quarter of an hour from {@code start}. */
  public record TurnCount(Instant start, Agent agent, int turns) {}

  /** The conversations with a turn that passes all of these. A null allows any. */
  public record Scope(
      @Nullable ProjectScope project,
      @Nullable Agent agent,
      @Nullable Instant since,
      @Nullable Instant before) {
    /** Conditions to append to others. */
    private ItemRows.Where conditions() {
      Map<String, List<Object>> all = new LinkedHashMap<>();
      Optional.ofNullable(project).ifPresent(one -> all.put(one.condition(), one.arguments()));
      Optional.ofNullable(agent).ifPresent(one -> all.put("agent = ?", List.of(one.label())));
      Optional.ofNullable(since)
          .ifPresent(time -> all.put("time >= ?", List.of(time.toEpochMilli())));
      Optional.ofNullable(before)
          .ifPresent(time -> all.put("time < ?", List.of(time.toEpochMilli())));
      return new ItemRows.Where(
          all.keySet().stream().map(" AND "::concat).collect(Collectors.joining()),
          all.values().stream().flatMap(List::stream).toList());
    }
  }

  private final Sql sql;
  private final CachedQuery<TurnCount> turnCounts;

  private final CachedQuery<Integer> totals;

  ConversationQueries(Sql sql, CachedQuery<TurnCount> turnCounts, CachedQuery<Integer> totals) {
    this.totals = totals;
    this.sql = sql;
    this.turnCounts = turnCounts;
  }

  /** The last turn that each conversation has in the scope, newest first. */
  public List<ItemId> lastTurns(Scope scope, int skip, int limit) {
    ItemRows.Where conditions = scope.conditions();
    List<Object> arguments = new ArrayList<>(conditions.arguments());
    arguments.addAll(conditions.arguments());
    Collections.addAll(arguments, limit, skip);
    return sql.list(
        """
      SELECT type, id FROM items last WHERE session IS NOT NULL%1$s
      AND NOT EXISTS (SELECT 1 FROM items later WHERE later.session = last.session AND later.time >= last.time
        AND later.agent = last.agent AND (later.time > last.time OR later.seq > last.seq)%1$s)
      ORDER BY time DESC LIMIT ? OFFSET ?"""
            .formatted(conditions.clause()),
        ItemRows::readId,
        arguments.toArray());
  }

  public int conversations(Scope scope) {
    ItemRows.Where conditions = scope.conditions();
    return totals
        .list(
            sql,
            "SELECT count(*) FROM (SELECT DISTINCT session, agent FROM items WHERE session IS NOT NULL%s) talks"
                .formatted(conditions.clause()),
            row -> row.getInt(1),
            conditions.arguments().toArray())
        .getFirst();
  }

  /**
   * The conversation's own strand, if it has one, and then its subagents' in the order in which
   * they began.
   */
  public List<TurnGroup> turnGroups(Agent agent, String session) {
    long own = Turn.groupOf(agent, session);
    // Only the subagents' turns are grouped, since grouping sorts, and the own strand may be long.
    List<TurnGroup> subagents =
        sql.list(
            "SELECT grp, count(*) FROM items WHERE session = ? AND agent = ? AND grp <> ? GROUP BY grp ORDER BY min(time)",
            row -> new TurnGroup(row.getLong(1), row.getInt(2)),
            session,
            agent.label(),
            own);
    return Stream.concat(
            sql
                .list(
                    "SELECT count(*) FROM items WHERE grp = ?",
                    row -> new TurnGroup(own, row.getInt(1)),
                    own)
                .stream()
                .filter(turnGroup -> turnGroup.turns() > 0),
            subagents.stream())
        .toList();
  }

  /** When a conversation's last turn opened. */
  public Optional<Instant> end(Agent agent, String session) {
    return sql.first(
        "SELECT time FROM items WHERE session = ? AND agent = ? ORDER BY time DESC LIMIT 1",
        row -> Instant.ofEpochMilli(row.getLong(1)),
        session,
        agent.label());
  }

  /** The turn of a conversation that opened closest to a moment, between two others. */
  public Optional<ItemId> nearest(String session, Instant moment, Instant from, Instant to) {
    return sql.first(
        "SELECT type, id FROM items WHERE session = ? AND time >= ? AND time <= ? ORDER BY abs(time - ?) LIMIT 1",
        ItemRows::readId,
        session,
        from.toEpochMilli(),
        to.toEpochMilli(),
        moment.toEpochMilli());
  }

  /**
   * How many members of its group come before an item. Positions have gaps, so they do not tell.
   */
  public int rank(Item item) {
    return sql.first(
            "SELECT count(*) FROM items WHERE grp = ? AND position < ?",
            row -> row.getInt(1),
            item.group(),
            item.position())
        .orElse(0);
  }

  /** Members of a group, in order. */
  public List<Stored> page(long group, int skip, int limit) {
    return sql.list(
        ItemRows.SELECT + "WHERE grp = ? ORDER BY position, seq LIMIT ? OFFSET ?",
        ItemRows::read,
        group,
        limit,
        skip);
  }

  public List<TurnCount> turnCounts(Instant since) {
    return turnCounts.list(
        sql,
        "SELECT time / %1$d, agent, count(*) FROM items WHERE session IS NOT NULL AND time >= ? GROUP BY time / %1$d, agent"
            .formatted(QUARTER_HOUR),
        row ->
            new TurnCount(
                Instant.ofEpochMilli(row.getLong(1) * QUARTER_HOUR),
                Agent.parse(row.getString(2)),
                row.getInt(3)),
        since.toEpochMilli());
  }
}
