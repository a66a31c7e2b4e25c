package dev.recollect.feature.knowledge.task;

import dev.recollect.base.util.Help;
import dev.recollect.feature.knowledge.format.Task;
import org.jspecify.annotations.Nullable;

/** What to change in a task. A null leaves that part as it is. */
public record TaskChange(
    @Nullable String text,
    Task.@Nullable Priority priority,
    @Nullable Boolean clearPriority,
    @Help("Added to the context that it has") @Nullable String context,
    @Nullable Boolean replaceContext,
    Task.@Nullable Section section,
    @Nullable String githubIssue,
    @Nullable String githubUrl,
    @Nullable Boolean unlinkGithub,
    @Help("Open an issue with gh, and link it") @Nullable Boolean createIssue,
    @Nullable Boolean pin,
    @Help("Confirm a speculative task") @Nullable Boolean promote,
    @Nullable Boolean moveToActive,
    @Help("Start the most urgent queued task; needs no item") @Nullable Boolean workNext) {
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
