package dev.recollect.component.agent.codex;

import dev.recollect.base.model.Turn;
import dev.recollect.component.transcript.LogNames;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.TurnContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The thread that owns a Codex log, and its ancestors. A fork starts with a copy of its parent's
 * history under new times, and those turns are still the parent's.
 */
final class CodexThreads {
  private static final Pattern TIME_ORDERED_ID =
      Pattern.compile("\\p{XDigit}{8}-\\p{XDigit}{4}-7\\p{XDigit}{3}-.*");
  private static final Pattern ID_IN_NAME =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /** A copy is written in one go, and nobody types a prompt this soon after a fork. */
  private static final long COPY_MILLIS = 1000;

  private static final int MAX_THREADS = 16;

  private record Meta(String id, @Nullable String parent, long written, TurnContext speaker) {}

  /** The owner first, then ever older ancestors. */
  private final List<Meta> threads = new ArrayList<>();

  private final String idInName;

  CodexThreads(Path file) {
    String stem = LogNames.stem(file);
    Matcher id = ID_IN_NAME.matcher(stem);
    this.idInName = id.find() ? id.group() : stem;
  }

  int size() {
    return threads.size();
  }

  String ownId() {
    return threads.isEmpty() ? idInName : threads.getFirst().id;
  }

  /** A header that is repeated, as on resuming, adds nothing. */
  void add(RecordValue header, long written) {
    String id = Objects.requireNonNullElse(header.textOrNull("id"), idInName);
    if (threads.size() == MAX_THREADS || threads.stream().anyMatch(meta -> meta.id.equals(id))) {
      return;
    }
    RecordValue subagent = header.get("source").get("subagent");
    String spawner =
        (header.get("parent_thread_id").exists() ? header : subagent.get("thread_spawn"))
            .textOrNull("parent_thread_id");
    RecordValue git = header.get("git");
    Turn.Place place =
        new Turn.Place(
            header.textOrNull("cwd"),
            git.textOrNull("branch"),
            git.textOrNull("repository_url"),
            null);
    TurnContext speaker =
        subagent.exists()
            ? new TurnContext(Objects.requireNonNullElse(spawner, id), id, place)
            : new TurnContext(id, null, place);
    String forkedFrom = header.textOrNull("forked_from_id");
    threads.add(new Meta(id, forkedFrom != null ? forkedFrom : spawner, written, speaker));
  }

  /** The thread in which a turn happened: the youngest that existed when its id was made. */
  TurnContext ownerOf(String turnId, long written) {
    if (threads.isEmpty()) {
      return new TurnContext(idInName, null, Turn.Place.UNKNOWN);
    }
    Meta own = threads.getFirst();
    if (!isTimeOrdered(turnId) || !isTimeOrdered(own.id)) {
      boolean copied = threads.size() > 1 && written - own.written < COPY_MILLIS;
      return threads.get(copied ? 1 : 0).speaker;
    }
    for (Meta thread : threads) {
      if (millisOf(turnId).compareTo(millisOf(thread.id)) >= 0) {
        return thread.speaker;
      }
    }
    Meta oldest = threads.getLast();
    return oldest.parent == null
        ? oldest.speaker
        : new TurnContext(oldest.parent, null, oldest.speaker.place());
  }

  private static boolean isTimeOrdered(String id) {
    return TIME_ORDERED_ID.matcher(id).matches();
  }

  /** A version 7 UUID opens with its time, in digits that sort. */
  private static String millisOf(String id) {
    return id.substring(0, Math.min(id.length(), "00000000-0000".length()));
  }
}
