package dev.recollect.component.archive;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Stored;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The changes that can be made to an {@link Archive}. Valid only during {@link Archive#write}. */
public interface Transaction {
  /** Reads this transaction's own writes too. */
  Optional<Stored> get(ItemId id);

  /** Adds or replaces an item. False if nothing changed: it is there already, or was forgotten. */
  boolean put(Stored stored);

  void remove(ItemId id);

  /** Removes an item and refuses it from now on. A turn's conversation takes no new title. */
  void forget(ItemId id);

  void forgetTitle(Agent agent, String session);

  /** Accepts forgotten items of this type again. */
  void liftMarks(SourceType type);

  void hold(long holder, SourceEntry holding);

  /** Drops a holding, with what was recorded as skipped for it. */
  void release(long holder, long name);

  /** Removes the group's items unless someone holds it, and says how many went. */
  int removeIfUnheld(long group);

  /** Adds to the counts of what could not be read from a holding, by reason. */
  void addSkipped(long holder, long name, String source, Map<String, Integer> counts);

  /** Ignored unless the conversation has a turn, and after any of its turns was forgotten. */
  void setTitle(Agent agent, String session, String title);

  /** Adds or replaces a project, taking its aliases from any other that has them. */
  void putProject(Project project);

  void removeProject(long id);

  /** Replaces the hashes that a turn or a commit is filed under. They go when it does. */
  void setTraces(ItemId item, Instant time, Set<Long> traces);

  /** Replaces a commit's links. */
  void setLinks(ItemId commit, List<TurnLink> links);

  RegistryTables tables();

  <T> void setState(StateKey<T> key, T value);
}
