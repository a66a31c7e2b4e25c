package dev.recollect.feature.setup;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.recollect.base.config.Environment;
import dev.recollect.base.model.Agent;
import dev.recollect.base.util.Texts;
import dev.recollect.component.agent.Agents;
import dev.recollect.component.agent.spi.Installation;
import dev.recollect.component.wiring.ConfigFragment;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code init} and {@code uninstall} operations, which need no archive or index. */
public final class Wiring {
  /**
   * What to wire.
   *
   * @param apps empty for all that are installed
   * @param tools the MCP tool set; null for the one registered last
   * @param permit whether to let the read-only tools run unasked; once given, that stays
   */
  public record Request(
      List<Agent> apps, @Nullable String tools, boolean wrap, Others others, boolean permit) {
    public Request(List<Agent> apps, @Nullable String tools, boolean wrap, Others others) {
      this(apps, tools, wrap, others, false);
    }
  }

  /** What becomes of phren's and fridai's entries. */
  public enum Others {
    SWITCH_OFF,
    LEAVE,
    RESTORE
  }

  /** A file, and in words what happens to it. Only a preview has the {@code diff}. */
  public record Change(
      String file,
      List<String> actions,
      boolean switchesOthersOff,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String diff) {
    public boolean permitsTools() {
      return actions.contains("add " + ConfigFragment.AllowedTools.LABEL);
    }
  }

  /** A file that was left alone. */
  public record Problem(String file, String reason) {}

  /** {@code todo} is what only the user can do. */
  public record Result(
      List<Agent> agents, List<Change> changes, List<Problem> problems, List<String> todo) {}

  /** Raise it when the wiring changes: {@link #upgrade} then renews existing installs. */
  static final int REVISION = 2;

  /** Two commands in one daemon must not interleave their edits. */
  static final Object EDITING = new Object();

  private final Environment environment;
  private final Path launcher;

  public Wiring(Environment environment, Path launcher) {
    this.environment = environment;
    this.launcher = launcher;
  }

  /** The agents on this machine that can be wired. */
  public List<Agent> installed() {
    InstallRecord installRecord = InstallRecord.read(environment);
    Installation installation = installRecord.installation(environment, launcher);
    return Stream.of(Agent.values())
        .filter(agent -> new AgentWiring(agent, environment).isInstalled(installRecord))
        .filter(agent -> !Agents.of(agent).wiring(installation).isEmpty())
        .toList();
  }

  public Result preview(Request request) {
    return install(request, false);
  }

  public Result install(Request request) {
    return install(request, true);
  }

  /**
   * Once after each change of {@link #REVISION}, renews what the user had wired. It leaves out an
   * agent whose files this environment puts elsewhere, and does nothing for another copy of
   * Recollect.
   */
  public Optional<Result> upgrade() {
    synchronized (EDITING) {
      InstallRecord last = InstallRecord.read(environment);
      if (requireNonNullElse(last.revision(), 1) >= REVISION
          || !launcher.toString().equals(last.launcher())) {
        return Optional.empty();
      }
      List<Agent> known =
          last.apps().stream()
              .sorted()
              .filter(
                  agent ->
                      Agents.of(agent).wiring(last.installation(environment, launcher)).stream()
                          .anyMatch(
                              fragment -> last.files().containsKey(fragment.file().toString())))
              .toList();
      last.upToDate().save(environment);
      return known.isEmpty()
          ? Optional.empty()
          : Optional.of(install(new Request(known, null, false, Others.LEAVE)));
    }
  }

  public Result previewUninstall() {
    return uninstall(false);
  }

  public Result uninstall() {
    return uninstall(true);
  }

  private Result install(Request request, boolean writes) {
    synchronized (EDITING) {
      List<Agent> apps = request.apps().isEmpty() ? installed() : request.apps();
      InstallRecord last = InstallRecord.read(environment);
      InstallRecord installRecord =
          last.registering(
              launcher, requireNonNullElse(request.tools(), last.tools()), request.permit());
      installRecord.apps().addAll(apps);
      installRecord.wrapped().addAll(request.wrap() ? apps : List.of());
      Map<Path, Set<ConfigFragment>> files = files(apps, installRecord);
      FileEdits edits = new FileEdits(environment, installRecord, writes);
      files.forEach((file, fragments) -> edits.wire(file, fragments, request.others()));
      if (writes) {
        installRecord.save(environment);
      }
      return new Result(
          apps, edits.changes(), edits.problems(), todo(apps, installRecord, edits.changes()));
    }
  }

  private Result uninstall(boolean writes) {
    synchronized (EDITING) {
      InstallRecord installRecord = InstallRecord.read(environment);
      List<Agent> apps = installRecord.apps().stream().sorted().toList();
      // Our entries are known by their shape too, in case the install record was lost.
      installRecord.wrapped().addAll(List.of(Agent.values()));
      Set<Path> files = new LinkedHashSet<>();
      installRecord.files().keySet().forEach(file -> files.add(Path.of(file)));
      files.addAll(files(List.of(Agent.values()), installRecord).keySet());
      FileEdits edits = new FileEdits(environment, installRecord, writes);
      files.forEach(edits::unwire);
      List<Change> changes = new ArrayList<>(edits.changes());
      (writes ? SkillCopier.removeAll(environment).removed() : SkillCopier.copies(environment))
          .forEach(copy -> changes.add(new Change(copy, List.of("delete"), false, null)));
      if (writes) {
        for (String folder : new TreeSet<>(installRecord.folders()).reversed()) {
          // Deleting fails on a folder that has been put to other use since.
          boolean _ = new File(folder).isDirectory() && new File(folder).delete();
        }
        new InstallRecord(
                Set.of(), Set.of(), "core", null, installRecord.files(), Set.of(), null, REVISION)
            .save(environment);
      }
      return new Result(apps, changes, edits.problems(), List.of());
    }
  }

  /** The files of these agents, with none of our parts where only another tool has entries. */
  private Map<Path, Set<ConfigFragment>> files(List<Agent> apps, InstallRecord installRecord) {
    Installation installation = installRecord.installation(environment, launcher);
    Map<Path, Set<ConfigFragment>> files = new LinkedHashMap<>();
    for (Agent app : apps) {
      for (ConfigFragment fragment :
          new AgentWiring(app, environment)
              .fragments(installation, installRecord.wrapped().contains(app))) {
        files.computeIfAbsent(fragment.file(), _ -> new LinkedHashSet<>()).add(fragment);
      }
      phrensFiles(app).forEach(file -> files.putIfAbsent(file, new LinkedHashSet<>()));
    }
    return files;
  }

  /** Its hook files for Copilot, and its wrappers, which stand where a real program might. */
  private Stream<Path> phrensFiles(Agent app) {
    Path home = environment.userHome();
    Path wrapper = home.resolve(".local/bin").resolve(app.label());
    return Stream.of(
            app == Agent.COPILOT
                ? List.of(
                    home.resolve(".github/hooks/phren.json"),
                    Agents.of(app)
                        .hooksFile(environment)
                        .orElseThrow()
                        .resolveSibling("phren.json"))
                : List.<Path>of(),
            Files.isSymbolicLink(wrapper) || wrapper.toFile().length() > FileEdits.LONGEST_SCRIPT
                ? List.<Path>of()
                : List.of(wrapper))
        .flatMap(List::stream);
  }

  private List<String> todo(List<Agent> apps, InstallRecord installRecord, List<Change> changes) {
    Predicate<Path> changed =
        file -> changes.stream().anyMatch(one -> one.file().equals(file.toString()));
    List<String> todo = new ArrayList<>();
    for (Agent app : apps) {
      AgentWiring agentWiring = new AgentWiring(app, environment);
      if (agentWiring.descriptor().hooksFile(environment).filter(changed).isPresent()) {
        agentWiring.descriptor().stepAfterWiring().ifPresent(todo::add);
      }
      Path wrapper = agentWiring.wrapper();
      boolean hasWrapper =
          installRecord.wrapped().contains(app)
              && (changed.test(wrapper) || installRecord.files().containsKey(wrapper.toString()));
      if (hasWrapper
          && environment
              .programs(agentWiring.command())
              .findFirst()
              .filter(wrapper::equals)
              .isEmpty()) {
        todo.add(
            "For %s's wrapper to run, add to your shell's profile: export PATH=%s:\"$PATH\""
                .formatted(app.title(), Texts.shellWord(String.valueOf(wrapper.getParent()))));
      }
    }
    return todo;
  }
}
