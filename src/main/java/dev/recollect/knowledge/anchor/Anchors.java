package dev.recollect.knowledge.anchor;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.config.Environment;
import dev.recollect.git.Git;
import dev.recollect.git.Mainline;
import dev.recollect.git.Worktree;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.Json;
import dev.recollect.model.Note;
import dev.recollect.model.RecollectException;
import dev.recollect.model.Texts;
import dev.recollect.model.UsageException;
import dev.recollect.project.Folders;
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

/** Ties citations to code, and tells how that code has fared, for one request. */
public final class Anchors {
  private static final int MOST_VERDICTS = 50_000;

  /** Code that was gone may turn up in a new file, which no stamp shows. */
  private static final Duration GONE_FOR = Duration.ofSeconds(20);

  private record Subject(Path root, Note.Citation cite) {}

  private record Verdict(Optional<Standing> standing, String stamp, Instant time) {}

  private record Cache(Sources sources, Map<Subject, Verdict> verdicts) {}

  private final View view;
  private final Cache cache;
  private final Roots roots;

  public Anchors(View view) {
    this.view = view;
    this.roots = new Roots(view);
    this.cache =
        view.store()
            .shared(
                Cache.class,
                () -> new Cache(new Sources(view.memory().chunker()), new ConcurrentHashMap<>()));
  }

  /**
   * A new citation, with its path from the repository's root, and anchored if the file can be read.
   */
  public Note.Citation tie(Shelf shelf, Note.Citation given) {
    if (given.line() != null && (given.line() < 1 || given.file() == null)) {
      throw new UsageException("a cited line needs a file, and counts from 1");
    }
    if (!given.citesCode()) {
      return given;
    }
    Environment environment = view.caller().environment();
    Optional<Path> known = roots.of(shelf, given);
    Path root =
        known
            .or(() -> Optional.ofNullable(view.place().tree()).map(Worktree::root))
            .orElse(environment.directory());
    String file = given.file() == null ? null : pathFrom(root, given.file(), environment);
    Optional<Source> source =
        file == null
            ? Optional.empty()
            : cache
                .sources()
                .onDisk(root, file)
                .filter(text -> given.line() == null || given.line() <= text.size());
    if (file != null && source.isEmpty()) {
      view.caller()
          .feedback()
          .notice(
              "%s%s was not found as text in %s, so changes to it cannot be followed"
                  .formatted(file, given.line() == null ? "" : ":" + given.line(), root));
    }
    if (known.isPresent() && given.commit() != null && !Sources.hasCommit(root, given.commit())) {
      view.caller()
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

  private Anchor anchorIn(Path root, String file, Source text, @Nullable Integer line) {
    String head = commitAt(root, "HEAD").orElse(null);
    Anchor anchor = Anchor.at(text, line, head);
    Optional<Worktree> tree = Worktree.containing(root).filter(_ -> head != null);
    List<String> tips = tree.map(Mainline::defaultTips).orElse(List.of());
    boolean unmerged =
        !tips.isEmpty()
            && tips.stream()
                .flatMap(tip -> cache.sources().atCommit(root, tip, file).stream())
                .noneMatch(source -> anchor.judge(source, line).state() == Standing.State.CURRENT);
    return tree.filter(_ -> unmerged).flatMap(Worktree::branch).map(anchor::on).orElse(anchor);
  }

  /** The citation, anchored to its code as that is now; of what is gone, it cites nothing. */
  public Note.Citation renewed(Shelf shelf, Note.Citation cite, Standing now) {
    boolean gone = now.state() == Standing.State.GONE && now.file() != null;
    if (gone) {
      view.caller()
          .feedback()
          .notice("%s is gone, so the finding now cites no code".formatted(now.place()));
    }
    return tie(
        shelf,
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
  public Optional<Standing> standing(Shelf shelf, Note.@Nullable Citation cite) {
    return cite == null || !cite.citesCode()
        ? Optional.empty()
        : roots.of(shelf, cite).flatMap(root -> remembered(new Subject(root, cite)));
  }

  /** Whether the citation is into this checkout's repository. */
  public boolean isIn(Worktree tree, Shelf shelf, Note.Citation cite) {
    return roots.of(shelf, cite).filter(tree.root()::equals).isPresent();
  }

  /**
   * Whether a line is in what the citation stands for now: a definition, one line or a whole file.
   */
  public boolean covers(Path root, Note.Citation cite, Standing now, int line) {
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
            || Sources.stamp(root, file).isEmpty()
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

  private Optional<Standing> remembered(Subject subject) {
    Verdict known = cache.verdicts().get(subject);
    if (known != null
        && known.stamp().equals(stampOf(subject, known.standing()))
        && (known.standing().filter(one -> one.state() == Standing.State.GONE).isEmpty()
            || known.time().plus(GONE_FOR).isAfter(view.now()))) {
      return known.standing();
    }
    Optional<Standing> standing;
    try {
      standing = judge(subject.root(), subject.cite());
    } catch (RecollectException e) {
      view.caller().feedback().notice("cited code could not be checked: " + e.getMessage());
      return Optional.empty();
    }
    if (cache.verdicts().size() > MOST_VERDICTS) {
      cache.verdicts().clear();
    }
    cache.verdicts().put(subject, new Verdict(standing, stampOf(subject, standing), view.now()));
    return standing;
  }

  private Optional<Standing> judge(Path root, Note.Citation cite) {
    Optional<Worktree> tree = Worktree.containing(root).filter(found -> found.root().equals(root));
    Optional<Anchor> anchor =
        Anchor.in(cite).or(() -> tree.flatMap(_ -> anchorInHistory(root, cite)));
    String file = cite.file();
    Standing gone = new Standing(Standing.State.GONE, file, cite.line(), null);
    // A squash merge drops commits, so an anchor is trusted first; a shallow clone never had them.
    if (anchor.isEmpty()
        && cite.commit() != null
        && tree.isPresent()
        && !Sources.isShallow(root)
        && !Sources.hasCommit(root, cite.commit())) {
      return Optional.of(new Standing(Standing.State.GONE, null, null, null));
    }
    if (file == null) {
      return tree.map(_ -> new Standing(Standing.State.CURRENT, null, null, null));
    }
    Optional<Source> source = cache.sources().onDisk(root, file);
    if (anchor.isEmpty() || (source.isEmpty() && !Sources.stamp(root, file).isEmpty())) {
      return Optional.of(gone).filter(_ -> Sources.stamp(root, file).isEmpty());
    }
    Standing atHome = source.map(text -> anchor.get().judge(text, cite.line())).orElse(gone);
    return atHome.state() == Standing.State.CURRENT || tree.isEmpty()
        ? Optional.of(atHome)
        : new Pursuit(root, cache.sources(), anchor.get(), cite).from(atHome);
  }

  /** phren's citations have no anchor, but git knows what the place held when they were written. */
  private Optional<Anchor> anchorInHistory(Path root, Note.Citation cite) {
    String file = cite.file();
    if (file == null) {
      return Optional.empty();
    }
    return Optional.ofNullable(cite.commit())
        .filter(commit -> Sources.hasCommit(root, commit))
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

  private static String stampOf(Subject subject, Optional<Standing> standing) {
    String file = requireNonNullElse(subject.cite().file(), "");
    String own = Sources.stamp(subject.root(), file);
    if (standing
        .filter(one -> one.state() == Standing.State.CURRENT && file.equals(one.file()))
        .isPresent()) {
      return own;
    }
    return own
        + standing.map(Standing::file).map(now -> Sources.stamp(subject.root(), now)).orElse("")
        + Worktree.containing(subject.root())
            .map(
                tree ->
                    Sources.stamp(tree.gitDir(), "logs/HEAD")
                        + Sources.stamp(tree.gitDir(), "index"))
            .orElse("");
  }

  /** A path is from the caller's folder if it is there, else from the root. */
  private static String pathFrom(Path root, String file, Environment environment) {
    Path near = Path.of(Folders.real(Folders.of(environment.resolve(file))));
    Path whole =
        Files.exists(near) && near.startsWith(root)
            ? near
            : environment.in(root).resolve(file.replace('\\', '/'));
    return Folders.of(whole.startsWith(root) ? root.relativize(whole) : whole);
  }
}
