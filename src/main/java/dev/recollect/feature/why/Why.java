package dev.recollect.feature.why;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.recollect.base.concurrent.Futures;
import dev.recollect.base.concurrent.Threads;
import dev.recollect.base.config.Settings;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Project;
import dev.recollect.base.util.Help;
import dev.recollect.component.git.Worktree;
import dev.recollect.component.project.FolderNames;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.operation.CommandLineField.Named;
import dev.recollect.feature.operation.CommandLineField.NoOption;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.feature.provenance.Certainty;
import dev.recollect.feature.provenance.GitFileHistory;
import dev.recollect.feature.provenance.LineHistory;
import dev.recollect.feature.provenance.LineRange;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.search.hit.HitFactory;
import dev.recollect.feature.search.quote.Quote;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code why} operation: the commits, conversations and notes behind a line or a file. */
public final class Why {
  public static final int DEFAULT_COMMITS = 10;
  private static final int MOST_COMMITS = 1_000;

  /**
   * As compilers, editors and code hosts write a place: {@code a.py:12}, {@code a.py:12:5}, {@code
   * a.py:12-20}, {@code a.py#L12}.
   */
  private static final Pattern PLACE =
      Pattern.compile("(.+?)(?::|#L)(\\d{1,9})(?::\\d{1,9}|-L?(\\d{1,9}))?:?");

  /** {@code limit} is how many commits back to look. */
  public record Request(
      @Positional("PATH[:LINE]") @Help("A file, with a line or a range (10-20) as numbered on disk")
          String path,
      @NoOption @Nullable Integer line,
      @Named({"-k", "-n", "--limit"}) @Default("10") @Help("Look this many commits back") int limit)
      implements Operation<Answer> {
    @Override
    public Answer run(OperationContext context) {
      return new Why(context.get(Storage.class), context.get(IndexRefresher.class))
          .why(context.caller(), this);
    }
  }

  /** A turn, and how sure it is that it wrote the place or the commit asked about. */
  public record Linked(
      @JsonUnwrapped Hit hit,
      Certainty certainty,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Proposal proposal) {
    public Linked(Hit hit, Certainty certainty) {
      this(hit, certainty, null);
    }

    /** The one passage that best says why; empty if the turn has no words. */
    public String reason() {
      return proposal != null
          ? proposal.text()
          : ((Hit.OfTurn) hit.details())
              .quotes().stream()
                  .max(Comparator.comparingDouble(Quote::worth))
                  .map(Quote::text)
                  .orElse("");
    }
  }

  /** The passage of an earlier turn that a short prompt, such as "yes, do that", agreed to. */
  public record Proposal(ItemId id, String text) {}

  /**
   * A commit. {@code body} is its message's, less the trailers; {@code gist} is the part to quote.
   */
  public record Change(@JsonUnwrapped Hit hit, String body, @JsonIgnore String gist) {}

  /** {@code lastLine} is null unless a range was asked about. */
  public record Answer(
      String path,
      @Nullable Integer line,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Integer lastLine,
      List<Change> commits,
      List<Linked> turns,
      List<Hit> notes) {}

  private final Storage storage;
  private final IndexRefresher refresher;

  public Why(Storage storage, IndexRefresher refresher) {
    this.storage = storage;
    this.refresher = refresher;
  }

  public Answer why(Caller caller, Request request) {
    Matcher place = PLACE.matcher(request.path().strip());
    boolean hasLine =
        place.matches() && !Files.exists(caller.environment().resolve(request.path()));
    LineRange lines =
        request.line() != null
            ? new LineRange(request.line(), request.line())
            : hasLine ? rangeIn(place) : null;
    if (request.limit() < 1 || request.limit() > MOST_COMMITS) {
      throw new UsageException(
          "the limit must be from 1 to %d, not %d".formatted(MOST_COMMITS, request.limit()));
    }
    Path file = fileOf(caller, hasLine ? place.group(1) : request.path().strip());
    Caller there = inFolderOf(file, caller);
    Worktree tree =
        Worktree.containing(there.environment().directory()).orElseThrow(() -> noHistory(file));
    String path = FolderNames.relative(tree.root(), file);
    // Git reads its history while the index catches up.
    CompletableFuture<GitFileHistory> gitHistory =
        Threads.fork(
            () ->
                lines == null
                    ? GitFileHistory.ofFile(tree, path, request.limit())
                    : GitFileHistory.ofLines(tree, path, lines, request.limit()));
    Project project = refresher.prepareHistory(there).project();
    if (project == null) {
      throw noHistory(file);
    }
    HitFactory hits = new HitFactory(storage, there);
    GitFileHistory known = Futures.join(gitHistory);
    LineHistory.Provenance trail =
        new LineHistory(storage.archive(), hits.links, project.id()).of(known, request.limit());
    ReasonPicker reasons = new ReasonPicker(storage.archive(), hits);
    String code = known.text().isEmpty() ? FolderNames.nameOf(path) : known.text();
    return new Answer(
        path,
        lines == null ? null : lines.first(),
        lines == null || lines.last() == lines.first() ? null : lines.last(),
        trail.commits().stream().map(commit -> reasons.of(commit, code)).toList(),
        trail.authors().stream().map(author -> reasons.of(author, code, trail.commits())).toList(),
        hits.notes.citing(tree, path, lines).stream().map(hits::brief).toList());
  }

  private static LineRange rangeIn(Matcher place) {
    return new LineRange(
        Integer.parseInt(place.group(2)),
        Integer.parseInt(requireNonNullElse(place.group(3), place.group(2))));
  }

  private static RecollectException noHistory(Path file) {
    return new RecollectException(
        "%s is not in a git repository, or that repository is excluded; `why` reads git's history"
            .formatted(file));
  }

  /** A path is from the caller's folder, else from its repository's root, as hits cite it. */
  private static Path fileOf(Caller caller, String path) {
    Path near = caller.environment().resolve(path);
    Path file =
        Files.exists(near)
            ? near
            : Worktree.containing(caller.environment().directory())
                .map(tree -> caller.environment().in(tree.root()).resolve(path))
                .filter(Files::exists)
                .orElse(near);
    if (Files.isDirectory(file)) {
      throw new UsageException(
          "%s is a folder; give a file, as in `why src/app.py:12`".formatted(file));
    }
    Path existing = nearestExisting(file);
    try {
      return existing.toRealPath().resolve(existing.relativize(file));
    } catch (IOException e) {
      throw new RecollectException("cannot read " + existing + "; check its permissions", e);
    }
  }

  private static Path nearestExisting(Path path) {
    Path parent = path.getParent();
    return parent == null || Files.exists(path) ? path : nearestExisting(parent);
  }

  private static Caller inFolderOf(Path file, Caller caller) {
    Path folder = nearestExisting(requireNonNullElse(file.getParent(), file));
    return Worktree.containing(folder).equals(Worktree.containing(caller.environment().directory()))
        ? caller
        : new Caller(
            Settings.of(caller.environment().in(folder)),
            caller.patience(),
            caller.feedback(),
            caller.key());
  }
}
