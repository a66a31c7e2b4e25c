package dev.recollect.feature.knowledge.anchor;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import dev.recollect.component.git.Git;
import dev.recollect.component.git.Mainline;
import dev.recollect.component.git.Worktree;
import dev.recollect.component.project.FolderNames;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Anchors citations to code, and tells how that code has fared, for one request. */
public final class Anchors {
  private static final int MOST_VERDICTS = 50_000;

  /** Code that was gone may turn up in a new file, which no stamp shows. */
  private static final Duration GONE_FOR = Duration.ofSeconds(20);

  private record Subject(Path root, Note.Citation cite) {}

  private record Verdict(Optional<AnchorStatus> anchorStatus, String stamp, Instant time) {}

  private record Cache(NormalizedFileCache sources, Map<Subject, Verdict> verdicts) {}

  private final StoreAccess access;
  private final Cache cache;
  private final CheckoutResolver roots;

  public Anchors(StoreAccess access) {
    this.access = access;
    this.roots = new CheckoutResolver(access);
    this.cache =
        access
            .store()
            .shared(
                Cache.class,
                () ->
                    new Cache(
                        new NormalizedFileCache(access.storage().chunker()),
                        new ConcurrentHashMap<>()));
  }

  /**
   * A new citation, with its path from the repository's root, and anchored if the file can be read.
   */
  public Note.Citation anchor(ProjectFolder projectFolder, Note.Citation given) {
    if (given.line() != null && (given.line() < 1 || given.file() == null)) {
      throw new UsageException("a cited line needs a file, and counts from 1");
    }
    if (!given.citesCode()) {
      return given;
    }
    Environment environment = access.caller().environment();
    Optional<Path> known = roots.of(projectFolder, given);
    Path root =
        known
            .or(() -> Optional.ofNullable(access.place().tree()).map(Worktree::root))
            .orElse(environment.directory());
    String file = given.file() == null ? null : pathFrom(root, given.file(), environment);
    Optional<NormalizedFile> source =
        file == null
            ? Optional.empty()
            : cache
                .sources()
                .onDisk(root, file)
                .filter(text -> given.line() == null || given.line() <= text.size());
    if (file != null && source.isEmpty()) {
      access
          .caller()
          .feedback()
          .notice(
              "%s%s was not found as text in %s, so changes to it cannot be followed"
                  .formatted(
                      given.line() == null ? "" : "line %d of ".formatted(given.line()),
                      file,
                      root));
    }
    if (known.isPresent()
        && given.commit() != null
        && !NormalizedFileCache.hasCommit(root, given.commit())) {
      access
          .caller()
          .feedback()
          .notice(
              "there is no commit '%s' in %s; check its hash, or fetch it"
                  .formatted(Texts.cut(given.commit(), 64), root));
    }
    // A folder that was only a guess, and lacks the file, must not make the citation look gone.
    return new Note.Citation(
        given.createdAt(),
        known.isPresent() || source.isPresent() ? root.toString() : given.repo(),
        file,
        given.line(),
        given.commit(),
        given.supersedes(),
        given.taskItem(),
        source
            .map(
                text ->
                    Json.MAPPER.<JsonNode>valueToTree(
                        anchorIn(root, requireNonNull(file), text, given.line())))
            .orElse(null));
  }

  private Anchor anchorIn(Path root, String file, NormalizedFile text, @Nullable Integer line) {
    String head = commitAt(root, "HEAD").orElse(null);
    Anchor anchor = Anchor.at(text, line, head);
    Optional<Worktree> tree = Worktree.containing(root).filter(_ -> head != null);
    List<String> tips = tree.map(Mainline::defaultTips).orElse(List.of());
    boolean unmerged =
        !tips.isEmpty()
            && tips.stream()
                .flatMap(tip -> cache.sources().atCommit(root, tip, file).stream())
                .noneMatch(
                    source -> anchor.judge(source, line).state() == AnchorStatus.State.CURRENT);
    return tree.filter(_ -> unmerged).flatMap(Worktree::branch).map(anchor::on).orElse(anchor);
  }

  /** The citation, anchored to its code as that is now; of what is gone, it cites nothing. */
  public Note.Citation renewed(ProjectFolder projectFolder, Note.Citation cite, AnchorStatus now) {
    boolean gone = now.state() == AnchorStatus.State.GONE && now.file() != null;
    if (gone) {
      access
          .caller()
          .feedback()
          .notice("%s is gone, so the finding now cites no code".formatted(now.place()));
    }
    return anchor(
        projectFolder,
        new Note.Citation(
            cite.createdAt(),
            gone ? null : cite.repo(),
            gone ? null : now.file() == null ? cite.file() : now.file(),
            gone ? null : now.file() == null ? cite.line() : now.line(),
            null,
            cite.supersedes(),
            cite.taskItem(),
            null));
  }

  /** Empty if it cites no code, or if no checkout or branch here can tell. */
  public Optional<AnchorStatus> statusOf(
      ProjectFolder projectFolder, Note.@Nullable Citation cite) {
    return cite == null || !cite.citesCode()
        ? Optional.empty()
        : roots.of(projectFolder, cite).flatMap(root -> remembered(new Subject(root, cite)));
  }

  /** Whether the citation is into this checkout's repository. */
  public boolean isIn(Worktree tree, ProjectFolder projectFolder, Note.Citation cite) {
    return roots.of(projectFolder, cite).filter(tree.root()::equals).isPresent();
  }

  /**
   * Whether a line is in what the citation stands for now: a definition, one line or a whole file.
   */
  public boolean covers(Path root, Note.Citation cite, AnchorStatus now, int line) {
    Integer cited = now.line();
    return cited == null
        || cited == line
        || (now.file() != null
            && Anchor.in(cite).map(anchor -> anchor.symbol() != null).orElse(true)
            && cache
                .sources()
                .onDisk(root, now.file())
                .flatMap(
                    source ->
                        source.definitions().stream()
                            .filter(one -> one.head() < cited && cited <= one.to())
                            .reduce((_, inner) -> inner))
                .filter(one -> one.head() < line && line <= one.to())
                .isPresent());
  }

  /** A quick test, without git, of whether the cited code could be in this file now. */
  public boolean mayBeIn(Path root, Note.Citation cite, String path) {
    String file = cite.file();
    return file != null
        && (file.equals(path)
            || NormalizedFileCache.stamp(root, file).isEmpty()
            || Anchor.in(cite)
                .filter(
                    anchor ->
                        anchor.symbol() != null
                            && cache
                                .sources()
                                .onDisk(root, path)
                                .filter(source -> source.mentions(anchor.name()))
                                .isPresent())
                .isPresent());
  }

  private Optional<AnchorStatus> remembered(Subject subject) {
    Verdict known = cache.verdicts().get(subject);
    if (known != null
        && known.stamp().equals(stampOf(subject, known.anchorStatus()))
        && (known.anchorStatus().filter(one -> one.state() == AnchorStatus.State.GONE).isEmpty()
            || known.time().plus(GONE_FOR).isAfter(access.now()))) {
      return known.anchorStatus();
    }
    Optional<AnchorStatus> anchorStatus;
    try {
      anchorStatus = judge(subject.root(), subject.cite());
    } catch (RecollectException e) {
      access.caller().feedback().notice("cited code could not be checked: " + e.getMessage());
      return Optional.empty();
    }
    if (cache.verdicts().size() > MOST_VERDICTS) {
      cache.verdicts().clear();
    }
    cache
        .verdicts()
        .put(subject, new Verdict(anchorStatus, stampOf(subject, anchorStatus), access.now()));
    return anchorStatus;
  }

  private Optional<AnchorStatus> judge(Path root, Note.Citation cite) {
    Optional<Worktree> tree = Worktree.containing(root).filter(found -> found.root().equals(root));
    Optional<Anchor> anchor =
        Anchor.in(cite).or(() -> tree.flatMap(_ -> anchorInHistory(root, cite)));
    String file = cite.file();
    AnchorStatus gone = new AnchorStatus(AnchorStatus.State.GONE, file, cite.line(), null);
    // A squash merge drops commits, so an anchor is trusted first; a shallow clone never had them.
    if (anchor.isEmpty()
        && cite.commit() != null
        && tree.isPresent()
        && !NormalizedFileCache.isShallow(root)
        && !NormalizedFileCache.hasCommit(root, cite.commit())) {
      return Optional.of(new AnchorStatus(AnchorStatus.State.GONE, null, null, null));
    }
    if (file == null) {
      return tree.map(_ -> new AnchorStatus(AnchorStatus.State.CURRENT, null, null, null));
    }
    Optional<NormalizedFile> source = cache.sources().onDisk(root, file);
    if (anchor.isEmpty()
        || (source.isEmpty() && !NormalizedFileCache.stamp(root, file).isEmpty())) {
      return Optional.of(gone).filter(_ -> NormalizedFileCache.stamp(root, file).isEmpty());
    }
    AnchorStatus atHome = source.map(text -> anchor.get().judge(text, cite.line())).orElse(gone);
    return atHome.state() == AnchorStatus.State.CURRENT || tree.isEmpty()
        ? Optional.of(atHome)
        : new AnchorTracker(root, cache.sources(), anchor.get(), cite).from(atHome);
  }

  /** phren's citations have no anchor, but git knows what the place held when they were written. */
  private Optional<Anchor> anchorInHistory(Path root, Note.Citation cite) {
    String file = cite.file();
    if (file == null) {
      return Optional.empty();
    }
    return Optional.ofNullable(cite.commit())
        .filter(commit -> NormalizedFileCache.hasCommit(root, commit))
        .or(
            () ->
                Optional.ofNullable(cite.createdAt())
                    .filter(time -> cite.commit() == null && time.matches("[\\dTZ:.+-]{10,40}"))
                    .flatMap(time -> commitAt(root, "HEAD", "--before=" + time)))
        .flatMap(
            commit ->
                cache
                    .sources()
                    .atCommit(root, commit, file)
                    .map(source -> Anchor.at(source, cite.line(), commit)));
  }

  private static Optional<String> commitAt(Path root, String... options) {
    return Git.in(
            root,
            "rev-list",
            Stream.concat(Stream.of("-1"), Stream.of(options)).toArray(String[]::new))
        .paths(List.of())
        .run()
        .output()
        .lines()
        .findFirst();
  }

  private static String stampOf(Subject subject, Optional<AnchorStatus> anchorStatus) {
    String file = requireNonNullElse(subject.cite().file(), "");
    String own = NormalizedFileCache.stamp(subject.root(), file);
    if (anchorStatus
        .filter(one -> one.state() == AnchorStatus.State.CURRENT && file.equals(one.file()))
        .isPresent()) {
      return own;
    }
    return own
        + anchorStatus
            .map(AnchorStatus::file)
            .map(now -> NormalizedFileCache.stamp(subject.root(), now))
            .orElse("")
        + Worktree.containing(subject.root())
            .map(
                tree ->
                    NormalizedFileCache.stamp(tree.gitDir(), "logs/HEAD")
                        + NormalizedFileCache.stamp(tree.gitDir(), "index"))
            .orElse("");
  }

  /** A path is from the caller's folder if it is there, else from the root. */
  private static String pathFrom(Path root, String file, Environment environment) {
    Path near = Path.of(FolderNames.real(FolderNames.of(environment.resolve(file))));
    Path whole =
        Files.exists(near) && near.startsWith(root)
            ? near
            : environment.in(root).resolve(file.replace('\\', '/'));
    return whole.startsWith(root) ? FolderNames.relative(root, whole) : FolderNames.of(whole);
  }
}
