package dev.recollect.feature.knowledge.admin;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.component.project.FolderNames;
import dev.recollect.feature.knowledge.format.EntryKeys;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.RegisteredStore;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.StoresFile;
import dev.recollect.feature.knowledge.sync.Sync;
import dev.recollect.feature.operation.CommandLineField.Named;
import dev.recollect.feature.operation.CommandLineField.Positional;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Registers team and read-only stores in {@code stores.yaml}. */
public final class Stores {
  /** Without a path, it lies beside the primary store. With a remote, it is fetched at once. */
  public record Add(
      @Positional("NAME") @Help("A name for it") String name,
      @Help("Default: beside your own store") @Nullable String path,
      @Help("Its git remote") @Nullable String remote,
      @Help("Only pull and search it") boolean readOnly,
      @Named("--project") @Help("Take only this project; can be repeated") List<String> projects)
      implements KnowledgeOperation.Change<Sync.Report> {
    @Override
    public Sync.Report run(StoreAccess access) {
      return new Stores(access).add(this);
    }
  }

  public record ListAll() implements KnowledgeOperation<List<Row>> {
    @Override
    public List<Row> run(StoreAccess access) {
      return new Stores(access).list();
    }
  }

  public record Remove(@Positional("NAME") @Help("Its name") String name)
      implements KnowledgeOperation.Change<Removed> {
    @Override
    public Removed run(StoreAccess access) {
      return new Removed(new Stores(access).remove(name).toString());
    }
  }

  public record Removed(String path) {}

  public record Row(
      String id,
      String name,
      String path,
      RegisteredStore.Role role,
      String sync,
      @Nullable String remote,
      boolean exists,
      List<String> projects,
      @Nullable Instant lastSync) {}

  private record Registered(
      String id,
      String name,
      String path,
      RegisteredStore.Role role,
      String sync,
      @Nullable String remote,
      @Nullable List<String> projects) {}

  private final StoreAccess access;

  public Stores(StoreAccess access) {
    this.access = access;
  }

  public List<Row> list() {
    return access.registeredStores().stream()
        .map(
            registered ->
                new Row(
                    registered.id(),
                    registered.name(),
                    registered.store().root().toString(),
                    registered.role(),
                    registered.pullOnly() ? "pull-only" : "managed-git",
                    registered.remote(),
                    registered.store().has(""),
                    registered.projectFolders().stream().map(ProjectFolder::name).toList(),
                    new Sync(access)
                        .last(registered)
                        .filter(last -> last.error() == null)
                        .map(Sync.Outcome::at)
                        .orElse(null)))
        .toList();
  }

  public Sync.Report add(Add request) {
    String name = request.name();
    if (!ProjectFolder.isName(name)
        || access.registeredStores().stream()
            .anyMatch(registered -> registered.name().equalsIgnoreCase(name))) {
      throw new UsageException(
          "'%s' cannot name a new store; use an unused name of letters, digits, '-' and '_'"
              .formatted(Texts.cut(name, 60)));
    }
    Environment environment = access.caller().environment();
    Path root = access.store().root();
    Path folder =
        request.path() != null
            ? environment.resolve(request.path())
            : root.resolveSibling(root.getFileName() + "-" + name);
    if (folder.startsWith(root) || (request.remote() == null && !Files.isDirectory(folder))) {
      throw new UsageException(
          "give the store's remote, or the path of an existing folder outside " + root);
    }
    String portable =
        request.path() == null
            ? "../" + folder.getFileName()
            : folder.startsWith(environment.userHome())
                ? "~/" + FolderNames.relative(environment.userHome(), folder)
                : folder.toString();
    String remote = request.remote() == null ? null : Sync.absolute(access, request.remote());
    Registered entry =
        new Registered(
            EntryKeys.of(name),
            name,
            portable,
            request.readOnly() ? RegisteredStore.Role.READONLY : RegisteredStore.Role.TEAM,
            request.readOnly() ? "pull-only" : "managed-git",
            // The file is synced, so a password in the address stays in this clone's own settings.
            remote == null ? null : Sync.withoutPassword(remote),
            request.projects().isEmpty() ? null : request.projects());
    save(
        "add_store",
        Stream.concat(
                StoresFile.entriesOf(access.store()).stream(),
                Stream.of(JsonAndYaml.JSON.<JsonNode>valueToTree(entry)))
            .toList());
    Sync.Report report = new Sync(access).sync(new Sync.Request(null, name, remote, false));
    // Its name must stay free for the corrected command.
    if (remote != null && report.error().isPresent()) {
      remove(name);
    }
    return report;
  }

  /** Its folder stays, and is returned. */
  public Path remove(String name) {
    RegisteredStore registered = named(name);
    List<JsonNode> entries = StoresFile.entriesOf(access.store());
    List<JsonNode> kept =
        entries.stream()
            .filter(entry -> !entry.path("name").asString("").equals(registered.name()))
            .toList();
    if (registered.role() == RegisteredStore.Role.PRIMARY || kept.size() == entries.size()) {
      throw new UsageException(
          "%s is not a team or read-only store that %s names"
              .formatted(registered.name(), StoresFile.FILE));
    }
    save("remove_store", kept);
    return registered.store().root();
  }

  RegisteredStore named(String name) {
    return access.registeredStores().stream()
        .filter(registered -> registered.name().equalsIgnoreCase(name.strip()))
        .findFirst()
        .orElseThrow(
            () -> KnowledgeException.notFound("store", name, "`recollect store list` lists them"));
  }

  private void save(String action, List<JsonNode> entries) {
    access.write(
        access.global(),
        action,
        writer -> {
          boolean bareList = access.store().data(StoresFile.FILE).isArray();
          writer.editShared(
              StoresFile.FILE,
              file ->
                  JsonAndYaml.withYamlKey(
                      (bareList ? MarkdownLines.EMPTY : file).orNew("version: 1"),
                      "stores",
                      entries));
          return entries;
        });
  }
}
