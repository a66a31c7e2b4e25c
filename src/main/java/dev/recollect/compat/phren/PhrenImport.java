package dev.recollect.compat.phren;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Help;
import dev.recollect.feature.knowledge.format.EntryKeys;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.LocalState;
import dev.recollect.feature.knowledge.store.Profile;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.Roles;
import dev.recollect.feature.knowledge.store.Store;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.SyncWriter;
import dev.recollect.feature.knowledge.sync.Merger;
import dev.recollect.feature.operation.CommandLineField.Positional;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Copies a phren store into the primary one. Run again, it brings only what changed there since.
 */
public final class PhrenImport {
  /** Of a machine's own state, what is worth keeping. Hooks, logs and {@code .env} are not. */
  private static final Pattern HISTORY =
      Pattern.compile(
          "\\.machine-id|\\.sessions/checkpoint-.*|\\.runtime/(?:sessions/.*|impact\\.jsonl|manual-links\\.json|access-control\\.local\\.json)");

  public record Request(@Positional("PATH") @Help("Default: ~/.phren") @Nullable String path)
      implements KnowledgeOperation.Change<Result> {
    @Override
    public Result run(StoreAccess access) {
      return PhrenImport.run(access, path);
    }
  }

  public record Result(
      String store, int files, int unchanged, List<String> projects, List<String> conflicts) {}

  private PhrenImport() {}

  /** No path means {@code ~/.phren}. */
  public static Result run(StoreAccess access, @Nullable String path) {
    Store source =
        Store.outside(access.caller().environment().resolve(requireNonNullElse(path, "~/.phren")));
    Store store = access.store();
    List<ProjectFolder> projectFolders =
        source.names("", true).stream()
            .filter(ProjectFolder::isName)
            .map(name -> new ProjectFolder(source, name))
            .toList();
    if (!source.has(Store.ROOT_FILE)
        && projectFolders.stream()
            .noneMatch(projectFolder -> source.has(projectFolder.path(ProjectFolder.FINDINGS)))) {
      throw new RecollectException(
          "%s is not a phren store; give the folder that holds %s"
              .formatted(source.root(), Store.ROOT_FILE));
    }
    if (store.root().startsWith(source.root()) || source.root().startsWith(store.root())) {
      throw new RecollectException(
          "%s is in use as the store already; unset PHREN_PATH and the setting `knowledge` to copy it"
              .formatted(source.root()));
    }
    List<ProjectFolder> ours =
        access.projectFolders().stream()
            .filter(projectFolder -> projectFolder.store().equals(store))
            .toList();
    String copies = "imported/" + EntryKeys.of(source.root().toString()) + "/";
    List<String> paths =
        source.walk("").stream()
            .map(Store.Listed::path)
            .filter(
                file ->
                    !file.equals(Store.ROOT_FILE)
                        && (!SyncWriter.isLocal(file) || HISTORY.matcher(file).matches()))
            .toList();
    List<String> changed =
        paths.stream()
            .filter(
                file ->
                    !Arrays.equals(source.bytes(file), access.local().read(copies + file).bytes()))
            .toList();
    Result result =
        access.write(
            access.global(),
            Roles.Role.ADMIN,
            "import_phren",
            writer -> {
              writer.createStore();
              Merger merger = new Merger(store, writer::editShared);
              for (String file : changed) {
                MarkdownLines base = access.local().read(copies + file);
                if (SyncWriter.isLocal(file)) {
                  writer.editShared(
                      file,
                      present -> present.text().equals(base.text()) ? source.read(file) : present);
                } else {
                  merger.merge(file, base, source.read(file));
                }
                if (Files.isExecutable(source.resolve(file)) && file.contains("/skills/")) {
                  store.resolve(file).toFile().setExecutable(true);
                }
              }
              List<String> conflicts = merger.queueConflicts(access.today());
              changed.forEach(file -> access.local().edit(copies + file, _ -> source.read(file)));
              new LocalState(source)
                  .data(LocalState.PREFERENCES)
                  .path("disabledSkills")
                  .properties()
                  .forEach(
                      skill ->
                          access
                              .local()
                              .update(
                                  LocalState.PREFERENCES,
                                  file ->
                                      file.withObjectProperty("disabledSkills")
                                          .putIfAbsent(skill.getKey(), skill.getValue())));
              // A profile that came along must not hide what was here.
              access
                  .profile()
                  .ifPresent(
                      profile ->
                          ours.stream()
                              .map(ProjectFolder::name)
                              .filter(name -> !profile.projects().contains(name))
                              .forEach(
                                  name ->
                                      writer.editShared(
                                          Profile.pathOf(profile.name()),
                                          file ->
                                              JsonAndYaml.withYamlItem(
                                                  file,
                                                  "projects",
                                                  Profile.named(store, profile.name()).projects(),
                                                  name))));
              return new Result(
                  store.root().toString(),
                  changed.size(),
                  paths.size() - changed.size(),
                  projectFolders.stream().map(ProjectFolder::name).toList(),
                  conflicts);
            });
    if (!Roles.mayWrite(access.actor(), access.global())) {
      access
          .caller()
          .feedback()
          .notice(
              "the imported access lists do not let '%s' write; `recollect config set actor NAME` says who you are in them"
                  .formatted(access.actor()));
    }
    return result;
  }
}
