package dev.recollect.feature.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Agent;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.TextFiles;
import dev.recollect.base.util.Texts;
import dev.recollect.component.agent.Agents;
import dev.recollect.component.agent.spi.HookEvent;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.LocalState;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.Roles;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.operation.Verbatim;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Which of the agents' hooks are on, and the user's custom ones. They are kept where phren keeps
 * them, in the knowledge store. Since a store's files can come from elsewhere, a custom hook runs
 * only once it is approved in this data home.
 */
public record HookSettings(StoreAccess access) {
  private static final String CUSTOM = "customHooks";

  /**
   * {@code tool}, {@code project} and {@code event} narrow what is switched; {@code clear} returns
   * it to its default.
   */
  public record Toggle(
      boolean enabled,
      @Help("Remove the setting instead, so that it is inherited") @Nullable Boolean clear,
      @Help("Only this agent") @Nullable String tool,
      @Help("Only this project") @Nullable String project,
      @Help("With project: SessionStart, UserPromptSubmit, PostToolUse or Stop")
          @Nullable String event)
      implements KnowledgeOperation.Change<Toggle> {
    @Override
    public Toggle run(StoreAccess access) {
      new HookSettings(access).toggle(this);
      return this;
    }
  }

  public record Matching(
      @Positional("EVENT") @Help("The hooks' event") String event,
      @Help("Only hooks whose command or address holds this") @Positional("TEXT")
          @Nullable String command) {}

  public record ListAll(@Help("Also list this project's own switches") @Nullable String project)
      implements KnowledgeOperation<Listing> {
    @Override
    public Listing run(StoreAccess access) {
      return new HookSettings(access).list(project);
    }
  }

  public record Add(CustomHook hook) implements KnowledgeOperation.Change<Added> {
    @Override
    public Added run(StoreAccess access) {
      return new HookSettings(access).add(hook);
    }
  }

  public record Remove(Matching hooks) implements KnowledgeOperation.Change<Removed> {
    @Override
    public Removed run(StoreAccess access) {
      return new HookSettings(access).remove(hooks);
    }
  }

  public record Approve(Matching hooks) implements KnowledgeOperation.Change<List<CustomHook>> {
    @Override
    public List<CustomHook> run(StoreAccess access) {
      return new HookSettings(access).approve(hooks);
    }
  }

  public record OfAgent(Agent tool, boolean enabled, String configPath, boolean configExists) {}

  public record OfEvent(String event, @Nullable Boolean configured, boolean enabled) {}

  public record OfProject(
      String project, @Nullable Boolean baseEnabled, String configPath, List<OfEvent> events) {}

  public record Custom(@JsonUnwrapped CustomHook hook, boolean approved) implements Verbatim {
    /** Whoever approves it must see it all, and a mark could hide a command. */
    @Override
    public boolean keepsItsText() {
      return !approved;
    }
  }

  public record Listing(
      boolean globalEnabled,
      List<OfAgent> tools,
      List<Custom> customHooks,
      @Nullable OfProject projectHooks) {}

  public record Added(CustomHook hook, int total) {}

  public record Removed(int removed, int remaining) {}

  public boolean isOn(Agent app, HookEvent hookEvent) {
    return isOn(app)
        && access.here().map(projectFolder -> of(projectFolder, hookEvent).enabled()).orElse(true);
  }

  public Listing list(@Nullable String project) {
    Environment environment = access.caller().environment();
    Set<String> approved = approvals();
    Optional<ProjectFolder> projectFolder =
        project == null || project.isBlank()
            ? access.here()
            : Optional.of(access.projectFolder(project));
    return new Listing(
        isOnAtAll(),
        Stream.of(Agent.values())
            .flatMap(
                app ->
                    Agents.of(app).hooksFile(environment).stream()
                        .map(
                            file ->
                                new OfAgent(app, isOn(app), file.toString(), Files.exists(file))))
            .toList(),
        custom().stream()
            .map(hook -> new Custom(hook.withoutSecret(), approved.contains(hook.fingerprint())))
            .toList(),
        projectFolder
            .map(
                one ->
                    new OfProject(
                        one.name(),
                        flag(one.config().path("hooks").path("enabled")),
                        one.store().resolve(one.path(ProjectFolder.CONFIG)).toString(),
                        Stream.of(HookEvent.values())
                            .map(hookEvent -> of(one, hookEvent))
                            .toList()))
            .orElse(null));
  }

  public void toggle(Toggle request) {
    Optional<String> tool = Texts.given(request.tool());
    Optional<String> project = Texts.given(request.project());
    Optional<String> event = Texts.given(request.event());
    if (project.isPresent() ? tool.isPresent() : event.isPresent()) {
      throw new UsageException("name an agent, or a project and perhaps one of its events");
    }
    BiConsumer<ObjectNode, String> set =
        (object, key) -> {
          if (Boolean.TRUE.equals(request.clear())) {
            object.remove(key);
          } else {
            object.put(key, request.enabled());
          }
        };
    if (project.isEmpty()) {
      Optional<Agent> app = tool.map(Agent::parse);
      change(
          "toggle_hooks",
          preferences ->
              set.accept(
                  app.isPresent() ? objectIn(preferences, "hookTools") : preferences,
                  app.map(Agent::label).orElse("hooksEnabled")));
      return;
    }
    String key = event.map(name -> HookEvent.parse(name).event()).orElse("enabled");
    ProjectFolder projectFolder =
        access.find(project.get()).isPresent()
                || access.storage().projects().catalog().withName(project.get()).isPresent()
            ? access.projectFolderFor(project.get())
            : access.projectFolder(project.get());
    access.write(
        projectFolder,
        Roles.Role.ADMIN,
        "toggle_hooks",
        writer -> {
          ObjectNode hooks =
              projectFolder.config().path("hooks") instanceof ObjectNode present
                  ? present.deepCopy()
                  : Json.MAPPER.createObjectNode();
          set.accept(hooks, key);
          writer.edit(
              ProjectFolder.CONFIG,
              file ->
                  hooks.isEmpty()
                      ? JsonAndYaml.withoutYamlKey(file, "hooks")
                      : JsonAndYaml.withYamlKey(file, "hooks", hooks));
          return key;
        });
  }

  /** A hook that is added here is approved here. Adding it again replaces it. */
  public Added add(CustomHook hook) {
    hook.check();
    if (hook.webhook() != null) {
      Webhook.checkHost(hook.address(), access.settings());
    }
    change(
        "add_custom_hook",
        preferences ->
            keep(preferences, other -> !other.fingerprint().equals(hook.fingerprint()))
                .add(JsonAndYaml.JSON.<JsonNode>valueToTree(hook)));
    changeApprovals(approved -> approved.add(hook.fingerprint()));
    return new Added(hook.withoutSecret(), custom().size());
  }

  public Removed remove(Matching request) {
    List<CustomHook> going = matching(request);
    change("remove_custom_hook", preferences -> keep(preferences, hook -> !going.contains(hook)));
    changeApprovals(approved -> going.forEach(hook -> approved.remove(hook.fingerprint())));
    return new Removed(going.size(), custom().size());
  }

  public List<CustomHook> approve(Matching request) {
    List<CustomHook> chosen = matching(request);
    chosen.forEach(CustomHook::check);
    access.permit(access.global(), Roles.Role.ADMIN, "approve_custom_hook");
    changeApprovals(approved -> chosen.forEach(hook -> approved.add(hook.fingerprint())));
    return chosen.stream().map(CustomHook::withoutSecret).toList();
  }

  List<CustomHook> approvedFor(String event) {
    return custom().stream()
        .filter(hook -> hook.event().equals(event) && approvals().contains(hook.fingerprint()))
        .toList();
  }

  private List<CustomHook> matching(Matching request) {
    CustomHook.checkEvent(request.event());
    List<CustomHook> found =
        custom().stream()
            .filter(
                hook ->
                    hook.event().equals(request.event())
                        && Stream.of(
                                hook.target(), access.storage().home().masker().mask(hook.target()))
                            .anyMatch(
                                target ->
                                    target.contains(requireNonNullElse(request.command(), ""))))
            .toList();
    if (found.isEmpty()) {
      throw KnowledgeException.notFound(
          "such custom hook for", request.event(), "`recollect hooks` or list_hooks lists them");
    }
    return found;
  }

  private boolean isOnAtAll() {
    return !Boolean.FALSE.equals(flag(preferences().path("hooksEnabled")));
  }

  private boolean isOn(Agent app) {
    return isOnAtAll()
        && !Boolean.FALSE.equals(flag(preferences().path("hookTools").path(app.label())));
  }

  private static OfEvent of(ProjectFolder projectFolder, HookEvent hookEvent) {
    JsonNode hooks = projectFolder.config().path("hooks");
    Boolean own = flag(hooks.path(hookEvent.event()));
    return new OfEvent(
        hookEvent.event(),
        own,
        own != null ? own : !Boolean.FALSE.equals(flag(hooks.path("enabled"))));
  }

  private JsonNode preferences() {
    return access.local().data(LocalState.PREFERENCES);
  }

  private List<CustomHook> custom() {
    return preferences().path(CUSTOM).valueStream().map(CustomHook::from).toList();
  }

  private void change(String action, Consumer<ObjectNode> change) {
    access.write(
        access.global(),
        Roles.Role.ADMIN,
        action,
        writer -> {
          writer.update(access.local().path(LocalState.PREFERENCES), change);
          return action;
        });
  }

  private Path approvalsFile() {
    return InstallRecord.folder(access.caller().environment()).resolve("approved-hooks.txt");
  }

  private Set<String> approvals() {
    try {
      return TextFiles.read(approvalsFile())
          .lines()
          .map(String::strip)
          .collect(Collectors.toCollection(TreeSet::new));
    } catch (IOException _) {
      return new TreeSet<>();
    }
  }

  private void changeApprovals(Consumer<Set<String>> change) {
    synchronized (Wiring.EDITING) {
      Set<String> approved = approvals();
      change.accept(approved);
      try {
        TextFiles.write(approvalsFile(), String.join("\n", approved).getBytes(UTF_8));
      } catch (IOException e) {
        throw new RecollectException(
            "%s cannot be written: %s".formatted(approvalsFile(), UserFile.reason(e)));
      }
    }
  }

  private static ArrayNode keep(ObjectNode preferences, Predicate<CustomHook> wanted) {
    List<JsonNode> kept =
        preferences
            .path(CUSTOM)
            .valueStream()
            .filter(hook -> wanted.test(CustomHook.from(hook)))
            .toList();
    return preferences.putArray(CUSTOM).addAll(kept);
  }

  private static ObjectNode objectIn(ObjectNode parent, String key) {
    return parent.get(key) instanceof ObjectNode present ? present : parent.putObject(key);
  }

  private static @Nullable Boolean flag(JsonNode value) {
    return value.isBoolean() ? Boolean.valueOf(value.booleanValue()) : null;
  }
}
