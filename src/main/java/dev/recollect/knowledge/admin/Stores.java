package dev.recollect.knowledge.admin;

import dev.recollect.config.Environment;
import dev.recollect.knowledge.format.Keys;
import dev.recollect.knowledge.format.Markdown;
import dev.recollect.knowledge.format.Structured;
import dev.recollect.knowledge.store.Mount;
import dev.recollect.knowledge.store.Mounts;
import dev.recollect.knowledge.store.Refusal;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.knowledge.sync.Sync;
import dev.recollect.model.Texts;
import dev.recollect.model.UsageException;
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
      String name,
      @Nullable String path,
      @Nullable String remote,
      boolean readOnly,
      List<String> projects) {}

  public record Row(
      String id,
      String name,
      String path,
      Mount.Role role,
      String sync,
      @Nullable String remote,
      boolean exists,
      List<String> projects,
      @Nullable Instant lastSync) {}

  private record Registered(
      String id,
      String name,
      String path,
      Mount.Role role,
      String sync,
      @Nullable String remote,
      @Nullable List<String> projects) {}

  private final View view;

  public Stores(View view) {
    this.view = view;
  }

  public List<Row> list() {
    return view.mounts().stream()
        .map(
            mount ->
                new Row(
                    mount.id(),
                    mount.name(),
                    mount.store().root().toString(),
                    mount.role(),
                    mount.pullOnly() ? "pull-only" : "managed-git",
                    mount.remote(),
                    mount.store().has(""),
                    mount.shelves().stream().map(Shelf::name).toList(),
                    new Sync(view)
                        .last(mount)
                        .filter(last -> last.error() == null)
                        .map(Sync.Outcome::at)
                        .orElse(null)))
        .toList();
  }

  public Sync.Report add(Add request) {
    String name = request.name();
    if (!Shelf.isName(name)
        || view.mounts().stream().anyMatch(mount -> mount.name().equalsIgnoreCase(name))) {
      throw new UsageException(
          "'%s' cannot name a new store; use an unused name of letters, digits, '-' and '_'"
              .formatted(Texts.cut(name, 60)));
    }
    Environment environment = view.caller().environment();
    Path root = view.store().root();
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
                ? "~/" + environment.userHome().relativize(folder)
                : folder.toString();
    String remote = request.remote() == null ? null : Sync.absolute(view, request.remote());
    Registered entry =
        new Registered(
            Keys.of(name),
            name,
            portable,
            request.readOnly() ? Mount.Role.READONLY : Mount.Role.TEAM,
            request.readOnly() ? "pull-only" : "managed-git",
            // The file is synced, so a password in the address stays in this clone's own settings.
            remote == null ? null : Sync.withoutPassword(remote),
            request.projects().isEmpty() ? null : request.projects());
    save(
        "add_store",
        Stream.concat(
                Mounts.entriesOf(view.store()).stream(),
                Stream.of(Structured.JSON.<JsonNode>valueToTree(entry)))
            .toList());
    Sync.Report report = new Sync(view).sync(new Sync.Request(null, name, remote, false));
    // Its name must stay free for the corrected command.
    if (remote != null && report.error().isPresent()) {
      remove(name);
    }
    return report;
  }

  /** Its folder stays, and is returned. */
  public Path remove(String name) {
    Mount mount = named(name);
    List<JsonNode> entries = Mounts.entriesOf(view.store());
    List<JsonNode> kept =
        entries.stream()
            .filter(entry -> !entry.path("name").asString("").equals(mount.name()))
            .toList();
    if (mount.role() == Mount.Role.PRIMARY || kept.size() == entries.size()) {
      throw new UsageException(
          "%s is not a team or read-only store that %s names".formatted(mount.name(), Mounts.FILE));
    }
    save("remove_store", kept);
    return mount.store().root();
  }

  Mount named(String name) {
    return view.mounts().stream()
        .filter(mount -> mount.name().equalsIgnoreCase(name.strip()))
        .findFirst()
        .orElseThrow(() -> Refusal.notFound("store", name, "`recollect store list` lists them"));
  }

  private void save(String action, List<JsonNode> entries) {
    view.write(
        view.global(),
        action,
        pen -> {
          boolean bareList = view.store().data(Mounts.FILE).isArray();
          pen.editShared(
              Mounts.FILE,
              file ->
                  Structured.withYamlKey(
                      (bareList ? Markdown.EMPTY : file).orNew("version: 1"), "stores", entries));
          return entries;
        });
  }
}
