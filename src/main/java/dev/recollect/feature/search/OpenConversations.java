package dev.recollect.feature.search;

import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.component.archive.Archive;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.ranking.ScoredCandidate;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Knows which conversation each running agent is in, and how much of it the agent has lost to
 * compaction. What it still has in its context is never recalled to it. Thread-safe.
 */
public final class OpenConversations {
  /** The launcher sets this to the id of the process that ran it. */
  public static final String PARENT = "RECOLLECT_PARENT";

  private static final int MOST_REMEMBERED = 1000;
  private static final Pattern SHELL =
      Pattern.compile("(?:.*/)?(?:(?:ba|da|z|k|fi)?sh|env|busybox)");

  /** A conversation, whose turns up to {@code compactedAt} are no longer in the agent's context. */
  public record Open(long group, Instant compactedAt) {
    static final Open NONE = new Open(0, Instant.MAX);

    boolean stillHolds(long itemGroup, Instant time) {
      return itemGroup == group && time.isAfter(compactedAt);
    }

    List<ScoredCandidate> without(List<ScoredCandidate> ranked) {
      return ranked.stream()
          .filter(scored -> !stillHolds(scored.candidate.group(), scored.candidate.time()))
          .toList();
    }

    /** Hiding a whole conversation in the index keeps a long one from crowding out the rest. */
    Set<Long> addTo(Set<Long> hidden) {
      return compactedAt.equals(Instant.EPOCH)
          ? Stream.concat(hidden.stream(), Stream.of(group)).collect(Collectors.toSet())
          : hidden;
    }
  }

  /** How far a conversation's turns have been searched for a compaction. */
  private record Scanned(int position, Instant compactedAt) {}

  private final Archive archive;
  private final Map<ProcessHandle, Long> byAgent = new ConcurrentHashMap<>();
  private final Map<Long, Scanned> scanned = new ConcurrentHashMap<>();

  public OpenConversations(Archive archive) {
    this.archive = archive;
  }

  /**
   * Notes that the agent behind this hook is in this conversation; the log may not show its last
   * compaction yet.
   */
  public Open enter(Caller caller, long group, Instant compactedAt) {
    if (scanned.size() > MOST_REMEMBERED) {
      scanned.clear();
      byAgent.keySet().removeIf(agent -> !agent.isAlive());
    }
    agentOf(caller).ifPresent(agent -> byAgent.put(agent, group));
    return open(group, compactedAt);
  }

  /** The conversation of an agent's tool call: the one that its process last sent a hook for. */
  Open of(Caller caller) {
    return caller.patience() == Caller.Patience.PERSON || byAgent.isEmpty()
        ? Open.NONE
        : agentOf(caller)
            .map(byAgent::get)
            .map(group -> open(group, Instant.EPOCH))
            .orElse(Open.NONE);
  }

  private Open open(long group, Instant reported) {
    Scanned known = scanned.getOrDefault(group, new Scanned(0, Instant.EPOCH));
    Instant latest = Collections.max(List.of(reported, known.compactedAt()));
    int position = known.position();
    for (Stored stored : archive.group(group, position, Integer.MAX_VALUE)) {
      position = stored.item().position();
      if (stored.item() instanceof Turn turn
          && turn.compacted()
          && turn.endTime().isAfter(latest)) {
        latest = turn.endTime();
      }
    }
    scanned.put(group, new Scanned(position, latest));
    return new Open(group, latest);
  }

  /** An agent starts its hooks and its MCP servers itself, at most through shells. */
  private static Optional<ProcessHandle> agentOf(Caller caller) {
    Optional<ProcessHandle> process =
        caller
            .environment()
            .variable(PARENT)
            .filter(id -> id.length() < 10 && id.chars().allMatch(Character::isDigit))
            .flatMap(id -> ProcessHandle.of(Long.parseLong(id)));
    while (process
        .flatMap(one -> one.info().command())
        .filter(SHELL.asMatchPredicate())
        .isPresent()) {
      process = process.flatMap(ProcessHandle::parent);
    }
    return process;
  }
}
