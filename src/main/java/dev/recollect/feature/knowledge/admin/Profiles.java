package dev.recollect.feature.knowledge.admin;

import dev.recollect.base.config.Options;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Help;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.Profile;
import dev.recollect.feature.knowledge.store.Store;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.operation.CommandLineField.Positional;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Profiles, and which machine uses which. */
public final class Profiles {
  public record Row(String name, List<String> projects, List<String> machines) {}

  public record Listing(String machine, @Nullable String active, List<Row> profiles) {}

  public record ListAll() implements KnowledgeOperation<Listing> {
    @Override
    public Listing run(StoreAccess access) {
      return new Profiles(access).list();
    }
  }

  public record Use(
      @Positional("PROFILE") @Help("Leave it out to see every project") @Nullable String name)
      implements KnowledgeOperation.Change<Listing> {
    @Override
    public Listing run(StoreAccess access) {
      return new Profiles(access).use(name);
    }
  }

  public record Add(
      @Positional("PROFILE") @Help("Its name") String name,
      @Positional("PROJECT") @Help("Knowledge projects") @Default("") List<String> projects)
      implements KnowledgeOperation.Change<Listing> {
    @Override
    public Listing run(StoreAccess access) {
      return new Profiles(access).add(name, projects);
    }
  }

  public record Remove(
      @Positional("PROFILE") @Help("Its name") String name,
      @Positional("PROJECT") @Help("Knowledge projects") @Default("") List<String> projects)
      implements KnowledgeOperation.Change<Listing> {
    @Override
    public Listing run(StoreAccess access) {
      return new Profiles(access).remove(name, projects);
    }
  }

  private final StoreAccess access;
  private final Store store;

  public Profiles(StoreAccess access) {
    this.access = access;
    this.store = access.store();
  }

  /**
   * It works even if the profile that is asked for is missing, since this is where one looks then.
   */
  public Listing list() {
    List<Row> rows =
        Profile.namesIn(store).stream()
            .map(
                name ->
                    new Row(
                        name,
                        Profile.named(store, name).projects(),
                        store.data(Profile.MACHINES).properties().stream()
                            .filter(
                                machine ->
                                    JsonAndYaml.text(machine.getValue()).equals(Optional.of(name)))
                            .map(Map.Entry::getKey)
                            .toList()))
            .toList();
    return new Listing(
        access.machine(),
        access.setting(Options.PROFILE).or(() -> access.profile().map(Profile::name)).orElse(null),
        rows);
  }

  /** Null puts every project in view. */
  public Listing use(@Nullable String name) {
    Optional<Profile> profile =
        Optional.ofNullable(name).map(wanted -> Profile.named(store, wanted));
    if (access.setting(Options.PROFILE).isPresent()) {
      access
          .caller()
          .feedback()
          .notice(
              access.settings().resolve(Options.PROFILE).origin()
                  + " names a profile, and outranks this choice");
    }
    return change(
        "switch_profile",
        Profile.MACHINES,
        file ->
            profile
                .map(one -> JsonAndYaml.withYamlKey(file, access.machine(), one.name()))
                .orElseGet(() -> JsonAndYaml.withoutYamlKey(file, access.machine())));
  }

  /** Makes the profile if it is new. */
  public Listing add(String name, List<String> projects) {
    List<String> names =
        projects.stream().map(project -> access.projectFolder(project).name()).toList();
    return change(
        "add_to_profile",
        Profile.pathOf(name),
        file -> {
          List<String> present =
              file.isBlank() ? List.of(Note.GLOBAL) : Profile.named(store, name).projects();
          return JsonAndYaml.withYamlKey(
              file.isBlank() ? JsonAndYaml.withYamlKey(file, "name", name) : file,
              "projects",
              Stream.concat(present.stream(), names.stream()).distinct().toList());
        });
  }

  public Listing remove(String name, List<String> projects) {
    List<String> present = Profile.named(store, name).projects();
    projects.stream()
        .filter(project -> !present.contains(project))
        .findFirst()
        .ifPresent(
            project -> {
              throw KnowledgeException.notFound(
                  "project", project, "the profile has " + String.join(", ", present));
            });
    return change(
        "remove_from_profile",
        Profile.pathOf(name),
        file ->
            JsonAndYaml.withYamlKey(
                file,
                "projects",
                present.stream().filter(project -> !projects.contains(project)).toList()));
  }

  private Listing change(String action, String path, UnaryOperator<MarkdownLines> change) {
    return access.write(
        access.global(),
        action,
        writer -> {
          writer.editShared(path, change);
          return list();
        });
  }
}
