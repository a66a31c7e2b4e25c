package dev.recollect.feature.knowledge.session;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.TextFiles;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.store.OpenStores;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The sessions of this machine, a file each. One goes only when its conversation is forgotten. */
public record SessionFiles(StoreAccess access) {
  private static final String FOLDER = "sessions";
  private static final String LATEST = FOLDER + "/latest.json";
  private static final Map<String, String> COUNTERS =
      Map.of("post-finding", "findingsAdded", "task-completed", "tasksCompleted");
  private static final Pattern NAME = Pattern.compile("session-.*(?<!-messages)\\.json");

  private record Parsed(Optional<Session> session) {}

  /** Newest first. */
  public List<Session> all() {
    return access.store().names(access.local().path(FOLDER), false).stream()
        .filter(NAME.asMatchPredicate())
        .flatMap(name -> read(FOLDER + "/" + name).stream())
        .sorted(Comparator.comparing(Session::startedAt).reversed())
        .toList();
  }

  public Optional<Session> get(String id) {
    return read(fileOf(id));
  }

  /**
   * Counts a finding or a completed task towards its session; without one, towards the project's
   * latest if that is open.
   */
  public static void count(StoreAccess access, OpenStores.Event event) {
    String counter = COUNTERS.get(event.name());
    if (counter == null || event.project() == null) {
      return;
    }
    SessionFiles files = new SessionFiles(access);
    try {
      Optional.ofNullable(event.variables().get("PHREN_SESSION_ID"))
          .flatMap(files::get)
          .or(
              () ->
                  JsonAndYaml.text(access.local().data(LATEST).path(event.project()))
                      .flatMap(files::get)
                      .filter(session -> session.endedAt() == null))
          .ifPresent(
              session ->
                  files.update(
                      session.sessionId(),
                      file -> file.put(counter, file.path(counter).asInt(0) + 1)));
    } catch (RecollectException e) {
      access
          .caller()
          .feedback()
          .notice("this was not counted towards the session: " + e.getMessage());
    }
  }

  public void erase(Set<String> ids) {
    ids.stream()
        .map(SessionFiles::fileOf)
        .filter(name -> access.store().has(access.local().path(name)))
        .forEach(name -> access.local().edit(name, _ -> MarkdownLines.EMPTY));
    if (!ids.isEmpty() && access.store().has(access.local().path(LATEST))) {
      access
          .local()
          .update(
              LATEST,
              file ->
                  file.properties()
                      .removeIf(latest -> ids.contains(latest.getValue().asString(""))));
    }
  }

  void markLatest(ProjectFolder projectFolder, String id) {
    access.local().update(LATEST, file -> file.put(projectFolder.name(), id));
  }

  Session update(String id, Consumer<ObjectNode> change) {
    access.local().update(fileOf(id), change);
    return get(id).orElseThrow();
  }

  /** A damaged file costs its own session only. */
  private Optional<Session> read(String name) {
    return access
        .store()
        .load(
            access.local().path(name),
            Parsed.class,
            bytes -> {
              try {
                JsonNode file = JsonAndYaml.JSON.readTree(TextFiles.decode(bytes));
                return new Parsed(
                    file.hasNonNull("sessionId") && file.hasNonNull("startedAt")
                        ? Optional.of(JsonAndYaml.JSON.treeToValue(file, Session.class))
                        : Optional.empty());
              } catch (JacksonException _) {
                return new Parsed(Optional.empty());
              }
            })
        .session();
  }

  private static String fileOf(String id) {
    return FOLDER
        + "/session-"
        + (id.matches("[\\w-]{1,100}") ? id : Hashes.hex(Hashes.of(id)))
        + ".json";
  }
}
