package dev.recollect.knowledge.admin;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.knowledge.format.Markdown;
import dev.recollect.knowledge.format.Structured;
import dev.recollect.knowledge.skills.Approvals;
import dev.recollect.knowledge.store.Delivery;
import dev.recollect.knowledge.store.Pen;
import dev.recollect.knowledge.store.Refusal;
import dev.recollect.knowledge.store.Roles;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.Store;
import dev.recollect.knowledge.store.Trash;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.Choices;
import dev.recollect.model.Help;
import dev.recollect.model.RecollectException;
import dev.recollect.model.Texts;
import dev.recollect.model.UsageException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Exports, imports and archives whole projects. */
public final class Shelving {

  public record Export(String project) {}

  public record Import(
      @Help("What export_project returned, as JSON text") String data,
      @Help("Import under this name") @Nullable String project,
      @Help("Replace the files of an existing project; its other files stay")
          @Nullable Boolean overwrite) {}

  /** {@code backup} is the folder with the files that were replaced. */
  public record Imported(
      String project, List<String> files, boolean overwrite, @Nullable String backup) {}

  public enum Action {
    ARCHIVE,
    UNARCHIVE
  }

  public record Manage(String project, Action action) {}

  public record Moved(String project, @Nullable String archivePath, @Nullable String path) {}

  private final View view;

  public Shelving(View view) {
    this.view = view;
  }

  /** Makes a project that has no folder of code, or the one of a repository of that name. */
  public Shelf create(String name) {
    Shelf shelf = view.shelfFor(name);
    if (shelf.exists()) {
      throw new UsageException("there is a project %s already".formatted(shelf.name()));
    }
    return view.write(
        shelf,
        "add_project",
        pen -> {
          pen.createProject();
          return shelf;
        });
  }

  public Bundle export(Export request) {
    Shelf shelf = view.shelf(request.project());
    return shelf.store().exclusively(() -> Bundle.of(shelf, view.now()));
  }

  public Imported importProject(Import request) {
    Bundle bundle = Bundle.parse(request.data());
    Shelf shelf = view.shelfFor(requireNonNullElse(request.project(), bundle.project()));
    Store store = shelf.store();
    boolean overwrite =
        Boolean.TRUE.equals(request.overwrite()) || Boolean.TRUE.equals(bundle.overwrite());
    return view.write(
        shelf,
        "import_project",
        pen -> {
          boolean existed = shelf.exists();
          if (existed && !overwrite) {
            throw new UsageException(
                "the project %s exists; import under another name, or set overwrite"
                    .formatted(shelf.name()));
          }
          // Everything is checked before anything is written.
          Map<String, Bundle.Content> contents = bundle.contents(shelf, view.today());
          Map<String, Markdown> changed = new TreeMap<>();
          contents.forEach(
              (path, content) -> changed.put(path, decoded(pen, store, path, content)));
          changed
              .entrySet()
              .removeIf(file -> Arrays.equals(file.getValue().bytes(), store.bytes(file.getKey())));
          Markdown config = changed.get(shelf.path(Shelf.CONFIG));
          if (config != null
              && !Structured.parse(Shelf.CONFIG, config.text())
                  .path("access")
                  .equals(shelf.config().path("access"))) {
            view.permit(shelf, Roles.Role.ADMIN, "importing access lists");
          }
          new Approvals(view).expect(store, List.copyOf(changed.keySet()));
          Instant now = view.now();
          List<String> replaced = changed.keySet().stream().filter(store::has).toList();
          replaced.forEach(
              path -> pen.editShared(Trash.placeFor(path, now), _ -> store.read(path)));
          pen.createProject();
          changed.forEach((path, file) -> pen.editShared(path, _ -> file));
          contents.forEach(
              (path, content) -> {
                if (Boolean.TRUE.equals(content.executable())) {
                  store.resolve(path).toFile().setExecutable(true);
                }
              });
          return new Imported(
              shelf.name(),
              contents.keySet().stream()
                  .map(path -> path.replaceFirst("^" + Pattern.quote(shelf.name()) + "/", ""))
                  .toList(),
              existed,
              replaced.isEmpty() ? null : store.resolve(Trash.placeFor("", now)).toString());
        });
  }

  public Moved manage(Manage request) {
    boolean archive = request.action() == Action.ARCHIVE;
    Shelf shelf = archive ? view.shelf(request.project()) : archived(request.project().strip());
    if (shelf.isGlobal()) {
      throw new UsageException("the global project cannot be archived");
    }
    String to = shelf.name() + (archive ? Shelf.ARCHIVED : "");
    return view.write(
        shelf,
        Choices.label(request.action()) + "_project",
        pen -> {
          if (shelf.store().has(to)) {
            throw new RecollectException(
                "%s exists already; rename one of the two folders"
                    .formatted(shelf.store().resolve(to)));
          }
          pen.move(shelf.name() + (archive ? "" : Shelf.ARCHIVED), to);
          String path = shelf.store().resolve(to).toString();
          if (!archive && shelf.store().equals(view.store())) {
            view.profile().ifPresent(pen::addTo);
          }
          return new Moved(shelf.name(), archive ? path : null, archive ? null : path);
        });
  }

  private Shelf archived(String name) {
    return view.mounts().stream()
        .flatMap(
            mount ->
                mount.store().names("", true).stream()
                    .filter((name + Shelf.ARCHIVED)::equalsIgnoreCase)
                    .map(folder -> new Shelf(mount.store(), folder.substring(0, name.length()))))
        .findFirst()
        .orElseThrow(
            () ->
                Refusal.notFound(
                    "archived project",
                    name,
                    "its folder would be named " + Texts.cut(name, 80) + Shelf.ARCHIVED));
  }

  private static Markdown decoded(Pen pen, Store store, String path, Bundle.Content content) {
    if (Delivery.isLocal(path)) {
      throw new UsageException(
          "'%s' is not a path inside the project".formatted(Texts.cut(path, 100)));
    }
    try {
      return content.base64() != null
          ? Markdown.of(Base64.getMimeDecoder().decode(content.base64()))
          : Markdown.of(
              pen.maskOver(store.read(path).text(), requireNonNullElse(content.text(), "")));
    } catch (IllegalArgumentException _) {
      throw new UsageException(
          "the export of %s is damaged; make it again".formatted(Texts.cut(path, 100)));
    }
  }
}
