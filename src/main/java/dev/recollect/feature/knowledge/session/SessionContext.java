package dev.recollect.feature.knowledge.session;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.task.Checkpoints;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a session starts with. Findings are newest first.
 *
 * @param newFindings how many were recorded or arrived since the last session; null for the first
 * @param news the newest of those
 * @param recentFindings the newest of the others
 */
public record SessionContext(
    String sessionId,
    @Nullable String project,
    @Nullable String agentScope,
    @Nullable String lastSummary,
    @Nullable Integer newFindings,
    List<String> news,
    List<String> newTasks,
    List<String> recentFindings,
    List<String> activeTasks,
    List<Checkpoints.Checkpoint> checkpoints) {
  private static final int LONGEST = 300;

  /** For an agent or a person; empty if there is nothing to tell. */
  public String text() {
    StringBuilder text = new StringBuilder();
    part(text, "Last session", Optional.ofNullable(lastSummary).stream().toList());
    part(
        text,
        "Since the last session, " + Texts.count(requireNonNullElse(newFindings, 0), "new finding"),
        news);
    part(text, "New tasks", newTasks);
    part(text, "Recent findings", recentFindings);
    part(text, "Active tasks", activeTasks);
    for (Checkpoints.Checkpoint point : checkpoints) {
      part(
          text,
          "Resume: " + Texts.cut(Texts.oneLine(point.taskText()), LONGEST),
          Stream.of(
                  labelled("Tried", point.resumptionHint().lastAttempt()),
                  labelled("Next", point.resumptionHint().nextStep()),
                  labelled("Failing", String.join(", ", point.failingTests())),
                  labelled("Edited", String.join(", ", point.editedFiles())))
              .flatMap(Optional::stream)
              .toList());
    }
    return text.toString().strip();
  }

  private static Optional<String> labelled(String label, @Nullable String value) {
    return Optional.ofNullable(value)
        .filter(text -> !text.isBlank())
        .map(text -> label + ": " + text);
  }

  private static void part(StringBuilder text, String title, List<String> lines) {
    if (!lines.isEmpty()) {
      text.append(title).append('\n');
      lines.forEach(
          line -> text.append("- ").append(Texts.cut(Texts.oneLine(line), LONGEST)).append('\n'));
    }
  }
}
