package dev.recollect.feature.injection;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.feature.forget.Forget;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.session.SessionFiles;
import java.time.Instant;
import java.util.Collections;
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
record HookDataEraser(KnowledgeServices services, HookFollowUps followUps)
    implements Forget.DerivedData {
  @Override
  public int erase(Forget.Request request, List<ItemId> ids) {
    Storage storage = services.access().storage();
    Set<ItemId> gone = Set.copyOf(ids);
    Map<Long, String> conversations = new HashMap<>();
    for (ItemId id : ids) {
      if (id.type() == SourceType.AGENT_TURN
          && storage.archive().get(id).map(Stored::item).orElse(null) instanceof Turn turn) {
        conversations.put(turn.group(), turn.session());
      }
    }
    Set<String> touched = new HashSet<>(conversations.values());
    InjectionLog log = new InjectionLog(services.access().caller().environment());
    // The hooks also know conversations whose logs are not read, such as VS Code's.
    Set<String> whole = new HashSet<>();
    log.all()
        .filter(lines -> !lines.isEmpty())
        .map(List::getLast)
        .filter(line -> covers(request.target(), line))
        .forEach(line -> whole.add(line.session()));
    conversations.forEach(
        (group, session) -> {
          if (storage.archive().group(group, 0, Integer.MAX_VALUE).stream()
              .allMatch(turn -> gone.contains(turn.id()))) {
            whole.add(session);
          } else {
            whole.remove(session);
          }
        });
    touched.addAll(whole);

    boolean dryRun = request.dryRun();
    Predicate<String> quotes =
        text -> request.target() instanceof Forget.Target.Match match && match.isIn(text);
    int count =
        services.checkpoints().erase(touched, quotes, dryRun)
            + services.candidates().erase(gone, quotes, dryRun);
    if (!dryRun) {
      whole.forEach(log::drop);
      // A prompt that brought a memory back resembles it, so it goes too.
      log.eraseTriggers(
          line ->
              touched.contains(line.session())
                  || !Collections.disjoint(line.ids(), gone)
                  || quotes.test(requireNonNullElse(line.trigger(), ""))
                  || covers(request.target(), line));
      services.candidates().dropCounts(whole);
      new SessionFiles(services.access()).erase(whole);
      followUps.dropActivities(touched, quotes);
    }
    return count;
  }

  private boolean covers(Forget.Target target, InjectionLog.Line last) {
    return switch (target) {
      case Forget.Target.Everything _ -> true;
      case Forget.Target.Repo(String name) ->
          last.project() == services.access().storage().projects().catalog().named(name).id();
      case Forget.Target.Before(Instant time) -> last.time().isBefore(time);
      case Forget.Target.Session _, Forget.Target.Id _, Forget.Target.Match _ -> false;
    };
  }
}
