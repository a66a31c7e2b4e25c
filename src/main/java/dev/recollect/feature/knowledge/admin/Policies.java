package dev.recollect.feature.knowledge.admin;

import static java.util.Objects.requireNonNull;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Help;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.Policy;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.Roles;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.StoreWriter;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads and changes the settings that are kept in a store, and so travel with it. */
public final class Policies {

  static final String DOMAINS =
      "proactivity, taskMode, findingSensitivity, retention, workflow, access, index or topic";

  public record Get(
      @Help(DOMAINS + "; default: all") @Nullable String domain, @Nullable String project)
      implements KnowledgeOperation<ObjectNode> {
    @Override
    public ObjectNode run(StoreAccess access) {
      return new Policies(access).get(this);
    }
  }

  public record Change(
      @Help(DOMAINS) String domain,
      @Help(
              "An object; the schema from get_config says what each domain takes, and null returns a setting to its default")
          JsonNode settings,
      @Help("Default: the whole store") @Nullable String project)
      implements KnowledgeOperation.Change<JsonNode> {
    @Override
    public JsonNode run(StoreAccess access) {
      return new Policies(access).set(this);
    }
  }

  private final StoreAccess access;

  public Policies(StoreAccess access) {
    this.access = access;
  }

  /** The values in force by domain; for all of them, their schema too. */
  public ObjectNode get(Get request) {
    ProjectFolder projectFolder = projectFolderOf(request.project());
    boolean all =
        request.domain() == null
            || request.domain().isBlank()
            || request.domain().equalsIgnoreCase("all");
    ObjectNode values = JsonAndYaml.JSON.createObjectNode();
    ObjectNode schema = JsonAndYaml.JSON.createObjectNode();
    for (SettingsGroup domain :
        all
            ? List.of(SettingsGroup.values())
            : List.of(SettingsGroup.parse(requireNonNull(request.domain())))) {
      values.set(domain.label(), inForce(domain, projectFolder));
      schema.set(domain.label(), JsonAndYaml.JSON.valueToTree(domain.schema()));
    }
    return values.set("schema", schema);
  }

  /** Returns the domain's values now in force. */
  public JsonNode set(Change request) {
    SettingsGroup domain = SettingsGroup.parse(request.domain());
    ObjectNode settings =
        domain.checked(
            request.settings().isString()
                ? JsonAndYaml.parse("settings.json", request.settings().asString())
                : request.settings());
    ProjectFolder projectFolder = projectFolderOf(request.project());
    if (domain == SettingsGroup.TOPIC
        ? projectFolder.isGlobal() && request.project() == null
        : domain == SettingsGroup.INDEX && !projectFolder.isGlobal()) {
      throw new UsageException(
          domain == SettingsGroup.TOPIC
              ? "topics belong to a project; name one"
              : "the index policy is the whole store's; name no project");
    }
    return access.write(
        projectFolder,
        domain == SettingsGroup.ACCESS ? Roles.Role.ADMIN : Roles.Role.CONTRIBUTOR,
        "set_config",
        writer -> {
          switch (domain) {
            case PROACTIVITY ->
                level(
                    writer,
                    projectFolder,
                    Policy.PREFERENCES,
                    switch (settings.path("scope").asString("")) {
                      case "findings" -> "proactivityFindings";
                      case "tasks" -> "proactivityTask";
                      default -> "proactivity";
                    },
                    settings.path("level"));
            case TASK_MODE ->
                level(writer, projectFolder, Policy.WORKFLOW, "taskMode", settings.path("mode"));
            case FINDING_SENSITIVITY ->
                level(
                    writer,
                    projectFolder,
                    Policy.WORKFLOW,
                    "findingSensitivity",
                    settings.path("level"));
            case RETENTION ->
                merge(writer, projectFolder, Policy.RETENTION, "/config/retentionPolicy", settings);
            case WORKFLOW ->
                merge(writer, projectFolder, Policy.WORKFLOW, "/config/workflowPolicy", settings);
            case INDEX -> merge(writer, projectFolder, Policy.INDEX, "", settings);
            case ACCESS -> {
              requireAnAdmin(projectFolder, settings);
              requireStayingAdmin(projectFolder, settings);
              merge(writer, projectFolder, Roles.FILE, "/access", settings);
            }
            case TOPIC ->
                writer.update(
                    projectFolder.path(ProjectFolder.TOPICS),
                    file -> patch(file.put("version", 1), settings));
          }
          writer.log(domain.label());
          return inForce(domain, projectFolder);
        });
  }

  private JsonNode inForce(SettingsGroup domain, ProjectFolder projectFolder) {
    Policy policy = access.policy(projectFolder);
    ObjectNode values = JsonAndYaml.JSON.createObjectNode();
    return switch (domain) {
      case PROACTIVITY ->
          values
              .put("level", Choices.label(policy.proactivity()))
              .put("findings", Choices.label(policy.proactivityForFindings()))
              .put("tasks", Choices.label(policy.proactivityForTasks()));
      case TASK_MODE -> values.put("mode", Choices.label(policy.taskMode()));
      case FINDING_SENSITIVITY ->
          values
              .put("level", Choices.label(policy.sensitivity()))
              .put("sessionCap", policy.capturesPerSession());
      case RETENTION -> policy.retention();
      case WORKFLOW ->
          policy
              .workflow()
              .put("taskMode", Choices.label(policy.taskMode()))
              .put("findingSensitivity", Choices.label(policy.sensitivity()));
      case INDEX -> Policy.index(projectFolder.store());
      case TOPIC ->
          Policy.merge(
              values.set("topics", values.arrayNode()),
              projectFolder.store().data(projectFolder.path(ProjectFolder.TOPICS)));
      case ACCESS -> {
        for (Roles.Role role : Roles.Role.values()) {
          Stream.of(projectFolder.store().data(Roles.FILE), projectFolder.config().path("access"))
              .flatMap(lists -> JsonAndYaml.strings(lists.path(role.list())).stream())
              .distinct()
              .forEach(values.putArray(role.list())::add);
        }
        yield values
            .put("actor", access.actor())
            .put(
                "role", Roles.of(access.actor(), projectFolder).map(Choices::label).orElse("none"));
      }
    };
  }

  /** Lists without an admin could never be changed again by a command. */
  private static void requireAnAdmin(ProjectFolder projectFolder, ObjectNode settings) {
    JsonNode store = projectFolder.store().data(Roles.FILE);
    ObjectNode lists =
        Policy.merge(
            Policy.merge(
                JsonAndYaml.JSON.createObjectNode(),
                projectFolder.isGlobal() ? store : projectFolder.config().path("access")),
            settings);
    boolean anyone =
        Stream.of(Roles.Role.values()).anyMatch(role -> !lists.path(role.list()).isEmpty());
    if (anyone
        && lists.path("admins").isEmpty()
        && (projectFolder.isGlobal() || store.path("admins").isEmpty())) {
      throw new UsageException("these lists would have no admin; name one in admins");
    }
  }

  /** Whoever drops their own name cannot put it back, so another admin has to do that. */
  private void requireStayingAdmin(ProjectFolder projectFolder, ObjectNode settings) {
    if (Roles.after(settings, access.actor(), projectFolder)
        .filter(Roles.Role.ADMIN::equals)
        .isEmpty()) {
      throw new UsageException(
          "this would lock you out; keep '%s' among the admins, and let another admin remove you"
              .formatted(access.actor()));
    }
  }

  /** A null takes its setting out, so that the default holds again. */
  private static void patch(ObjectNode into, ObjectNode settings) {
    Policy.merge(into, settings).removeIf(JsonNode::isNull);
  }

  private static void level(
      StoreWriter writer, ProjectFolder projectFolder, String file, String key, JsonNode value) {
    if (value.isMissingNode()) {
      throw new UsageException("settings must hold a level");
    }
    merge(
        writer,
        projectFolder,
        file,
        "/config",
        JsonAndYaml.JSON.createObjectNode().set(key, value));
  }

  /** Into the store's file, or to that place in a project's own. */
  private static void merge(
      StoreWriter writer,
      ProjectFolder projectFolder,
      String file,
      String place,
      ObjectNode settings) {
    if (projectFolder.isGlobal()) {
      writer.update(file, present -> patch(present, settings));
      return;
    }
    writer.edit(
        ProjectFolder.CONFIG,
        text -> {
          ObjectNode config =
              Policy.merge(
                  JsonAndYaml.JSON.createObjectNode(),
                  JsonAndYaml.parse(ProjectFolder.CONFIG, text.text()));
          patch(config.withObject(place, JsonNode.OverwriteMode.ALL, false), settings);
          String key = place.split("/", -1)[1];
          return JsonAndYaml.withYamlKey(text, key, config.path(key));
        });
  }

  private ProjectFolder projectFolderOf(@Nullable String project) {
    return project == null || project.isBlank() ? access.global() : access.projectFolder(project);
  }
}
