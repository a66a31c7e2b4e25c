package dev.recollect.component.project;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Project;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Spelling;
import dev.recollect.base.util.Texts;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The projects as last stored, with look-ups by id, name and alias. */
public final class ProjectCatalog {
  private static final Set<String> RESERVED_NAMES = Set.of("all", "global");

  private final Map<Long, Project> byId = new LinkedHashMap<>();
  private final Map<Project.Alias, Project> byAlias = new HashMap<>();

  ProjectCatalog(List<Project> projects) {
    for (Project project : projects) {
      byId.put(project.id(), project);
      project.aliases().forEach(alias -> byAlias.put(alias, project));
    }
  }

  public List<Project> all() {
    return List.copyOf(byId.values());
  }

  public Optional<Project> withId(long id) {
    return Optional.ofNullable(byId.get(id));
  }

  /** Empty for what belongs to no project. */
  public String nameOf(long id) {
    return withId(id).map(Project::name).orElse("");
  }

  public Optional<Project> withName(String name) {
    return byId.values().stream()
        .filter(project -> project.name().equalsIgnoreCase(name.strip()))
        .findFirst();
  }

  public Project named(String name) {
    return withName(name)
        .orElseThrow(
            () -> {
              String wanted = name.strip().toLowerCase(Locale.ROOT);
              List<String> close =
                  byId.values().stream()
                      .map(Project::name)
                      .filter(known -> known.toLowerCase(Locale.ROOT).contains(wanted))
                      .limit(5)
                      .toList();
              return new UsageException(
                  "no repository is called '%s'; %s"
                      .formatted(
                          Texts.cut(name, 60),
                          close.isEmpty()
                              ? Spelling.nearest(
                                      name, byId.values().stream().map(Project::name).toList())
                                  .map(near -> "did you mean " + near + "?")
                                  .orElse("use 'all', or a name from `recollect projects`")
                              : "did you mean " + String.join(" or ", close) + "?"));
            });
  }

  public Optional<Project> withAlias(Project.Alias alias) {
    return Optional.ofNullable(byAlias.get(alias));
  }

  Optional<Project> withAnyAlias(Collection<Project.Alias> strongestFirst) {
    return strongestFirst.stream().map(byAlias::get).filter(Objects::nonNull).findFirst();
  }

  boolean isFree(String name) {
    return !name.isBlank()
        && !RESERVED_NAMES.contains(name.toLowerCase(Locale.ROOT))
        && withName(name).isEmpty();
  }

  /** The first of these names that is free, else the first with a number. */
  String freeName(List<String> wishes) {
    String plain = wishes.getFirst().isBlank() ? "project" : wishes.getFirst();
    return Stream.concat(
            wishes.stream(), IntStream.iterate(2, n -> n + 1).mapToObj(n -> plain + "-" + n))
        .filter(this::isFree)
        .findFirst()
        .orElseThrow();
  }

  /**
   * A hash of the strongest alias, so the same repository tends to get the same id on every
   * machine.
   */
  long freeId(Project.Alias strongest) {
    long id = Hashes.of("project", Choices.label(strongest.kind()), strongest.value());
    while (id == Project.NONE || byId.containsKey(id)) {
      id++;
    }
    return id;
  }
}
