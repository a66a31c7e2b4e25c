package dev.recollect.component.transcript;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Remark;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Hashes;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A turn that is still open. Text is clipped on the way in, and a repeated key replaces. */
public final class TurnBuilder {
  private record Said(Remark.Voice voice, int callsBefore, String text) {}

  private final ItemId id;
  private final TurnContext turnContext;
  private final int position;
  private final Map<String, Said> said = new LinkedHashMap<>();
  private final ToolCalls tools = new ToolCalls();
  private long start = Timestamps.UNKNOWN;
  private long end = Timestamps.UNKNOWN;
  private @Nullable String question;
  private boolean typed;
  private boolean needsWork;
  private boolean compacted;
  private boolean dropped;

  TurnBuilder(ItemId id, TurnContext turnContext, int position) {
    this.id = id;
    this.turnContext = turnContext;
    this.position = position;
  }

  public TurnContext turnContext() {
    return turnContext;
  }

  public ToolCalls tools() {
    return tools;
  }

  public long start() {
    return start;
  }

  public TurnBuilder touch(long time) {
    if (start == Timestamps.UNKNOWN) {
      start = time;
    }
    end = Math.max(end, time);
    return this;
  }

  /** The input that opened the turn. No person types to a subagent, so there it is a brief. */
  public void ask(String text) {
    brief(text);
    typed = !turnContext.isSubagent();
  }

  public void brief(String text) {
    question = text.isBlank() ? null : Truncation.prose(text);
    typed = false;
  }

  /** The input may not be a prompt at all: keep the turn only if the agent acts on it. */
  public void doubt() {
    needsWork = true;
  }

  /**
   * The doubted command was one of the program's own. Still, a sentence after its name, as with
   * {@code /goal}, is what the agent goes on to work at.
   */
  public void withdrawDoubted() {
    if (needsWork && !hasWork() && (question == null || question.split("\\s+", 3).length < 3)) {
      question = null;
    }
  }

  public void drop() {
    dropped = true;
  }

  public void say(String text) {
    say("#" + said.size(), text);
  }

  public void say(String key, String text) {
    add(key, Remark.Voice.AGENT, text);
  }

  /** The user's words that the agent got as the result of a tool. */
  public void hear(String text) {
    add("#" + said.size(), Remark.Voice.USER, text);
  }

  /** A report may arrive both as a tool's result and as a notification, and counts once. */
  public void report(String text) {
    add("report " + Hashes.of(text.strip()), Remark.Voice.SUBAGENT, text);
  }

  private void add(String key, Remark.Voice voice, String text) {
    String words = InjectedText.withoutRecalled(text).strip();
    if (!words.isEmpty()) {
      said.merge(
          key,
          new Said(voice, tools.size(), Truncation.prose(words)),
          (first, fuller) -> new Said(voice, first.callsBefore(), fuller.text()));
    }
  }

  public void markCompacted() {
    compacted = true;
  }

  public boolean hasWork() {
    return !said.isEmpty() || !tools.isEmpty();
  }

  boolean isWorthKeeping() {
    if (dropped) {
      return false;
    }
    return question == null ? !said.isEmpty() || tools.hasSteps() : !needsWork || hasWork();
  }

  private List<Remark> remarks() {
    int[] stepsBefore = tools.stepsBeforeEach();
    List<Remark> remarks =
        said.values().stream()
            .map(
                one ->
                    new Remark(
                        one.voice(),
                        stepsBefore[Math.min(one.callsBefore(), stepsBefore.length - 1)],
                        one.text()))
            .toList();
    return Truncation.remarks(remarks);
  }

  Turn toTurn(LogFile file) {
    boolean timed = start != Timestamps.UNKNOWN;
    return new Turn(
        id,
        file.agent(),
        turnContext.session(),
        turnContext.subagent(),
        position,
        Instant.ofEpochMilli(timed ? start : file.modifiedMillis()),
        Instant.ofEpochMilli(timed ? end : file.modifiedMillis()),
        turnContext.place(),
        typed ? question : null,
        typed ? null : question,
        remarks(),
        tools.steps(),
        tools.commits(),
        compacted);
  }
}
