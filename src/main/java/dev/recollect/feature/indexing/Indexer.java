package dev.recollect.feature.indexing;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.config.Options;
import dev.recollect.base.config.Setting;
import dev.recollect.base.config.Settings;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.SourceType;
import dev.recollect.component.git.Worktree;
import dev.recollect.feature.operation.Caller;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code index} operation, and the job that it shares with every catch-up. */
public final class Indexer {
  /** Vectors that take longer than this finish in the background. */
  private static final Duration VECTOR_GRACE = Duration.ofSeconds(3);

  public enum Source {
    AGENT,
    CODE,
    COMMITS,
    ALL;

    boolean includes(Source other) {
      return this == ALL || this == other;
    }
  }

  public enum Flag {
    REINDEX,
    NO_EMBED,
    NO_PRUNE,
    NO_REDACT,
    INCLUDE_FORGOTTEN,
    WAIT
  }

  /** {@code path} is a folder in the repository to index; null for the caller's own. */
  public record Request(Source source, @Nullable String path, Set<Flag> flags) {}

  /** How many items were new or changed, and how many were removed. */
  public record Report(
      @Nullable String repo,
      int turns,
      int code,
      int commits,
      int removed,
      @Nullable String model,
      long pendingVectors) {}

  /** What one job reads. {@code named} adds the commits of every repository that the logs name. */
  public record Plan(
      boolean logs,
      boolean named,
      List<Worktree> codeOf,
      List<Worktree> commitsOf,
      Set<Flag> flags) {
    public Plan(boolean logs, List<Worktree> codeOf, List<Worktree> commitsOf, Set<Flag> flags) {
      this(logs, logs, codeOf, commitsOf, flags);
    }
  }

  private final Storage storage;

  public Indexer(Storage storage) {
    this.storage = storage;
  }

  public Report index(Caller caller, Request request) {
    Set<Flag> flags = request.flags();
    List<Worktree> tree = treeOf(caller, request).stream().toList();
    storage.home().adopt(caller.settings(), !flags.contains(Flag.NO_EMBED), null);
    if (storage.home().embeds()) {
      storage.model().use(storage.home().model(), caller, true, storage.vectors()::wake);
    }
    Plan plan =
        new Plan(
            request.source().includes(Source.AGENT),
            request.source() == Source.ALL,
            request.source().includes(Source.CODE) ? tree : List.of(),
            request.source().includes(Source.COMMITS) ? tree : List.of(),
            flags);
    IndexRun indexRun = storage.jobs().run(caller.feedback(), () -> run(caller.settings(), plan));
    indexRun.warnings().stream().limit(10).forEach(caller.feedback()::notice);
    if (storage.home().embeds()) {
      storage.model().await(caller.feedback(), IndexJobQueue.FOREVER, IndexJobQueue.FOREVER);
      storage.model().reportFailure(caller.feedback(), flags.contains(Flag.WAIT));
      storage
          .vectors()
          .await(
              caller.feedback(), flags.contains(Flag.WAIT) ? IndexJobQueue.FOREVER : VECTOR_GRACE);
    }
    WriteBatch batch = indexRun.batch();
    return new Report(
        tree.stream()
            .filter(storage.checkouts()::contains)
            .map(found -> storage.projects().of(found).name())
            .findFirst()
            .orElse(null),
        batch.written(SourceType.AGENT_TURN),
        batch.written(SourceType.CODE),
        batch.written(SourceType.COMMIT),
        batch.removed(),
        storage.model().name().orElse(null),
        storage.index().unembeddedCount());
  }

  /** Applies a setting that {@code config} has just changed, if this home is in use. */
  public void settingChanged(Caller caller, Setting<?> setting) {
    if (!storage.home().isNew()) {
      storage.home().adopt(caller.settings(), storage.home().embeds(), setting);
      if (storage.home().embeds()) {
        storage
            .model()
            .use(
                storage.home().model(),
                caller,
                Options.MODEL.equals(setting),
                storage.vectors()::wake);
      }
      storage
          .jobs()
          .run(
              caller.feedback(),
              () -> run(caller.settings(), new Plan(false, List.of(), List.of(), Set.of())));
    }
  }

  /** Runs on the job thread. */
  public IndexRun run(Settings settings, Plan plan) {
    Set<Flag> flags = plan.flags();
    new DiskScrubber(storage).finishPendingWork();
    WriteBatch batch =
        flags.contains(Flag.NO_REDACT)
            ? new WriteBatch(storage.archive(), storage.feed(), null)
            : storage.newBatch();
    boolean lift = flags.contains(Flag.INCLUDE_FORGOTTEN);
    IndexRun indexRun =
        new IndexRun(
            batch,
            storage.jobs(),
            settings,
            new Exclusions(storage.home().excluded(settings)),
            lift || flags.contains(Flag.REINDEX),
            !flags.contains(Flag.NO_PRUNE),
            new ArrayList<>());
    if (lift) {
      liftMarks(plan);
    }
    Stream.concat(plan.codeOf().stream(), plan.commitsOf().stream())
        .distinct()
        .forEach(tree -> read(tree, plan, indexRun));
    if (plan.logs()) {
      new LogSource(storage.archive(), storage.projects(), indexRun).read(storage.logRoots());
    }
    batch.flush();
    if (plan.named()) {
      new NamedRepositories(storage, indexRun).read();
    }
    if (plan.logs()) {
      new RemovedWorktrees(storage).adopt(indexRun.reread());
      storage
          .followers()
          .forEach(
              extraSource ->
                  indexRun
                      .warnings()
                      .addAll(extraSource.follow(indexRun.exclusions()::coversFolder)));
    }
    if (indexRun.prune()) {
      dropLostCheckouts(indexRun);
    }
    storage.followLinks(indexRun.reread());
    storage.feed().sync(storage.jobs());
    if (batch.changedAnything()) {
      storage.vectors().wake();
    }
    return indexRun;
  }

  private void read(Worktree tree, Plan plan, IndexRun indexRun) {
    if (indexRun.exclusions().covers(tree)) {
      return;
    }
    long project = storage.projects().of(tree).id();
    if (plan.commitsOf().contains(tree)) {
      new CommitSource(storage.archive(), storage.projects(), indexRun, tree).read();
      project = storage.projects().of(tree).id();
    }
    storage.checkouts().add(tree);
    if (plan.codeOf().contains(tree)
        && new CodeSource(storage.archive(), storage.chunker(), indexRun, tree, project).read()) {
      indexRun.batch().flush();
      storage.checkouts().filesChanged();
      storage
          .chunker()
          .unavailable()
          .forEach(
              language ->
                  indexRun
                      .warnings()
                      .add(
                          "the "
                              + language
                              + " grammar could not be loaded; its files are split by lines"));
    }
  }

  private void dropLostCheckouts(IndexRun indexRun) {
    for (IndexedWorktrees.Checkout checkout : storage.checkouts().all()) {
      Optional<Worktree> tree = checkout.worktree();
      if (tree.isEmpty() || indexRun.exclusions().covers(tree.get())) {
        storage.checkouts().drop(checkout, tree.isPresent(), indexRun.batch());
      }
    }
  }

  private void liftMarks(Plan plan) {
    storage
        .archive()
        .write(
            transaction ->
                Map.of(
                        SourceType.AGENT_TURN,
                        plan.logs(),
                        SourceType.CODE,
                        !plan.codeOf().isEmpty(),
                        SourceType.COMMIT,
                        !plan.commitsOf().isEmpty())
                    .forEach(
                        (type, isRead) -> {
                          if (isRead) {
                            transaction.liftMarks(type);
                          }
                        }));
  }

  private Optional<Worktree> treeOf(Caller caller, Request request) {
    Path folder = caller.environment().resolve(requireNonNullElse(request.path(), "."));
    if (request.path() != null && !Files.isDirectory(folder)) {
      throw new UsageException("--path %s is not a folder".formatted(folder));
    }
    if (request.source() == Source.AGENT) {
      return Optional.empty();
    }
    Optional<Worktree> tree = Worktree.containing(folder);
    if (tree.isEmpty() && request.source() != Source.ALL) {
      throw new RecollectException(
          "%s is not in a git repository; run this in one, or give --path".formatted(folder));
    }
    if (tree.isEmpty()) {
      caller
          .feedback()
          .notice("%s is not in a git repository, so no code is indexed".formatted(folder));
    } else if (new Exclusions(HomeSettings.excludedIn(caller.settings())).covers(tree.get())) {
      caller
          .feedback()
          .notice(
              "%s is excluded; `recollect exclude --remove` lets it in"
                  .formatted(tree.get().root()));
    }
    return tree;
  }
}
