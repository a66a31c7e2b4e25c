package dev.recollect.feature.knowledge.task;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.format.Task;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import org.jspecify.annotations.Nullable;

/**
 * A task as callers see it, under phren's names.
 *
 * @param id its position, which changes
 * @param line its text with its priority and pin
 * @param heading one of the user's own that it stands under, such as Blocked
 * @param version to give back with a change, which is then refused if someone else made one
 *     meanwhile
 */
public record TaskRow(
    String id,
    String stableId,
    ItemId recallId,
    String project,
    Task.Section section,
    @Nullable String heading,
    String line,
    String title,
    boolean checked,
    Task.@Nullable Priority priority,
    boolean pinned,
    @Nullable String context,
    @Nullable Integer githubIssue,
    @Nullable String githubUrl,
    @Nullable Integer rank,
    @Nullable String createdAt,
    @Nullable String lastActivity,
    @Nullable String sessionId,
    String scope,
    boolean speculative,
    String version) {
  public static TaskRow of(LocatedEntry<Task> located) {
    Task task = located.entry();
    Task.Wording wording = task.wording();
    GitHub.Link link = GitHub.Link.in(task.github());
    return new TaskRow(
        located.position(),
        task.key(),
        located.projectFolder().idOf(Note.Kind.TASK, task.key()),
        located.projectFolder().name(),
        task.section(),
        task.heading(),
        task.text(),
        wording.title(),
        task.isDone(),
        wording.priority(),
        wording.pinned(),
        task.context().isEmpty() ? null : task.context(),
        link.number(),
        link.url(),
        task.rank().orElse(null),
        task.field("created").orElse(null),
        task.field("lastActivity").orElse(null),
        task.field("session").orElse(null),
        task.scope(),
        task.isSpeculative(),
        located.version());
  }

  public String describe() {
    return "%s %s%s %s%s%s"
        .formatted(
            recallId,
            checked ? "[x]" : "[ ]",
            checked ? "" : " " + requireNonNullElse(heading, section.title()) + ":",
            Texts.oneLine(line),
            context == null ? "" : " — " + Texts.cut(Texts.oneLine(context), 200),
            githubUrl != null ? " " + githubUrl : githubIssue != null ? " #" + githubIssue : "");
  }
}
