package dev.recollect.component.archive;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Item;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** A {@link Transaction} on one connection. */
final class SqlTransaction implements Transaction {
  private final Sql sql;
  private long change;

  private SqlTransaction(Sql sql, long change) {
    this.sql = sql;
    this.change = change;
  }

  static long lastChange(Sql sql) {
    return sql.first("SELECT last_change FROM archive", row -> row.getLong(1)).orElseThrow();
  }

  static void run(Sql sql, Consumer<Transaction> work) {
    sql.transaction(
        () -> {
          // Writing first takes the lock, so that writers in other processes wait their turn.
          sql.update("UPDATE archive SET last_change = last_change");
          long before = lastChange(sql);
          SqlTransaction transaction = new SqlTransaction(sql, before);
          work.accept(transaction);
          if (transaction.change != before) {
            sql.update("UPDATE archive SET last_change = ?", transaction.change);
          }
          return transaction.change;
        });
  }

  @Override
  public Optional<Stored> get(ItemId id) {
    return ItemRows.get(sql, id);
  }

  @Override
  public boolean put(Stored stored) {
    Item item = stored.item();
    if (isForgotten(sql, item.id().hash())) {
      return false;
    }
    Turn turn = item instanceof Turn t ? t : null;
    int changed =
        sql.update(
            """
            INSERT INTO items (seq, id, type, project, grp, position, time, agent, session, body)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (id) DO UPDATE SET seq = excluded.seq, project = excluded.project,
              grp = excluded.grp, position = excluded.position, time = excluded.time,
              session = excluded.session, body = excluded.body
            WHERE items.body <> excluded.body OR items.project <> excluded.project
            """,
            change + 1,
            item.id().hash(),
            item.id().type().label(),
            stored.project(),
            item.group(),
            item.position(),
            item.time().toEpochMilli(),
            turn == null ? null : turn.agent().label(),
            turn == null ? null : turn.session(),
            Json.MAPPER.writeValueAsBytes(item));
    change += changed;
    return changed > 0;
  }

  @Override
  public void remove(ItemId id) {
    if (sql.update("DELETE FROM items WHERE id = ?", id.hash()) > 0) {
      TraceRows.remove(sql, id);
      sql.update(
          "INSERT INTO removals (seq, type, id) VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET seq = excluded.seq",
          ++change,
          id.type().label(),
          id.hash());
    }
  }

  @Override
  public void forget(ItemId id) {
    if (get(id).map(Stored::item).orElse(null) instanceof Turn turn) {
      // A title that the agent writes later could be drawn from this turn.
      mark(Turn.groupOf(turn.agent(), turn.session()), SourceType.AGENT_TURN);
    }
    remove(id);
    mark(id.hash(), id.type());
  }

  @Override
  public void forgetTitle(Agent agent, String session) {
    long conversation = Turn.groupOf(agent, session);
    sql.update("DELETE FROM titles WHERE conversation = ?", conversation);
    mark(conversation, SourceType.AGENT_TURN);
  }

  @Override
  public RegistryTables tables() {
    return new RegistryTables(sql, () -> change);
  }

  @Override
  public void liftMarks(SourceType type) {
    sql.update("DELETE FROM forgotten WHERE type = ?", type.label());
  }

  @Override
  public void hold(long holder, SourceEntry holding) {
    sql.update(
        "INSERT INTO holdings (holder, name, stamp, grp) VALUES (?, ?, ?, ?) ON CONFLICT (holder, name) DO UPDATE SET stamp = excluded.stamp, grp = excluded.grp",
        holder,
        holding.name(),
        holding.stamp(),
        holding.group());
  }

  @Override
  public void release(long holder, long name) {
    sql.update("DELETE FROM holdings WHERE holder = ? AND name = ?", holder, name);
    sql.update("DELETE FROM skipped WHERE holder = ? AND name = ?", holder, name);
  }

  @Override
  public int removeIfUnheld(long group) {
    if (group == SourceEntry.NOTHING || sql.exists("SELECT 1 FROM holdings WHERE grp = ?", group)) {
      return 0;
    }
    List<ItemId> members =
        sql.list("SELECT type, id FROM items WHERE grp = ?", ItemRows::readId, group);
    members.forEach(this::remove);
    return members.size();
  }

  @Override
  public void addSkipped(long holder, long name, String source, Map<String, Integer> counts) {
    counts.forEach(
        (reason, count) ->
            sql.update(
                "INSERT INTO skipped (holder, name, source, reason, count) VALUES (?, ?, ?, ?, ?) ON CONFLICT (holder, name, reason) DO UPDATE SET count = skipped.count + excluded.count",
                holder,
                name,
                source,
                reason,
                count));
  }

  @Override
  public void setTitle(Agent agent, String session, String title) {
    long conversation = Turn.groupOf(agent, session);
    if (!isForgotten(sql, conversation)
        && sql.exists("SELECT 1 FROM items WHERE session = ?", session)) {
      sql.update(
          "INSERT INTO titles (conversation, title) VALUES (?, ?) ON CONFLICT (conversation) DO UPDATE SET title = excluded.title",
          conversation,
          title);
    }
  }

  @Override
  public void putProject(Project project) {
    removeProject(project.id());
    sql.update("INSERT INTO projects (id, name) VALUES (?, ?)", project.id(), project.name());
    for (Project.Alias alias : project.aliases()) {
      sql.update(
          "INSERT INTO aliases (kind, value, project) VALUES (?, ?, ?) ON CONFLICT (kind, value) DO UPDATE SET project = excluded.project",
          Choices.label(alias.kind()),
          alias.value(),
          project.id());
    }
  }

  @Override
  public void removeProject(long id) {
    sql.update("DELETE FROM aliases WHERE project = ?", id);
    sql.update("DELETE FROM projects WHERE id = ?", id);
  }

  @Override
  public void setTraces(ItemId item, Instant time, Set<Long> traces) {
    TraceRows.setTraces(sql, item, time, traces);
  }

  @Override
  public void setLinks(ItemId commit, List<TurnLink> links) {
    TraceRows.setLinks(sql, commit, links);
  }

  @Override
  public <T> void setState(StateKey<T> key, T value) {
    sql.update(
        "INSERT INTO state (name, value) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
        key.name(),
        Json.MAPPER.writeValueAsString(value));
  }

  static boolean isForgotten(Sql sql, long hash) {
    return sql.exists("SELECT 1 FROM forgotten WHERE id = ?", hash);
  }

  private void mark(long hash, SourceType type) {
    sql.update(
        "INSERT INTO forgotten (id, type) VALUES (?, ?) ON CONFLICT (id) DO NOTHING",
        hash,
        type.label());
  }
}
