package dev.recollect.feature.setup;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.config.Environment;
import dev.recollect.base.config.Options;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.Agent;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Days;
import dev.recollect.base.util.Texts;
import dev.recollect.component.agent.LogRoots;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.git.GitVersion;
import dev.recollect.component.transcript.LogListing;
import dev.recollect.component.transcript.LogRoot;
import dev.recollect.feature.history.Statistics;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Indexer;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.indexing.UnreadLogs;
import dev.recollect.feature.knowledge.Knowledge;
import dev.recollect.feature.knowledge.skill.Skills;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.Roles;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code doctor} operation: what is wrong, what to do about it, and the safe repairs. */
public final class Doctor {
  /**
   * @param launcher null in a tool call, which keeps the one that was registered and says nothing
   *     of the daemon
   * @param daemon the process that answers, or null when the command runs by itself
   */
  public record Request(@Nullable Path launcher, @Nullable Long daemon, boolean fix)
      implements Operation<Report> {
    @Override
    public Report run(OperationContext context) {
      return new Doctor(
              context.get(Storage.class),
              context.get(IndexRefresher.class),
              context.get(Knowledge.class))
          .examine(context.caller(), this);
    }
  }

  public enum Health {
    OK,
    /** Worth knowing, and maybe intended. */
    WARNING,
    FAILED;

    @JsonValue
    public String label() {
      return Choices.label(this);
    }
  }

  public record Check(String name, Health status, String detail, @Nullable String remedy) {
    static Check ok(String name, String detail) {
      return new Check(name, Health.OK, detail, null);
    }
  }

  public record Report(List<Check> checks, List<String> fixed) {
    public long failures() {
      return checks.stream().filter(check -> check.status() == Health.FAILED).count();
    }
  }

  private static final Duration RECENT = Duration.ofDays(1);
  static final String FIX = "run `recollect doctor --fix`";

  private final Storage storage;
  private final Statistics statistics;

  private final Knowledge knowledge;

  public Doctor(Storage storage, IndexRefresher refresher, Knowledge knowledge) {
    this.knowledge = knowledge;
    this.storage = storage;
    this.statistics = new Statistics(storage, refresher);
  }

  public Report examine(Caller caller, Request request) {
    Environment environment = caller.environment();
    Wiring wiring =
        new Wiring(
            environment,
            Objects.requireNonNullElseGet(
                request.launcher(),
                () ->
                    Path.of(
                        requireNonNullElse(
                            InstallRecord.read(environment).launcher(), "recollect"))));
    List<String> fixed = request.fix() ? fix(caller, wiring) : List.of();
    List<Check> checks = new ArrayList<>(WiringChecks.of(environment, wiring));
    if (request.launcher() != null) {
      checks.add(daemon(environment, request));
    }
    git(environment).ifPresent(checks::add);
    Statistics.Stats stats = statistics.stats(caller, new Statistics.Request());
    checks.add(model(environment, stats.vectors()));
    checks.addAll(sources(environment, stats));
    stats.skipped().forEach(skipped -> checks.add(skipped(skipped)));
    checks.addAll(knowledge(caller));
    checks.addAll(heldBack(caller));
    checks.addAll(BackgroundChecks.of(storage));
    checks.add(hookErrors(environment));
    return new Report(checks, fixed);
  }

  /**
   * Mends only what the user has agreed to before: it wires no new agent, and switches none off.
   */
  private List<String> fix(Caller caller, Wiring wiring) {
    List<String> fixed = new ArrayList<>();
    List<Agent> wired = InstallRecord.read(caller.environment()).apps().stream().sorted().toList();
    if (!wired.isEmpty()) {
      Wiring.Result result =
          wiring.install(new Wiring.Request(wired, null, false, Wiring.Others.LEAVE));
      result
          .changes()
          .forEach(change -> fixed.add(change.file() + ": " + String.join(", ", change.actions())));
      result.todo().forEach(caller.feedback()::notice);
      SkillCopier.sync(knowledge.servicesFor(caller).access(), false)
          .written()
          .forEach(copy -> fixed.add(copy + ": copy the skill"));
    }
    if (storage.writable()) {
      Set<Indexer.Flag> flags = storage.home().embeds() ? Set.of() : Set.of(Indexer.Flag.NO_EMBED);
      Indexer.Report read =
          new Indexer(storage).index(caller, new Indexer.Request(Indexer.Source.ALL, null, flags));
      int items = read.turns() + read.code() + read.commits();
      if (items > 0) {
        fixed.add("indexed " + Texts.count(items, "item"));
      }
    }
    return fixed;
  }

  private Check daemon(Environment environment, Request request) {
    if (!storage.writable()) {
      return new Check(
          "daemon",
          Health.WARNING,
          environment.dataHome() + " can only be read from here",
          "run this outside the sandbox, or after `recollect daemon stop`");
    }
    return request.daemon() != null
        ? Check.ok("daemon", "running as process " + request.daemon())
        : new Check(
            "daemon",
            Health.WARNING,
            "not in use, so every command and hook starts cold",
            "unset RECOLLECT_DAEMON, or run this outside the sandbox");
  }

  private static Optional<Check> git(Environment environment) {
    return GitVersion.problem(environment.directory())
        .map(
            problem ->
                new Check("git", Health.WARNING, "code and commits cannot be read", problem));
  }

  private Check model(Environment environment, Statistics.Vectors vectors) {
    String name = storage.home().model();
    Optional<String> failure = storage.model().failure();
    if (failure.isPresent()) {
      return new Check(
          "model",
          Health.FAILED,
          failure.get(),
          FIX + " to try again, or `recollect config set model none`");
    }
    if (name.equals(Options.NO_MODEL)) {
      return Check.ok("model", "none, so search goes by words alone");
    }
    if (vectors.paused()) {
      return new Check("model", Health.WARNING, "embedding is paused", "run `recollect index`");
    }
    return vectors.model() == null
        ? new Check(
            "model",
            Health.WARNING,
            name + " is not loaded yet from " + environment.cache(),
            "run `recollect index --wait`")
        : Check.ok("model", name + ", " + Texts.count(vectors.pending(), "vector") + " to come");
  }

  private List<Check> sources(Environment environment, Statistics.Stats stats) {
    List<LogRoot> roots = new ArrayList<>(storage.logRoots());
    LogRoots.defaults(environment).stream()
        .filter(root -> !roots.contains(root))
        .forEach(roots::add);
    List<Check> checks = new ArrayList<>();
    UnreadLogs.of(storage, roots)
        .forEach(
            (agent, count) -> {
              String name = agent.label() + " logs";
              String detail =
                  Texts.count(stats.agents().getOrDefault(agent.label(), 0L), "turn")
                      + newest(stats, agent.label(), environment);
              count.gaps().forEach(gap -> checks.add(gap(name, gap)));
              checks.add(
                  count.unread() == 0
                      ? Check.ok(name, detail)
                      : new Check(
                          name,
                          Health.WARNING,
                          "%d of %s not read yet; %s"
                              .formatted(count.unread(), Texts.count(count.logs(), "log"), detail),
                          FIX));
            });
    stats
        .documents()
        .forEach(
            (type, count) -> {
              if (count > 0 && !type.equals(SourceType.AGENT_TURN.label())) {
                checks.add(
                    Check.ok(type, Texts.count(count, "item") + newest(stats, type, environment)));
              }
            });
    stats
        .newest()
        .forEach(
            (source, time) -> {
              if (time.isAfter(Days.latestPlausible())) {
                checks.add(
                    new Check(
                        "clock",
                        Health.WARNING,
                        "%s: dated in the future, up to %s".formatted(source, time),
                        "check the clock of this machine, and of the one that wrote it"));
              }
            });
    return checks;
  }

  private static Check gap(String name, LogListing.Gap gap) {
    return new Check(
        name, Health.WARNING, gap.describe(), "make it readable, then run `recollect index`");
  }

  private static String newest(Statistics.Stats stats, String source, Environment environment) {
    Instant time = stats.newest().get(source);
    return time == null ? "" : ", the newest from " + LocalDate.ofInstant(time, environment.zone());
  }

  private Check skipped(Archive.Skipped skipped) {
    return new Check(
        "skipped",
        Health.WARNING,
        "%s: %s (%d)".formatted(skipped.source(), skipped.reason(), skipped.count())
            + UnreadLogs.example(storage, skipped).map(log -> ", as in " + log).orElse(""),
        "the rest was read; if you miss something, update Recollect and run `recollect index --reindex`");
  }

  /** What stands in the way of writing. */
  private List<Check> knowledge(Caller caller) {
    try {
      StoreAccess access = knowledge.servicesFor(caller).access();
      List<Check> checks = new ArrayList<>();
      access
          .missingStore()
          .map(
              warning ->
                  new Check(
                      "knowledge", Health.WARNING, warning, "see `recollect config get knowledge`"))
          .ifPresent(checks::add);
      List<ProjectFolder> open =
          Stream.concat(Stream.of(access.global()), access.projectFolders().stream())
              .filter(access::mayWrite)
              .toList();
      if (open.isEmpty()) {
        checks.add(
            new Check(
                "knowledge",
                Health.WARNING,
                "'%s' may only read".formatted(access.actor()),
                "ask an admin to change %s, or set PHREN_ACTOR".formatted(Roles.FILE)));
      }
      return checks;
    } catch (RecollectException e) {
      return List.of(
          new Check(
              "knowledge",
              Health.FAILED,
              String.valueOf(e.getMessage()),
              "until that is mended, writes are refused"));
    }
  }

  /** What is there, but has no effect until the user says so. */
  private List<Check> heldBack(Caller caller) {
    List<Check> checks = new ArrayList<>();
    try {
      StoreAccess access = knowledge.servicesFor(caller).access();
      HookSettings.Listing hooks = new HookSettings(access).list(null);
      if (!hooks.globalEnabled()) {
        checks.add(
            new Check("hooks", Health.WARNING, "switched off", "run `recollect hooks enable`"));
      }
      hooks.customHooks().stream()
          .filter(custom -> !custom.approved())
          .map(HookSettings.Custom::hook)
          .forEach(
              hook ->
                  checks.add(
                      new Check(
                          "hooks",
                          Health.WARNING,
                          "not approved on this machine: "
                              + Texts.cut(Texts.oneLine(hook.target()), 200),
                          "if you trust it, run `recollect hooks approve "
                              + Texts.cut(hook.event(), 20)
                              + "`")));
      new Skills(access)
          .waiting()
          .forEach(
              skill ->
                  checks.add(
                      new Check(
                          "skills",
                          Health.WARNING,
                          "not approved on this machine: " + skill,
                          "read it, then run `recollect skills approve`")));
    } catch (RecollectException e) {
      checks.add(
          new Check(
              "knowledge",
              Health.FAILED,
              String.valueOf(e.getMessage()),
              "until that is mended, hooks stay silent"));
    }
    return checks;
  }

  private static Check hookErrors(Environment environment) {
    Path log = HookErrors.file(environment);
    List<String> recent = HookErrors.since(environment, Instant.now().minus(RECENT));
    return recent.isEmpty()
        ? Check.ok("hooks", "no errors in the last day")
        : new Check(
            "hooks",
            Health.WARNING,
            Texts.count(recent.size(), "error")
                + " in the last day, the latest: "
                + Texts.cut(recent.getLast(), 200),
            "see " + log + "; if they go on, run `recollect daemon stop` for a fresh daemon");
  }
}
