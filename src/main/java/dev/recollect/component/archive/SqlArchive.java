package dev.recollect.component.archive;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Days;
import dev.recollect.base.util.Json;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** An {@link Archive} in SQL that SQLite and PostgreSQL both take. A subclass lends connections. */
public abstract class SqlArchive implements Archive {
  private final CachedQuery<Count> counts = new CachedQuery<>();
  private final CachedQuery<ConversationQueries.TurnCount> turnCounts = new CachedQuery<>();
  private final CachedQuery<Integer> conversationTotals = new CachedQuery<>();

  abstract void asWriter(Consumer<Sql> work);

  /** The query may be run a second time. */
  abstract <T> T read(Function<Sql, T> query);

  @Override
  public String identity() {
    return read(
        sql -> sql.first("SELECT identity FROM archive", row -> row.getString(1)).orElseThrow());
  }

  @Override
  public void write(Consumer<Transaction> work) {
    asWriter(sql -> SqlTransaction.run(sql, work));
  }

  @Override
  public Optional<Stored> get(ItemId id) {
    return read(sql -> ItemRows.get(sql, id));
  }

  @Override
  public boolean isForgotten(ItemId id) {
    return read(sql -> SqlTransaction.isForgotten(sql, id.hash()));
  }

  @Override
  public List<ItemId> idsStartingWith(SourceType type, String hexDigits, int limit) {
    // The first digit fixes the sign, so the signed range is the unsigned one.
    long low = Long.parseUnsignedLong((hexDigits + "0".repeat(16)).substring(0, 16), 16);
    long high = Long.parseUnsignedLong((hexDigits + "f".repeat(16)).substring(0, 16), 16);
    return read(
            sql ->
                sql.list(
                    "SELECT type, id FROM items WHERE id BETWEEN ? AND ?",
                    ItemRows::readId,
                    low,
                    high))
        .stream()
        .filter(id -> id.type() == type)
        .limit(limit)
        .toList();
  }

  @Override
  public List<Stored> group(long group, int fromPosition, int toPosition) {
    return read(
        sql ->
            sql.list(
                ItemRows.SELECT
                    + "WHERE grp = ? AND position BETWEEN ? AND ? ORDER BY position, time",
                ItemRows::read,
                group,
                fromPosition,
                toPosition));
  }

  @Override
  public void scan(ItemSelection selection, Consumer<Stored> consumer) {
    ItemRows.Where where = ItemRows.where(selection);
    // Sorting keys alone keeps the bodies out of the database's temporary files.
    List<ItemId> ids =
        read(
            sql ->
                sql.list(
                    "SELECT type, id FROM items " + where.clause() + "ORDER BY time, seq",
                    ItemRows::readId,
                    where.arguments().toArray()));
    ids.forEach(id -> get(id).ifPresent(consumer));
  }

  @Override
  public <T> T readRegistry(Function<RegistryTables, T> query) {
    return read(sql -> query.apply(new RegistryTables(sql, () -> SqlTransaction.lastChange(sql))));
  }

  @Override
  public <T> T timeline(Function<ConversationQueries, T> query) {
    return read(sql -> query.apply(new ConversationQueries(sql, turnCounts, conversationTotals)));
  }

  @Override
  public long lastChange() {
    return read(SqlTransaction::lastChange);
  }

  @Override
  public Changes changesAfter(long change, int limit) {
    return read(
        sql ->
            sql.transaction(
                () -> {
                  long upTo =
                      Math.min(
                          SqlTransaction.lastChange(sql),
                          sql.first(
                                  "SELECT seq FROM items WHERE seq > ? ORDER BY seq LIMIT 1 OFFSET ?",
                                  row -> row.getLong(1),
                                  change,
                                  limit - 1)
                              .orElse(Long.MAX_VALUE));
                  return new Changes(
                      sql.list(
                          "SELECT type, id FROM removals WHERE seq > ? AND seq <= ?",
                          ItemRows::readId,
                          change,
                          upTo),
                      sql.list(
                          ItemRows.SELECT + "WHERE seq > ? AND seq <= ? ORDER BY seq",
                          ItemRows::read,
                          change,
                          upTo),
                      upTo);
                }));
  }

  @Override
  public List<Count> counts() {
    return read(
        sql ->
            counts.list(
                sql,
                "SELECT type, agent, project, count(*), max(time) FROM items GROUP BY type, project, agent",
                row ->
                    new Count(
                        SourceType.parse(row.getString(1)),
                        row.getString(2) == null ? null : Agent.parse(row.getString(2)),
                        row.getLong(3),
                        row.getLong(4),
                        Instant.ofEpochMilli(row.getLong(5)))));
  }

  @Override
  public List<Conversation> conversations(ItemSelection selection, int limit) {
    ItemRows.Where where = ItemRows.where(selection.ofType(SourceType.AGENT_TURN));
    String end =
        "max(CASE WHEN time <= " + Days.latestPlausible().toEpochMilli() + " THEN time END)";
    return read(
        sql ->
            sql.list(
                "SELECT agent, session, max(project), count(*), min(time), coalesce(%s, max(time)) FROM items "
                        .formatted(end)
                    + where.clause()
                    + "GROUP BY agent, session ORDER BY coalesce(%s, 0) DESC, max(time) DESC LIMIT ?"
                        .formatted(end),
                row ->
                    new Conversation(
                        Agent.parse(row.getString(1)),
                        row.getString(2),
                        selection.project() == null ? row.getLong(3) : selection.project().id(),
                        row.getInt(4),
                        Instant.ofEpochMilli(row.getLong(5)),
                        Instant.ofEpochMilli(row.getLong(6))),
                Stream.concat(where.arguments().stream(), Stream.of(limit)).toArray()));
  }

  @Override
  public Optional<String> title(Agent agent, String session) {
    return read(
        sql ->
            sql.first(
                "SELECT title FROM titles WHERE conversation = ?",
                row -> row.getString(1),
                Turn.groupOf(agent, session)));
  }

  @Override
  public List<Project> projects() {
    return read(
        sql ->
            sql.transaction(
                () -> {
                  Map<Long, Set<Project.Alias>> aliases = new HashMap<>();
                  sql.each(
                      "SELECT project, kind, value FROM aliases",
                      row ->
                          Map.entry(
                              row.getLong(1),
                              new Project.Alias(
                                  Choices.parse("alias", row.getString(2), Project.Kind.class),
                                  row.getString(3))),
                      entry ->
                          aliases
                              .computeIfAbsent(entry.getKey(), _ -> new HashSet<>())
                              .add(entry.getValue()));
                  return sql.list(
                      "SELECT id, name FROM projects ORDER BY name",
                      row ->
                          new Project(
                              row.getLong(1),
                              row.getString(2),
                              aliases.getOrDefault(row.getLong(1), Set.of())));
                }));
  }

  @Override
  public List<SourceEntry> holdings(long holder) {
    return read(
        sql ->
            sql.list(
                "SELECT name, stamp, grp FROM holdings WHERE holder = ?",
                row -> new SourceEntry(row.getLong(1), row.getString(2), row.getLong(3)),
                holder));
  }

  @Override
  public boolean holds(long holder, long name) {
    return read(
        sql -> sql.exists("SELECT 1 FROM holdings WHERE holder = ? AND name = ?", holder, name));
  }

  @Override
  public List<ItemId> traced(long trace, Instant from, Instant to, int limit) {
    return read(sql -> TraceRows.items(sql, SourceType.AGENT_TURN, trace, from, to, limit));
  }

  @Override
  public List<ItemId> tracedCommits(long trace, Instant from, int limit) {
    return read(
        sql ->
            TraceRows.items(
                sql, SourceType.COMMIT, trace, from, Instant.ofEpochMilli(Long.MAX_VALUE), limit));
  }

  @Override
  public boolean isTraced(long trace, ItemId turn) {
    return read(
        sql -> sql.exists("SELECT 1 FROM traces WHERE turn = ? AND trace = ?", turn.hash(), trace));
  }

  @Override
  public List<TurnLink> links(ItemId id) {
    return read(sql -> TraceRows.links(sql, id));
  }

  @Override
  public List<Skipped> skipped() {
    return read(
        sql ->
            sql.list(
                "SELECT source, reason, sum(count) FROM skipped GROUP BY source, reason ORDER BY source, sum(count) DESC, reason",
                row -> new Skipped(row.getString(1), row.getString(2), row.getLong(3))));
  }

  @Override
  public Set<Long> holdingsWith(Skipped skipped) {
    return read(
        sql ->
            Set.copyOf(
                sql.list(
                    "SELECT name FROM skipped WHERE source = ? AND reason = ?",
                    row -> row.getLong(1),
                    skipped.source(),
                    skipped.reason())));
  }

  @Override
  public <T> Optional<T> state(StateKey<T> key) {
    return read(
        sql ->
            sql.first(
                "SELECT value FROM state WHERE name = ?",
                row -> Json.MAPPER.readValue(row.getString(1), key.type()),
                key.name()));
  }
}
