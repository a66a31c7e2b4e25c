package dev.recollect.feature.knowledge.admin;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.skill.Approvals;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.Roles;
import dev.recollect.feature.knowledge.store.Store;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.StoreWriter;
import dev.recollect.feature.knowledge.store.SyncWriter;
import dev.recollect.feature.knowledge.store.Trash;
import dev.recollect.feature.operation.CommandLineField.Input;
import dev.recollect.feature.operation.CommandLineField.Named;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.operation.RequestLimits;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Exports, imports and archives whole projects. */
public final class ProjectArchiver {

  public record Export(@Positional("PROJECT") @Help("A knowledge project") String project)
      implements KnowledgeOperation<ProjectExport> {
    @Override
    public ProjectExport run(StoreAccess access) {
      return new ProjectArchiver(access).export(this);
    }
  }

  public record Import(
      @Help("What export_project returned, as JSON text")
          @Positional(value = "FILE", from = Input.FILE)
          @RequestLimits.Longest(256_000_000)
          String data,
      @Help("Import under this name") @Named("--as") @Nullable String project,
      @Help("Replace the files of an existing project; its other files stay")
          @Nullable Boolean overwrite)
      implements KnowledgeOperation.Change<Imported> {
    @Override
    public Imported run(StoreAccess access) {
      return new ProjectArchiver(access).importProject(this);
    }
  }

  /** {@code backup} is the folder with the files that were replaced. */
  public record Imported(
      String project, List<String> files, boolean overwrite, @Nullable String backup) {}

  public enum Action {
    ARCHIVE,
    UNARCHIVE
  }

  public record Manage(String project, Action action) implements KnowledgeOperation.Change<Moved> {
    @Override
    public Moved run(StoreAccess access) {
      return new ProjectArchiver(access).manage(this);
    }
  }

  /** Returns the new project's name. */
  public record Create(String name) implements KnowledgeOperation.Change<String> {
    @Override
    public String run(StoreAccess access) {
      return new ProjectArchiver(access).create(name).name();
    }
  }

  public record Moved(String project, @Nullable String archivePath, @Nullable String path) {}

  private final StoreAccess access;

  public ProjectArchiver(StoreAccess access) {
    this.access = access;
  }

  /** Makes a project that has no folder of code, or the one of a repository of that name. */
  public ProjectFolder create(String name) {
    ProjectFolder projectFolder = access.projectFolderFor(name);
    if (projectFolder.exists()) {
      throw new UsageException("there is a project %s already".formatted(projectFolder.name()));
    }
    return access.write(
        projectFolder,
        "add_project",
        writer -> {
          writer.createProject();
          return projectFolder;
        });
  }

  public ProjectExport export(Export request) {
    ProjectFolder projectFolder = access.projectFolder(request.project());
    return projectFolder.store().exclusively(() -> ProjectExport.of(projectFolder, access.now()));
  }

  public Imported importProject(Import request) {
    ProjectExport bundle = ProjectExport.parse(request.data());
    ProjectFolder projectFolder =
        access.projectFolderFor(requireNonNullElse(request.project(), bundle.project()));
    Store store = projectFolder.store();
    boolean overwrite =
        Boolean.TRUE.equals(request.overwrite()) || Boolean.TRUE.equals(bundle.overwrite());
    return access.write(
        projectFolder,
        "import_project",
        writer -> {
          boolean existed = projectFolder.exists();
          if (existed && !overwrite) {
            throw new UsageException(
                "the project %s exists; import under another name, or set overwrite"
                    .formatted(projectFolder.name()));
          }
          // Everything is checked before anything is written.
          Map<String, ProjectExport.Content> contents =
              bundle.contents(projectFolder, access.today());
          Map<String, MarkdownLines> changed = new TreeMap<>();
          contents.forEach(
              (path, content) -> changed.put(path, decoded(writer, store, path, content)));
          changed
              .entrySet()
              .removeIf(file -> Arrays.equals(file.getValue().bytes(), store.bytes(file.getKey())));
          MarkdownLines config = changed.get(projectFolder.path(ProjectFolder.CONFIG));
          if (config != null
              && !JsonAndYaml.parse(ProjectFolder.CONFIG, config.text())
                  .path("access")
                  .equals(projectFolder.config().path("access"))) {
            access.permit(projectFolder, Roles.Role.ADMIN, "importing access lists");
          }
          new Approvals(access).expect(store, List.copyOf(changed.keySet()));
          Instant now = access.now();
          List<String> replaced = changed.keySet().stream().filter(store::has).toList();
          replaced.forEach(
              path -> writer.editShared(Trash.placeFor(path, now), _ -> store.read(path)));
          writer.createProject();
          changed.forEach((path, file) -> writer.editShared(path, _ -> file));
          contents.forEach(
              (path, content) -> {
                if (Boolean.TRUE.equals(content.executable())) {
                  store.resolve(path).toFile().setExecutable(true);
                }
              });
          return new Imported(
              projectFolder.name(),
              contents.keySet().stream()
                  .map(
                      path ->
                          path.replaceFirst("^" + Pattern.quote(projectFolder.name()) + "/", ""))
                  .toList(),
              existed,
              replaced.isEmpty() ? null : store.resolve(Trash.placeFor("", now)).toString());
        });
  }

  public Moved manage(Manage request) {
    boolean archive = request.action() == Action.ARCHIVE;
    ProjectFolder projectFolder =
        archive ? access.projectFolder(request.project()) : archived(request.project().strip());
    if (projectFolder.isGlobal()) {
      throw new UsageException("the global project cannot be archived");
    }
    String to = projectFolder.name() + (archive ? ProjectFolder.ARCHIVED : "");
    return access.write(
        projectFolder,
        Choices.label(request.action()) + "_project",
        writer -> {
          if (projectFolder.store().has(to)) {
            throw new RecollectException(
                "%s exists already; rename one of the two folders"
                    .formatted(projectFolder.store().resolve(to)));
          }
          writer.move(projectFolder.name() + (archive ? "" : ProjectFolder.ARCHIVED), to);
          String path = projectFolder.store().resolve(to).toString();
          if (!archive && projectFolder.store().equals(access.store())) {
            access.profile().ifPresent(writer::addTo);
          }
          return new Moved(projectFolder.name(), archive ? path : null, archive ? null : path);
        });
  }

  private ProjectFolder archived(String name) {
    return access.registeredStores().stream()
        .flatMap(
            registered ->
                registered.store().names("", true).stream()
                    .filter((name + ProjectFolder.ARCHIVED)::equalsIgnoreCase)
                    .map(
                        folder ->
                            new ProjectFolder(
                                registered.store(), folder.substring(0, name.length()))))
        .findFirst()
        .orElseThrow(
            () ->
                KnowledgeException.notFound(
                    "archived project",
                    name,
                    "its folder would be named " + Texts.cut(name, 80) + ProjectFolder.ARCHIVED));
  }

  private static MarkdownLines decoded(
      StoreWriter writer, Store store, String path, ProjectExport.Content content) {
    if (SyncWriter.isLocal(path)) {
      throw new UsageException(
          "'%s' is not a path inside the project".formatted(Texts.cut(path, 100)));
    }
    try {
      return content.base64() != null
          ? MarkdownLines.of(Base64.getMimeDecoder().decode(content.base64()))
          : MarkdownLines.of(
              writer.maskOver(store.read(path).text(), requireNonNullElse(content.text(), "")));
    } catch (IllegalArgumentException _) {
      throw new UsageException(
          "the export of %s is damaged; make it again".formatted(Texts.cut(path, 100)));
    }
  }
}
