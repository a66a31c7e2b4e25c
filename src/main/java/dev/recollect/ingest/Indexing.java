package dev.recollect.ingest;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.config.Options;
import dev.recollect.config.Setting;
import dev.recollect.config.Settings;
import dev.recollect.git.Worktree;
import dev.recollect.model.RecollectException;
import dev.recollect.model.SourceType;
import dev.recollect.model.UsageException;
import dev.recollect.operation.Caller;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code index} operation, and the job that it shares with every catch-up. */
public final class Indexing {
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
  record Plan(
      boolean logs,
      boolean named,
      List<Worktree> codeOf,
      List<Worktree> commitsOf,
      Set<Flag> flags) {
    Plan(boolean logs, List<Worktree> codeOf, List<Worktree> commitsOf, Set<Flag> flags) {
      this(logs, logs, codeOf, commitsOf, flags);
    }
  }

  private final Memory memory;

  public Indexing(Memory memory) {
    this.memory = memory;
  }

  public Report index(Caller caller, Request request) {
    Set<Flag> flags = request.flags();
    List<Worktree> tree = treeOf(caller, request).stream().toList();
    memory.home().adopt(caller.settings(), !flags.contains(Flag.NO_EMBED), null);
    if (memory.home().embeds()) {
      memory.model().use(memory.home().model(), caller, true, memory.vectors()::wake);
    }
    Plan plan =
        new Plan(
            request.source().includes(Source.AGENT),
            request.source() == Source.ALL,
            request.source().includes(Source.CODE) ? tree : List.of(),
            request.source().includes(Source.COMMITS) ? tree : List.of(),
            flags);
    Pass pass = memory.jobs().run(caller.feedback(), () -> run(caller.settings(), plan));
    pass.warnings().stream().limit(10).forEach(caller.feedback()::notice);
    if (memory.home().embeds()) {
      memory.model().await(caller.feedback(), Jobs.FOREVER, Jobs.FOREVER);
      memory.model().reportFailure(caller.feedback(), flags.contains(Flag.WAIT));
      memory
          .vectors()
          .await(caller.feedback(), flags.contains(Flag.WAIT) ? Jobs.FOREVER : VECTOR_GRACE);
    }
    Batch batch = pass.batch();
    return new Report(
        tree.stream()
            .filter(memory.checkouts()::contains)
            .map(found -> memory.projects().of(found).name())
            .findFirst()
            .orElse(null),
        batch.written(SourceType.AGENT_TURN),
        batch.written(SourceType.CODE),
        batch.written(SourceType.COMMIT),
        batch.removed(),
        memory.model().name().orElse(null),
        memory.index().unembeddedCount());
  }

  /** Applies a setting that {@code config} has just changed, if this home is in use. */
  public void settingChanged(Caller caller, Setting<?> setting) {
    if (!memory.home().isNew()) {
      memory.home().adopt(caller.settings(), memory.home().embeds(), setting);
      if (memory.home().embeds()) {
        memory
            .model()
            .use(
                memory.home().model(),
                caller,
                Options.MODEL.equals(setting),
                memory.vectors()::wake);
      }
      memory
          .jobs()
          .run(
              caller.feedback(),
              () -> run(caller.settings(), new Plan(false, List.of(), List.of(), Set.of())));
    }
  }

  /** Runs on the job thread. */
  Pass run(Settings settings, Plan plan) {
    Set<Flag> flags = plan.flags();
    new Erasure(memory).finishPendingWork();
    Batch batch =
        flags.contains(Flag.NO_REDACT)
            ? new Batch(memory.archive(), memory.feed(), UnaryOperator.identity())
            : memory.newBatch();
    boolean lift = flags.contains(Flag.INCLUDE_FORGOTTEN);
    Pass pass =
        new Pass(
            batch,
            memory.jobs(),
            settings,
            new Exclusions(memory.home().excluded(settings)),
            lift || flags.contains(Flag.REINDEX),
            !flags.contains(Flag.NO_PRUNE),
            new ArrayList<>());
    if (lift) {
      liftMarks(plan);
    }
    Stream.concat(plan.codeOf().stream(), plan.commitsOf().stream())
        .distinct()
        .forEach(tree -> read(tree, plan, pass));
    if (plan.logs()) {
      new LogSource(memory.archive(), memory.projects(), pass).read(memory.home().logRoots());
    }
    batch.flush();
    if (plan.named()) {
      new NamedRepositories(memory, pass).read();
    }
    if (plan.logs()) {
      new RemovedWorktrees(memory).adopt(pass.reread());
      memory
          .followers()
          .forEach(
              follower -> pass.warnings().addAll(follower.follow(pass.exclusions()::coversFolder)));
    }
    if (pass.prune()) {
      dropLostCheckouts(pass);
    }
    memory.followLinks(pass.reread());
    memory.feed().sync(memory.jobs());
    if (batch.changedAnything()) {
      memory.vectors().wake();
    }
    return pass;
  }

  private void read(Worktree tree, Plan plan, Pass pass) {
    if (pass.exclusions().covers(tree)) {
      return;
    }
    long project = memory.projects().of(tree).id();
    if (plan.commitsOf().contains(tree)) {
      new CommitSource(memory.archive(), memory.projects(), pass, tree).read();
      project = memory.projects().of(tree).id();
    }
    memory.checkouts().add(tree);
    if (plan.codeOf().contains(tree)
        && new CodeSource(memory.archive(), memory.chunker(), pass, tree, project).read()) {
      pass.batch().flush();
      memory.checkouts().filesChanged();
      memory
          .chunker()
          .unavailable()
          .forEach(
              language ->
                  pass.warnings()
                      .add(
                          "the "
                              + language
                              + " grammar could not be loaded; its files are split by lines"));
    }
  }

  private void dropLostCheckouts(Pass pass) {
    for (Checkouts.Checkout checkout : memory.checkouts().all()) {
      Optional<Worktree> tree = checkout.worktree();
      if (tree.isEmpty() || pass.exclusions().covers(tree.get())) {
        memory.checkouts().drop(checkout, tree.isPresent(), pass.batch());
      }
    }
  }

  private void liftMarks(Plan plan) {
    memory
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
