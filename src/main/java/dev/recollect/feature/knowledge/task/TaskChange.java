package dev.recollect.feature.knowledge.task;

import dev.recollect.base.util.Help;
import dev.recollect.feature.knowledge.format.Task;
import dev.recollect.feature.operation.CommandLineField.Named;
import dev.recollect.feature.operation.CommandLineField.NoOption;
import org.jspecify.annotations.Nullable;

/** What to change in a task. A null leaves that part as it is. */
public record TaskChange(
    @Help("Its new text") @Nullable String text,
    @Help("high, medium or low") Task.@Nullable Priority priority,
    @Help("Leave it without one") @Nullable Boolean clearPriority,
    @Help("Added to the context that it has") @Nullable String context,
    @Help("Replace its context instead") @Nullable Boolean replaceContext,
    @Help("active, queue or done") Task.@Nullable Section section,
    @Named("--github") @Help("Link an issue, by its number or address")
        @Nullable String githubIssue,
    @NoOption @Nullable String githubUrl,
    @Help("Drop that link") @Nullable Boolean unlinkGithub,
    @Help("Open an issue with gh, and link it") @Nullable Boolean createIssue,
    @Named("--[no-]pin") @Help("Keep it at the top of its section") @Nullable Boolean pin,
    @Help("Confirm a speculative task") @Nullable Boolean promote,
    @NoOption @Nullable Boolean moveToActive,
    @Help("Start the most urgent queued task; needs no item") @NoOption
        @Nullable Boolean workNext) {
  public static final TaskChange NONE = of(null, null, null, null, null);

  public static TaskChange of(
      @Nullable String text,
      Task.@Nullable Priority priority,
      @Nullable String context,
      Task.@Nullable Section section,
      @Nullable Boolean pin) {
    return new TaskChange(
        text, priority, null, context, null, section, null, null, null, null, pin, null, null,
        null);
  }

  public TaskChange clearingPriority(@Nullable Boolean clear) {
    return new TaskChange(
        text,
        priority,
        clear,
        context,
        replaceContext,
        section,
        githubIssue,
        githubUrl,
        unlinkGithub,
        createIssue,
        pin,
        promote,
        moveToActive,
        workNext);
  }

  public static TaskChange moveTo(Task.Section section) {
    return of(null, null, null, section, null);
  }
}
