package dev.recollect.compat.phren;

import dev.recollect.base.model.Note;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.NoteTypes;
import dev.recollect.feature.knowledge.ProjectOverview;
import dev.recollect.feature.knowledge.finding.FindingRow;
import dev.recollect.feature.knowledge.format.FileKind;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.indexing.NoteReader;
import dev.recollect.feature.knowledge.note.Truths;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.feature.operation.RequestLimits;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The reads that only phren's tools offer, with their results in phren's shapes. */
public final class PhrenQueries {
  private PhrenQueries() {}

  public record Detail(@Help("A result's id, or mem:PROJECT/PATH for a whole file") String id)
      implements Operation<PhrenReply> {
    @Override
    public PhrenReply run(OperationContext context) {
      return detail(KnowledgeServices.of(context), this);
    }
  }

  public record Named(String name) implements Operation<PhrenReply> {
    @Override
    public PhrenReply run(OperationContext context) {
      return summary(KnowledgeServices.of(context), this);
    }
  }

  public record Paging(@Nullable Integer page, @Help("Default 20") @Nullable Integer pageSize)
      implements Operation<PhrenReply> {
    @Override
    public PhrenReply run(OperationContext context) {
      return projects(KnowledgeServices.of(context), this);
    }
  }

  public record GetFindings(
      String project,
      @Help("Default 50") @Nullable Integer limit,
      @Nullable Integer offset,
      @Nullable Boolean includeSuperseded,
      @Nullable Boolean includeHistory,
      Note.@Nullable Status status)
      implements Operation<PhrenReply> {
    @Override
    public PhrenReply run(OperationContext context) {
      return findings(KnowledgeServices.of(context), this);
    }
  }

  private static PhrenReply detail(KnowledgeServices knowledge, Detail request) {
    String[] place = request.id().strip().replaceFirst("^mem:", "").split("/", 2);
    if (place.length == 1) {
      Note note = knowledge.revisions().find(place[0]);
      return PhrenReply.of(
          note.origin().path(),
          "id",
          note.id(),
          "project",
          note.origin().project(),
          "filename",
          note.origin().path().substring(note.origin().path().indexOf('/') + 1),
          "type",
          NoteTypes.nameOf(note.kind()),
          "content",
          note.text(),
          "path",
          note.origin().root() + "/" + note.origin().path(),
          "status",
          note.status(),
          "created_at",
          note.time(),
          "tags",
          note.tag().isEmpty() ? null : List.of(note.tag()),
          "score",
          knowledge.impact().of(note.origin().project(), note.key(), note.text()).factor());
    }
    ProjectFolder projectFolder = knowledge.access().projectFolder(place[0]);
    ProjectOverview.File file =
        ProjectOverview.filesOf(projectFolder).stream()
            .filter(one -> one.filename().equalsIgnoreCase(place[1]))
            .findFirst()
            .orElseThrow(
                () ->
                    KnowledgeException.notFound(
                        "file", request.id(), "get_project_summary lists a project's files"));
    // By its notes, so that the caller's scope and each finding's status hold here too.
    List<Note> notes =
        NoteReader.of(projectFolder, file.filename())
            .filter(
                note ->
                    knowledge.access().sees(note.scope())
                        && (!note.status().isHistory() || note.kind() == Note.Kind.TASK))
            .toList();
    String content =
        FileKind.of(file.filename()).entriesOf(projectFolder.read(file.filename())).isEmpty()
            ? NoteReader.withImports(projectFolder, file.filename())
            : notes.stream()
                .map(
                    note ->
                        (note.title().isEmpty() ? "- " : "## " + note.title() + "\n")
                            + (note.status() == Note.Status.ACTIVE
                                ? ""
                                : "(" + note.status().label() + ") ")
                            + note.text())
                .collect(Collectors.joining("\n"));
    return PhrenReply.of(
        file.filename(),
        "id",
        request.id(),
        "project",
        projectFolder.name(),
        "filename",
        file.filename(),
        "type",
        file.type(),
        "content",
        content,
        "path",
        file.path(),
        "updated_at",
        Instant.ofEpochMilli(Path.of(file.path()).toFile().lastModified()));
  }

  private static PhrenReply summary(KnowledgeServices knowledge, Named request) {
    ProjectFolder projectFolder = knowledge.access().projectFolder(request.name());
    List<ProjectOverview.File> files = ProjectOverview.filesOf(projectFolder);
    Function<String, @Nullable String> pathOf =
        name ->
            files.stream()
                .filter(file -> file.filename().equalsIgnoreCase(name))
                .map(ProjectOverview.File::path)
                .findFirst()
                .orElse(null);
    return PhrenReply.of(
        ProjectOverview.of(knowledge.access(), projectFolder).brief(),
        "name",
        projectFolder.name(),
        "summary",
        projectFolder.read("summary.md").text(),
        "truths",
        knowledge.truths().list(projectFolder.name()).stream().map(Truths.Row::line).toList(),
        "claudeMdPath",
        pathOf.apply("CLAUDE.md"),
        "truthsPath",
        pathOf.apply(ProjectFolder.TRUTHS),
        "files",
        files);
  }

  private static PhrenReply projects(KnowledgeServices knowledge, Paging request) {
    int page = RequestLimits.atLeast(1, "page", request.page(), 1);
    int size = RequestLimits.atLeast(1, "page_size", request.pageSize(), 20);
    List<ProjectFolder> all = knowledge.access().projectFolders();
    return PhrenReply.of(
        Texts.count(all.size(), "project"),
        "projects",
        all.stream()
            .skip((page - 1L) * size)
            .limit(size)
            .map(projectFolder -> ProjectOverview.of(knowledge.access(), projectFolder))
            .toList(),
        "total",
        all.size(),
        "page",
        page,
        "totalPages",
        Math.max(1, Math.ceilDiv(all.size(), size)),
        "pageSize",
        size);
  }

  private static PhrenReply findings(KnowledgeServices knowledge, GetFindings request) {
    boolean history =
        Boolean.TRUE.equals(request.includeHistory())
            || Boolean.TRUE.equals(request.includeSuperseded());
    List<LocatedEntry<Finding>> all =
        knowledge.access().projectFolders(request.project()).stream()
            .flatMap(projectFolder -> knowledge.findings().in(projectFolder).stream())
            .toList();
    List<FindingRow> wanted =
        knowledge
            .findings()
            .judged(
                all.stream()
                    .filter(
                        one ->
                            history
                                || (request.status() != null
                                    ? !one.entry().archived()
                                    : !one.entry().isHistory()))
                    .toList())
            .stream()
            .filter(row -> request.status() == null || row.status() == request.status())
            .toList();
    return PhrenReply.of(
        Texts.count(wanted.size(), "finding"),
        "project",
        request.project(),
        "findings",
        wanted.stream()
            .skip(RequestLimits.atLeast(0, "offset", request.offset(), 0))
            .limit(RequestLimits.atLeast(1, "limit", request.limit(), 50))
            .toList(),
        "total",
        wanted.size(),
        "status",
        request.status(),
        "include_history",
        history,
        "historyCount",
        all.stream().filter(one -> one.entry().isHistory()).count());
  }
}
