package dev.recollect.feature.history;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.CodeChunk;
import dev.recollect.base.model.Commit;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Stored;
import dev.recollect.base.util.Texts;
import dev.recollect.component.code.SourceFiles;
import dev.recollect.component.git.Git;
import dev.recollect.component.git.Worktree;
import dev.recollect.component.index.Filter;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.indexing.document.Documents;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.feature.operation.Paged;
import dev.recollect.feature.provenance.Blame;
import dev.recollect.feature.provenance.LineHistory;
import dev.recollect.feature.search.hit.HitFactory;
import dev.recollect.feature.why.ReasonPicker;
import dev.recollect.feature.why.Why;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of an indexed repository, each line with the conversation that it came from. */
public final class RepoFiles {
  private static final int FILES_PER_PAGE = 100;
  private static final int LINES_PER_PAGE = 1_000;

  /** The files whose path holds {@code filter}, in any letter case. */
  public record Listing(String repo, String filter, int page) implements Operation<Paged<String>> {
    @Override
    public Paged<String> run(OperationContext context) {
      return new RepoFiles(context.get(Storage.class)).list(context.caller(), this);
    }
  }

  /** {@code path} is from the repository's root. */
  public record Opening(String repo, String path, int page) implements Operation<Annotated> {
    @Override
    public Annotated run(OperationContext context) {
      return new RepoFiles(context.get(Storage.class)).open(context.caller(), this);
    }

    public static int pageOfLine(int line) {
      return Math.ceilDiv(line, LINES_PER_PAGE);
    }
  }

  /** Neighbouring lines of one origin. Either of {@code commit} and {@code turn} may be unknown. */
  public record Run(
      int firstLine,
      List<String> lines,
      boolean isCommitted,
      Why.@Nullable Change commit,
      Why.@Nullable Linked turn) {}

  public record Annotated(String repo, String path, int lines, Paged<Run> runs) {}

  public static final class NotIndexedException extends RecollectException {
    private NotIndexedException(String message) {
      super(message);
    }
  }

  private final Storage storage;

  RepoFiles(Storage storage) {
    this.storage = storage;
  }

  Paged<String> list(Caller caller, Listing request) {
    String wanted = request.filter().strip().toLowerCase(Locale.ROOT);
    Project project = storage.projects().catalog().named(request.repo());
    List<String> paths =
        worktreeOf(project, caller).stream()
            .flatMap(
                tree -> Stream.of(Git.in(tree.root(), "ls-files", "-z").output().split("\0", -1)))
            .filter(
                path ->
                    !path.isEmpty()
                        && path.toLowerCase(Locale.ROOT).contains(wanted)
                        && SourceFiles.isCandidate(path))
            .distinct()
            .toList();
    return Paged.read(
        request.page(),
        FILES_PER_PAGE,
        (skip, limit) ->
            paths.stream()
                .filter(path -> isIndexed(project, path))
                .skip(skip)
                .limit(limit)
                .toList());
  }

  /**
   * Only an indexed file is read, and it is masked: what is ignored or excluded stays out of sight.
   */
  Annotated open(Caller caller, Opening request) {
    Project project = storage.projects().catalog().named(request.repo());
    String path = request.path();
    Worktree tree =
        worktreeOf(project, caller)
            .filter(_ -> isIndexed(project, path))
            .orElseThrow(
                () ->
                    new NotIndexedException(
                        "%s is not among the indexed files of %s; it may have been moved, deleted or ignored, or the repository needs `recollect index`"
                            .formatted(Texts.cut(path, 200), project.name())));
    String text =
        switch (SourceFiles.read(tree.root(), path)) {
          case SourceFiles.Text(String content) -> content;
          case SourceFiles.Skipped(String reason) ->
              throw new RecollectException(
                  "%s cannot be shown (%s); open it in your editor".formatted(path, reason));
        };
    List<String> lines = storage.home().masker().mask(text).lines().toList();
    Paged<String> page = Paged.of(lines, request.page(), LINES_PER_PAGE);
    int skipped = (page.number() - 1) * LINES_PER_PAGE;
    HitFactory hits = new HitFactory(storage, caller);
    ReasonPicker reasons = new ReasonPicker(storage.archive(), hits);
    Map<ItemId, Why.Change> changes = new HashMap<>();
    Map<LineHistory.Author, Why.Linked> turns = new HashMap<>();
    List<Run> runs = new ArrayList<>();
    for (Blame.Run run :
        new Blame(storage.archive(), hits.links, tree, project.id())
            .of(path, text, skipped + 1, page.items().size())) {
      List<String> code = lines.subList(run.firstLine() - 1, run.firstLine() - 1 + run.length());
      Optional<Stored> commit =
          Optional.ofNullable(run.origin().sha()).map(Commit::idOf).flatMap(storage.archive()::get);
      LineHistory.Author author = run.origin().author();
      runs.add(
          new Run(
              run.firstLine(),
              code,
              run.origin().isCommitted(),
              commit
                  .map(
                      stored ->
                          changes.computeIfAbsent(
                              stored.id(), _ -> reasons.of(stored, String.join("\n", code))))
                  .orElse(null),
              author == null
                  ? null
                  : turns.computeIfAbsent(
                      author,
                      _ -> reasons.of(author, String.join("\n", code), commit.stream().toList()))));
    }
    return new Annotated(
        project.name(), path, lines.size(), new Paged<>(runs, page.number(), page.more()));
  }

  private Optional<Worktree> worktreeOf(Project project, Caller caller) {
    return storage
        .checkouts()
        .clones(Worktree.containing(caller.environment().directory()).orElse(null))
        .stream()
        .filter(clone -> clone.project() == project.id())
        .flatMap(clone -> Worktree.containing(clone.root()).stream())
        .findFirst();
  }

  /** A file's tag also marks its namesakes in other folders. */
  private boolean isIndexed(Project project, String path) {
    Filter filter =
        new Filter(
            Set.of(project.id()), List.of(Set.of(Documents.fileTag(path))), Set.of(), null, null);
    return storage
        .index()
        .newest(Set.of(SourceType.CODE), filter, path.contains("/") ? 1 : 10_000)
        .stream()
        .flatMap(id -> storage.archive().get(id).stream())
        .anyMatch(stored -> stored.item() instanceof CodeChunk chunk && chunk.path().equals(path));
  }
}
