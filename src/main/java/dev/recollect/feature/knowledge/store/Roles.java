package dev.recollect.feature.knowledge.store;

import dev.recollect.base.error.RecollectException;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Who may change a store. This guards against mistakes: whoever can edit the files can edit the
 * lists.
 */
public final class Roles {
  public static final String FILE = ".config/access-control.json";
  private static final String LOCAL_FILE = ".runtime/access-control.local.json";

  /** Weakest first. */
  public enum Role {
    READER("readers", "viewers"),
    CONTRIBUTOR("contributors", "maintainers"),
    ADMIN("admins", "administrators");

    private final String list;
    private final String otherName;

    Role(String list, String otherName) {
      this.list = list;
      this.otherName = otherName;
    }

    public String list() {
      return list;
    }

    private Stream<String> membersIn(JsonNode lists) {
      return Stream.of(list, otherName)
          .flatMap(name -> JsonAndYaml.strings(lists.path(name)).stream());
    }
  }

  private Roles() {}

  /**
   * The actor's highest role; with nobody listed, everyone is an admin. Throws if a list does not
   * parse.
   */
  public static Optional<Role> of(String actor, ProjectFolder projectFolder) {
    return among(
        projectFolder.store().data(FILE),
        projectFolder.config().path("access"),
        actor,
        projectFolder);
  }

  /** The role once these lists have replaced the project's, or for the global one the store's. */
  public static Optional<Role> after(ObjectNode lists, String actor, ProjectFolder projectFolder) {
    JsonNode store = projectFolder.store().data(FILE);
    JsonNode project = projectFolder.config().path("access");
    JsonNode changed =
        Policy.merge(
                JsonAndYaml.JSON.createObjectNode(), projectFolder.isGlobal() ? store : project)
            .setAll(lists);
    return projectFolder.isGlobal()
        ? among(changed, project, actor, projectFolder)
        : among(store, changed, actor, projectFolder);
  }

  private static Optional<Role> among(
      JsonNode store, JsonNode project, String actor, ProjectFolder projectFolder) {
    List<JsonNode> sources =
        List.of(
            checked(store, FILE),
            checked(projectFolder.store().data(LOCAL_FILE), LOCAL_FILE),
            checked(project, projectFolder.name() + "/" + ProjectFolder.CONFIG));
    Function<Role, Stream<String>> members = role -> sources.stream().flatMap(role::membersIn);
    return Stream.of(Role.values()).flatMap(members).findAny().isEmpty()
        ? Optional.of(Role.ADMIN)
        : Stream.of(Role.values())
            .filter(role -> members.apply(role).anyMatch(actor::equals))
            .max(Comparator.naturalOrder());
  }

  public static boolean mayWrite(String actor, ProjectFolder projectFolder) {
    return of(actor, projectFolder).filter(role -> role != Role.READER).isPresent();
  }

  /** A list of another shape would read as empty, and so open the store. */
  private static JsonNode checked(JsonNode lists, String file) {
    boolean sound =
        lists.isMissingNode()
            || lists.isNull()
            || (lists.isObject()
                && Stream.of(Role.values())
                    .map(role -> lists.path(role.list))
                    .allMatch(
                        list ->
                            !list.isObject()
                                && list.valueStream().allMatch(JsonNode::isValueNode)));
    if (!sound) {
      throw new RecollectException(
          "%s must hold lists of names under admins, contributors and readers; correct it and try again"
              .formatted(file));
    }
    return lists;
  }
}
