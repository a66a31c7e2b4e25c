package dev.recollect.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.daemon.ServicesOnDemand;
import dev.recollect.knowledge.Desk;
import dev.recollect.knowledge.Revisions;
import dev.recollect.knowledge.finding.Author;
import dev.recollect.knowledge.format.Task;
import dev.recollect.knowledge.impact.Impact;
import dev.recollect.knowledge.note.Notes;
import dev.recollect.knowledge.note.Truths;
import dev.recollect.knowledge.store.Ref;
import dev.recollect.knowledge.task.TaskChange;
import dev.recollect.knowledge.task.TaskRow;
import dev.recollect.knowledge.task.Tasks;
import dev.recollect.model.Choices;
import dev.recollect.model.Help;
import dev.recollect.model.Note;
import dev.recollect.model.Project;
import dev.recollect.model.Texts;
import dev.recollect.model.Tier;
import dev.recollect.model.UsageException;
import dev.recollect.recall.Quoting;
import dev.recollect.registry.IssueDesk;
import dev.recollect.registry.LocalIssues;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The core tools that write: {@code remember}, {@code revise} and {@code task}. */
final class WritingTools {
  private static final int MOST_TASKS = 40;

  record Remember(
      @Help("One lasting fact, decision or pitfall") @Nullable String text,
      @Help("Empty: this repository. 'global', or a name") @Nullable String repo,
      @Help("Such as decision, pitfall, pattern or bug; or truth, or note") @Nullable String tag,
      @Help("The code it is about") @Nullable String file,
      @Nullable Integer line,
      @Help("The id of the note it replaces") @Nullable String supersedes,
      @Help("With root_cause and fix, in place of text: a solved issue") @Nullable String symptoms,
      @Nullable String rootCause,
      @Nullable String fix,
      @Help("project and public go to the team") @Nullable Tier tier) {}

  enum Revision {
    EDIT,
    SUPERSEDE,
    RETRACT,
    CONFIRM,
    RATE
  }

  record Revise(
      @Help("A note's or solved issue's id") String id,
      Revision action,
      @Help("The new text; why it is retracted; or helpful, reprompt or regression")
          @Nullable String text) {}

  enum TaskAction {
    LIST,
    ADD,
    START,
    COMPLETE,
    DONE,
    UPDATE,
    REMOVE
  }

  record TaskRequest(
      TaskAction action,
      @Help("Or a part of its text") @Nullable String id,
      @Nullable String text,
      Task.@Nullable Priority priority,
      @Nullable Boolean clearPriority,
      @Nullable String context,
      @Nullable String repo) {}

  private WritingTools() {}

  static List<Tool<?>> of(ServicesOnDemand services) {
    return List.of(
        tool(
            services,
            "remember",
            "Save what a later session should know: a finding, or a solved issue.",
            Remember.class,
            Effect.WRITE,
            WritingTools::remember),
        tool(
            services,
            "revise",
            "Edit, supersede, retract, confirm or rate what was remembered.",
            Revise.class,
            Effect.DESTRUCTIVE,
            WritingTools::revise),
        tool(
            services,
            "task",
            "List or change the tasks that outlast this session.",
            TaskRequest.class,
            Effect.DESTRUCTIVE,
            WritingTools::task));
  }

  private static <Q extends Record> Tool<Q> tool(
      ServicesOnDemand services,
      String name,
      String description,
      Class<Q> request,
      Effect effect,
      BiFunction<Desk, Q, String> handler) {
    return new Tool<>(
        name,
        description,
        request,
        effect,
        (call, arguments) ->
            CoreTools.answer(
                call,
                caller ->
                    Quoting.block(
                        handler.apply(
                            services.get(call.environment()).knowledge.desk(caller), arguments))));
  }

  private static String remember(Desk desk, Remember request) {
    if (Stream.of(request.symptoms(), request.rootCause(), request.fix())
        .anyMatch(WritingTools::isGiven)) {
      IssueDesk.Saved saved =
          desk.issues()
              .remember(
                  desk.view().caller(),
                  new IssueDesk.Draft(
                      request.text(),
                      requireNonNullElse(request.symptoms(), ""),
                      requireNonNullElse(request.rootCause(), ""),
                      requireNonNullElse(request.fix(), ""),
                      isGiven(request.repo())
                          ? request.repo()
                          : Optional.ofNullable(desk.view().place().project())
                              .map(Project::name)
                              .orElse(null),
                      List.of(requireNonNullElse(request.tag(), "")),
                      request.tier()));
      if (isGiven(request.supersedes())) {
        desk.issues()
            .revise(
                desk.view().caller(),
                IssueDesk.Revision.supersede(
                    requireNonNull(request.supersedes()), saved.issue().id().toString()));
      }
      return saved.message() + "\n(id " + saved.issue().id() + ")";
    }
    String text = needed(request.text(), "give text, or symptoms, root_cause and fix");
    if (request.tier() != null && request.tier() != Tier.PERSONAL) {
      throw new UsageException(
          "tier is for a solved issue; give symptoms, root_cause and fix, or leave it out");
    }
    Note.Citation cite =
        Note.Citation.at(
                null, isGiven(request.file()) ? request.file() : null, request.line(), null)
            .superseding(request.supersedes());
    String tag = requireNonNullElse(request.tag(), "").strip().toLowerCase(Locale.ROOT);
    boolean bare = cite.equals(Note.Citation.NONE);
    if (bare && tag.equals("truth")) {
      Truths.Row truth = desk.truths().add(request.repo(), text);
      return "Saved as a truth of %s (id %s)".formatted(truth.project(), truth.recallId());
    }
    if (bare && tag.equals("note")) {
      Notes.Row note = desk.notes().add(request.repo(), text, null);
      return "Saved as a note of %s (id %s)".formatted(note.project(), note.recallId());
    }
    String project =
        isGiven(request.repo()) || cite.supersedes() == null
            ? request.repo()
            : desk.findings().find(Ref.of(null, cite.supersedes())).shelf().name();
    return desk.findings()
        .add(
            dev.recollect.knowledge.finding.Draft.of(project, text, Author.AGENT)
                .tagged(tag)
                .citing(cite))
        .describe();
  }

  private static String revise(Desk desk, Revise request) {
    if (LocalIssues.isId(request.id())) {
      return desk.issues().revise(desk.view().caller(), revisionOf(request)).message();
    }
    Revisions revisions = desk.revisions();
    Note note = revisions.named(request.id());
    return switch (request.action()) {
      case EDIT ->
          "Edited (id %s)"
              .formatted(revisions.edit(note, needed(request.text(), "give the new text")));
      case SUPERSEDE ->
          desk.findings()
              .replace(
                  revisions.finding(note),
                  needed(request.text(), "give the text that replaces it"),
                  Author.AGENT)
              .describe();
      case RETRACT -> {
        revisions.retract(note, requireNonNullElse(request.text(), ""));
        yield "Retracted " + note.id();
      }
      case CONFIRM -> "Confirmed " + desk.findings().confirm(revisions.finding(note)).recallId();
      case RATE -> {
        revisions.rate(
            note,
            Choices.parse("rating", requireNonNullElse(request.text(), ""), Impact.Rating.class));
        yield "Rated " + note.id();
      }
    };
  }

  private static IssueDesk.Revision revisionOf(Revise request) {
    return switch (request.action()) {
      case EDIT ->
          new IssueDesk.Revision(
              request.id(),
              IssueDesk.Change.CORRECT,
              null,
              null,
              null,
              needed(request.text(), "give the corrected fix"),
              null,
              null,
              null,
              null,
              null);
      case CONFIRM ->
          new IssueDesk.Revision(
              request.id(),
              IssueDesk.Change.CORRECT,
              null,
              null,
              null,
              null,
              null,
              null,
              LocalDate.now(ZoneOffset.UTC).toString(),
              null,
              null);
      case SUPERSEDE ->
          IssueDesk.Revision.supersede(
              request.id(),
              needed(request.text(), "give the id of the solved issue that replaces it"));
      case RETRACT -> IssueDesk.Revision.delete(request.id());
      case RATE ->
          throw new UsageException(
              "only findings are rated; confirm a solved issue whose fix worked again");
    };
  }

  private static String task(Desk desk, TaskRequest request) {
    Tasks tasks = desk.tasks();
    String repo = isGiven(request.repo()) ? request.repo() : null;
    Supplier<Ref> ref =
        () ->
            Ref.of(
                "all".equals(repo) ? null : repo,
                needed(
                    isGiven(request.id()) ? request.id() : request.text(), "give the task's id"));
    return switch (request.action()) {
      case LIST -> open(tasks.list(repo));
      case ADD ->
          said(
              "Added",
              tasks.add(
                  new Tasks.Draft(
                      repo,
                      needed(request.text(), "give the task's text"),
                      request.priority(),
                      request.context(),
                      null)));
      case START ->
          said(
              "Started",
              isGiven(request.id()) || isGiven(request.text())
                  ? tasks.update(ref.get(), TaskChange.moveTo(Task.Section.ACTIVE))
                  : tasks.workNext(repo));
      case COMPLETE, DONE -> said("Completed", tasks.complete(ref.get(), null));
      case UPDATE ->
          said(
              "Updated",
              tasks.update(
                  ref.get(),
                  TaskChange.of(
                          isGiven(request.id()) && isGiven(request.text()) ? request.text() : null,
                          request.priority(),
                          request.context(),
                          null,
                          null)
                      .clearingPriority(request.clearPriority())));
      case REMOVE -> said("Removed", tasks.remove(ref.get()));
    };
  }

  private static String open(List<TaskRow> all) {
    List<TaskRow> open = all.stream().filter(row -> !row.checked()).toList();
    boolean several = open.stream().map(TaskRow::project).distinct().count() > 1;
    return open.isEmpty()
        ? "No open tasks."
        : open.stream()
                .limit(MOST_TASKS)
                .map(row -> (several ? row.project() + " " : "") + Texts.cut(row.describe(), 400))
                .collect(Collectors.joining("\n"))
            + (open.size() > MOST_TASKS
                ? "\n… and %d more; recall finds them.".formatted(open.size() - MOST_TASKS)
                : "");
  }

  private static String said(String verb, TaskRow row) {
    return "%s in %s: %s".formatted(verb, row.project(), Texts.cut(row.describe(), 400));
  }

  private static boolean isGiven(@Nullable String text) {
    return text != null && !text.isBlank();
  }

  private static String needed(@Nullable String text, String remedy) {
    if (text == null || text.isBlank()) {
      throw new UsageException(remedy);
    }
    return text;
  }
}
