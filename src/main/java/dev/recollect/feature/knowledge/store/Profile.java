package dev.recollect.feature.knowledge.store;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The projects that a machine works on, and its defaults for their settings. */
public record Profile(String name, List<String> projects, JsonNode defaults) {
  public static final String MACHINES = "machines.yaml";

  public static String pathOf(String name) {
    if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N}._-]{0,99}")) {
      throw new UsageException(
          "'%s' cannot name a profile; use letters, digits, '.', '-' and '_'"
              .formatted(Texts.cut(name, 60)));
    }
    return "profiles/" + name + ".yaml";
  }

  public static List<String> namesIn(Store store) {
    return store.names("profiles", false).stream()
        .filter(file -> file.endsWith(".yaml"))
        .map(file -> file.substring(0, file.length() - ".yaml".length()))
        .toList();
  }

  public static Profile named(Store store, String name) {
    if (!store.has(pathOf(name))) {
      throw KnowledgeException.notFound(
          "profile", name, "`recollect profile` lists those in " + store.root());
    }
    JsonNode file = store.data(pathOf(name));
    return new Profile(name, JsonAndYaml.strings(file.path("projects")), file.path("defaults"));
  }

  boolean includes(ProjectFolder projectFolder) {
    return projectFolder.isGlobal() || projects.contains(projectFolder.name());
  }
}
