package dev.recollect.feature.injection;

import dev.recollect.base.model.Item;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Project;
import dev.recollect.base.util.Texts;
import dev.recollect.component.agent.Agents;
import dev.recollect.component.agent.spi.HookEvent;
import dev.recollect.component.privacy.Masker;
import dev.recollect.component.privacy.UnlabelledSecrets;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.knowledge.impact.Impact;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.search.OpenConversations;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives one conversation, or one of its subagents, what it does not hold yet, and records that. */
final class Injector {
  private static final int LONGEST_TRIGGER = 300;

  /** The masker needs the text around a cut, but not all of a long paste. */
  private static final int LONGEST_MASKED = 4_000;

  private final StoreAccess access;
  private final IndexRefresher.Here here;
  private final AgentSession session;
  private final List<InjectionLog.Line> lines;
  private final OpenConversations.Open own;

  Injector(
      StoreAccess access, IndexRefresher.Here here, AgentSession session, OpenConversations open) {
    this.access = access;
    this.here = here;
    this.session = session;
    Caller caller = access.caller();
    lines = log().of(session.session());
    own =
        open.enter(
            caller,
            session.group(),
            lines.stream()
                .filter(line -> Hooks.Start.losesContext(line.source()))
                .map(InjectionLog.Line::time)
                .max(Comparator.naturalOrder())
                .orElse(Instant.EPOCH));
  }

  OpenConversations.Open own() {
    return own;
  }

  /** Whether a turn is its own, and still in its context. */
  boolean remembers(Item turn) {
    return session.subagent() == null
        && turn.group() == session.group()
        && turn.time().isAfter(own.compactedAt());
  }

  Optional<InjectionLog.Line> lastLine() {
    return lines.reversed().stream().findFirst();
  }

  /** The items that it has been given since its last compaction. */
  Set<ItemId> held() {
    return heldIn(lines);
  }

  /**
   * A client that has left was given nothing, and of two hooks that fire at once only the first
   * speaks.
   *
   * @param trigger the prompt, command or file that the passage answers
   */
  InjectedContext give(Passage passage, HookEvent hook, String trigger) {
    if (passage.isEmpty() || access.caller().feedback().isCancelled()) {
      return InjectedContext.NONE;
    }
    synchronized (Injector.class) {
      List<InjectionLog.Line> now = log().of(session.session());
      if (now.stream()
          .skip(lines.size())
          .filter(this::isOwn)
          .anyMatch(line -> passage.memories().stream().anyMatch(line.memories()::contains))) {
        return InjectedContext.NONE;
      }
      return record(passage, hook, "", trigger);
    }
  }

  /**
   * A fork begins with its parent's context. The hook does not name the parent, so this takes the
   * agent's last active conversation in the project.
   */
  private List<Memory> inherited() {
    return log()
        .all()
        .filter(
            other ->
                !other.isEmpty()
                    && other.getLast().agent() == session.app()
                    && other.getLast().project() == project()
                    && !other.getLast().session().equals(session.session()))
        .findFirst()
        .map(
            parent ->
                parent.reversed().stream()
                    .takeWhile(line -> !Hooks.Start.losesContext(line.source()))
                    .filter(this::isOwn)
                    .flatMap(line -> line.memories().stream())
                    .distinct()
                    .toList())
        .orElse(List.of());
  }

  private long project() {
    return here.project() == null ? Project.NONE : here.project().id();
  }

  /** A start is recorded even when nothing is said, since it may be a compaction. */
  InjectedContext start(Passage briefing, String source) {
    if (source.equals("fork")) {
      record(new Passage("", inherited()), HookEvent.SESSION_START, source, "");
    }
    return record(
        access.caller().feedback().isCancelled() ? Passage.NONE : briefing,
        HookEvent.SESSION_START,
        source,
        "");
  }

  private InjectedContext record(Passage passage, HookEvent hook, String source, String trigger) {
    Masker masker = access.storage().home().masker();
    InjectedContext context = InjectedContext.of(passage);
    log()
        .add(
            new InjectionLog.Line(
                Instant.now(),
                session.app(),
                session.session(),
                session.subagent(),
                project(),
                hook,
                source,
                passage.memories().stream().map(Memory::id).toList(),
                passage.memories().stream().map(Memory::reason).toList(),
                // An excluded folder has no project, and none of its text is kept.
                here.project() == null || trigger.isBlank()
                    ? null
                    : Texts.cut(
                        Texts.oneLine(
                            UnlabelledSecrets.maskedIfPossibleSecret(
                                masker.mask(Texts.cut(trigger, LONGEST_MASKED)))),
                        LONGEST_TRIGGER)));
    new Impact(access).shown(session.session(), context.ids());
    return context;
  }

  private Set<ItemId> heldIn(List<InjectionLog.Line> all) {
    return all.stream()
        .filter(line -> isOwn(line) && !line.time().isBefore(own.compactedAt()))
        .filter(line -> line.isRecent() || !Agents.of(line.agent()).hooks().mayDrop(line.hook()))
        .flatMap(line -> line.memories().stream())
        .filter(memory -> memory.reason().quotesItem())
        .map(Memory::id)
        .collect(Collectors.toSet());
  }

  private boolean isOwn(InjectionLog.Line line) {
    return Objects.equals(line.subagent(), session.subagent());
  }

  private InjectionLog log() {
    return new InjectionLog(access.caller().environment());
  }
}
