package dev.recollect.component.archive;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The durable store. Safe for many threads; a read sees every transaction that has returned. */
public interface Archive extends AutoCloseable {

  /** What changed after some number: removals apply first. {@code upTo} is where to ask next. */
  record Changes(List<ItemId> removed, List<Stored> written, long upTo) {}

  record Count(SourceType type, @Nullable Agent agent, long project, long items, Instant newest) {}

  record Conversation(
      Agent agent, String session, long project, int turns, Instant start, Instant end) {}

  record Skipped(String source, String reason, long count) {}

  /** Tells this archive from any other, so that an index made from another one is not trusted. */
  String identity();

  /** Runs the work in one durable transaction; if it throws, nothing is changed. */
  void write(Consumer<Transaction> work);

  Optional<Stored> get(ItemId id);

  boolean isForgotten(ItemId id);

  /** Ids whose hash starts with these hex digits. */
  List<ItemId> idsStartingWith(SourceType type, String hexDigits, int limit);

  /** The members of a group whose position is within the bounds, in order. */
  List<Stored> group(long group, int fromPosition, int toPosition);

  /** Streams the selected items, oldest first. */
  void scan(ItemSelection selection, Consumer<Stored> consumer);

  long lastChange();

  Changes changesAfter(long change, int limit);

  List<Count> counts();

  /**
   * The conversations that have a selected turn, last active first. A turn that is dated in the
   * future says nothing of when its conversation was active.
   */
  List<Conversation> conversations(ItemSelection selection, int limit);

  /** The turns at this many positions before one, oldest first. */
  default List<Turn> turnsBefore(Turn turn, int most) {
    return group(turn.group(), turn.position() - most, turn.position() - 1).stream()
        .map(stored -> (Turn) stored.item())
        .toList();
  }

  default List<String> sessionsStartingWith(String prefix) {
    return conversations(ItemSelection.ALL, Integer.MAX_VALUE).stream()
        .map(Conversation::session)
        .filter(session -> session.startsWith(prefix))
        .distinct()
        .toList();
  }

  /** The title that the agent gave a conversation. */
  Optional<String> title(Agent agent, String session);

  List<Project> projects();

  List<SourceEntry> holdings(long holder);

  boolean holds(long holder, long name);

  /** The turns filed under a hash that opened within the bounds, newest first. */
  List<ItemId> traced(long trace, Instant from, Instant to, int limit);

  /** The commits filed under a hash that were made since a time, newest first. */
  List<ItemId> tracedCommits(long trace, Instant from, int limit);

  boolean isTraced(long trace, ItemId turn);

  /** The links of a turn or of a commit. */
  List<TurnLink> links(ItemId id);

  List<Skipped> skipped();

  /** The names of the holdings in which something was skipped for this reason. */
  Set<Long> holdingsWith(Skipped skipped);

  <T> Optional<T> state(StateKey<T> key);

  /** Reads the registry's tables. */
  <T> T readRegistry(Function<RegistryTables, T> query);

  /** Reads conversations by the page. */
  <T> T timeline(Function<ConversationQueries, T> query);

  /** Makes sure that no byte of anything removed or overwritten is left on disk. */
  void scrub();

  @Override
  void close();
}
