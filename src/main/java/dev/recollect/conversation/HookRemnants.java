package dev.recollect.conversation;

import dev.recollect.ingest.Forgetting;
import dev.recollect.ingest.Memory;
import dev.recollect.knowledge.Desk;
import dev.recollect.knowledge.sessions.SessionFiles;
import dev.recollect.model.ItemId;
import dev.recollect.model.SourceType;
import dev.recollect.model.Stored;
import dev.recollect.model.Turn;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Erases what the hooks drew from forgotten items: checkpoints, proposed findings and the logs of
 * what was injected.
 */
record HookRemnants(Desk desk, Chores chores) implements Forgetting.Remnants {
  @Override
  public int erase(Forgetting.Request request, List<ItemId> ids) {
    Memory memory = desk.view().memory();
    Set<ItemId> gone = Set.copyOf(ids);
    Map<Long, String> conversations = new HashMap<>();
    for (ItemId id : ids) {
      if (id.type() == SourceType.AGENT_TURN
          && memory.archive().get(id).map(Stored::item).orElse(null) instanceof Turn turn) {
        conversations.put(turn.group(), turn.session());
      }
    }
    Set<String> touched = new HashSet<>(conversations.values());
    InjectionLog log = new InjectionLog(desk.view().caller().environment());
    // The hooks also know conversations whose logs are not read, such as VS Code's.
    Set<String> whole = new HashSet<>();
    log.all()
        .filter(lines -> !lines.isEmpty())
        .map(List::getLast)
        .filter(line -> covers(request.target(), line))
        .forEach(line -> whole.add(line.session()));
    conversations.forEach(
        (group, session) -> {
          if (memory.archive().group(group, 0, Integer.MAX_VALUE).stream()
              .allMatch(turn -> gone.contains(turn.id()))) {
            whole.add(session);
          } else {
            whole.remove(session);
          }
        });
    touched.addAll(whole);

    boolean dryRun = request.dryRun();
    Predicate<String> quotes =
        text -> request.target() instanceof Forgetting.Target.Match match && match.isIn(text);
    int count =
        desk.checkpoints().erase(touched, quotes, dryRun)
            + desk.candidates().erase(gone, quotes, dryRun);
    if (!dryRun) {
      whole.forEach(log::drop);
      desk.candidates().dropCounts(whole);
      new SessionFiles(desk.view()).erase(whole);
      chores.dropActivities(touched, quotes);
    }
    return count;
  }

  private boolean covers(Forgetting.Target target, InjectionLog.Line last) {
    return switch (target) {
      case Forgetting.Target.Everything _ -> true;
      case Forgetting.Target.Repo(String name) ->
          last.project() == desk.view().memory().projects().catalog().named(name).id();
      case Forgetting.Target.Before(Instant time) -> last.time().isBefore(time);
      case Forgetting.Target.Session _, Forgetting.Target.Id _, Forgetting.Target.Match _ -> false;
    };
  }
}
