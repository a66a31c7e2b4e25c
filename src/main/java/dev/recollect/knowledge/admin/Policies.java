package dev.recollect.knowledge.admin;

import static java.util.Objects.requireNonNull;

import dev.recollect.knowledge.format.Structured;
import dev.recollect.knowledge.store.Pen;
import dev.recollect.knowledge.store.Policy;
import dev.recollect.knowledge.store.Roles;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.Choices;
import dev.recollect.model.Help;
import dev.recollect.model.UsageException;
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
      @Help(DOMAINS + "; default: all") @Nullable String domain, @Nullable String project) {}

  public record Change(
      @Help(DOMAINS) String domain,
      @Help(
              "An object; the schema from get_config says what each domain takes, and null returns a setting to its default")
          JsonNode settings,
      @Help("Default: the whole store") @Nullable String project) {}

  private final View view;

  public Policies(View view) {
    this.view = view;
  }

  /** The values in force by domain; for all of them, their schema too. */
  public ObjectNode get(Get request) {
    Shelf shelf = shelfOf(request.project());
    boolean all =
        request.domain() == null
            || request.domain().isBlank()
            || request.domain().equalsIgnoreCase("all");
    ObjectNode values = Structured.JSON.createObjectNode();
    ObjectNode schema = Structured.JSON.createObjectNode();
    for (Domain domain :
        all ? List.of(Domain.values()) : List.of(Domain.parse(requireNonNull(request.domain())))) {
      values.set(domain.label(), inForce(domain, shelf));
      schema.set(domain.label(), Structured.JSON.valueToTree(domain.schema()));
    }
    return values.set("schema", schema);
  }

  /** Returns the domain's values now in force. */
  public JsonNode set(Change request) {
    Domain domain = Domain.parse(request.domain());
    ObjectNode settings =
        domain.checked(
            request.settings().isString()
                ? Structured.parse("settings.json", request.settings().asString())
                : request.settings());
    Shelf shelf = shelfOf(request.project());
    if (domain == Domain.TOPIC
        ? shelf.isGlobal() && request.project() == null
        : domain == Domain.INDEX && !shelf.isGlobal()) {
      throw new UsageException(
          domain == Domain.TOPIC
              ? "topics belong to a project; name one"
              : "the index policy is the whole store's; name no project");
    }
    return view.write(
        shelf,
        domain == Domain.ACCESS ? Roles.Role.ADMIN : Roles.Role.CONTRIBUTOR,
        "set_config",
        pen -> {
          switch (domain) {
            case PROACTIVITY ->
                level(
                    pen,
                    shelf,
                    Policy.PREFERENCES,
                    switch (settings.path("scope").asString("")) {
                      case "findings" -> "proactivityFindings";
                      case "tasks" -> "proactivityTask";
                      default -> "proactivity";
                    },
                    settings.path("level"));
            case TASK_MODE -> level(pen, shelf, Policy.WORKFLOW, "taskMode", settings.path("mode"));
            case FINDING_SENSITIVITY ->
                level(pen, shelf, Policy.WORKFLOW, "findingSensitivity", settings.path("level"));
            case RETENTION ->
                merge(pen, shelf, Policy.RETENTION, "/config/retentionPolicy", settings);
            case WORKFLOW -> merge(pen, shelf, Policy.WORKFLOW, "/config/workflowPolicy", settings);
            case INDEX -> merge(pen, shelf, Policy.INDEX, "", settings);
            case ACCESS -> {
              requireAnAdmin(shelf, settings);
              requireStayingAdmin(shelf, settings);
              merge(pen, shelf, Roles.FILE, "/access", settings);
            }
            case TOPIC ->
                pen.update(
                    shelf.path(Shelf.TOPICS), file -> patch(file.put("version", 1), settings));
          }
          pen.log(domain.label());
          return inForce(domain, shelf);
        });
  }

  private JsonNode inForce(Domain domain, Shelf shelf) {
    Policy policy = view.policy(shelf);
    ObjectNode values = Structured.JSON.createObjectNode();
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
      case INDEX -> Policy.index(shelf.store());
      case TOPIC ->
          Policy.merge(
              values.set("topics", values.arrayNode()),
              shelf.store().data(shelf.path(Shelf.TOPICS)));
      case ACCESS -> {
        for (Roles.Role role : Roles.Role.values()) {
          Stream.of(shelf.store().data(Roles.FILE), shelf.config().path("access"))
              .flatMap(lists -> Structured.strings(lists.path(role.list())).stream())
              .distinct()
              .forEach(values.putArray(role.list())::add);
        }
        yield values
            .put("actor", view.actor())
            .put("role", Roles.of(view.actor(), shelf).map(Choices::label).orElse("none"));
      }
    };
  }

  /** Lists without an admin could never be changed again by a command. */
  private static void requireAnAdmin(Shelf shelf, ObjectNode settings) {
    JsonNode store = shelf.store().data(Roles.FILE);
    ObjectNode lists =
        Policy.merge(
            Policy.merge(
                Structured.JSON.createObjectNode(),
                shelf.isGlobal() ? store : shelf.config().path("access")),
            settings);
    boolean anyone =
        Stream.of(Roles.Role.values()).anyMatch(role -> !lists.path(role.list()).isEmpty());
    if (anyone
        && lists.path("admins").isEmpty()
        && (shelf.isGlobal() || store.path("admins").isEmpty())) {
      throw new UsageException("these lists would have no admin; name one in admins");
    }
  }

  /** Whoever drops their own name cannot put it back, so another admin has to do that. */
  private void requireStayingAdmin(Shelf shelf, ObjectNode settings) {
    if (Roles.after(settings, view.actor(), shelf).filter(Roles.Role.ADMIN::equals).isEmpty()) {
      throw new UsageException(
          "this would lock you out; keep '%s' among the admins, and let another admin remove you"
              .formatted(view.actor()));
    }
  }

  /** A null takes its setting out, so that the default holds again. */
  private static void patch(ObjectNode into, ObjectNode settings) {
    Policy.merge(into, settings).removeIf(JsonNode::isNull);
  }

  private static void level(Pen pen, Shelf shelf, String file, String key, JsonNode value) {
    if (value.isMissingNode()) {
      throw new UsageException("settings must hold a level");
    }
    merge(pen, shelf, file, "/config", Structured.JSON.createObjectNode().set(key, value));
  }

  /** Into the store's file, or to that place in a project's own. */
  private static void merge(Pen pen, Shelf shelf, String file, String place, ObjectNode settings) {
    if (shelf.isGlobal()) {
      pen.update(file, present -> patch(present, settings));
      return;
    }
    pen.edit(
        Shelf.CONFIG,
        text -> {
          ObjectNode config =
              Policy.merge(
                  Structured.JSON.createObjectNode(), Structured.parse(Shelf.CONFIG, text.text()));
          patch(config.withObject(place, JsonNode.OverwriteMode.ALL, false), settings);
          String key = place.split("/", -1)[1];
          return Structured.withYamlKey(text, key, config.path(key));
        });
  }

  private Shelf shelfOf(@Nullable String project) {
    return project == null || project.isBlank() ? view.global() : view.shelf(project);
  }
}
