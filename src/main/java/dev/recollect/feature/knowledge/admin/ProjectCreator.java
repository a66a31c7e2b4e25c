package dev.recollect.feature.knowledge.admin;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Project;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.component.git.Worktree;
import dev.recollect.component.project.FolderNames;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.Profile;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.ProjectLinks;
import dev.recollect.feature.knowledge.store.Store;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.operation.CommandLineField.Positional;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a knowledge project for a folder. It writes nothing into that folder, and replaces no file
 * that the project has.
 */
public final class ProjectCreator {
  private static final List<String> OWNERSHIPS =
      List.of("detached", "phren-managed", "repo-managed");
  private static final Map<String, String> STACKS =
      new TreeMap<>(
          Map.of(
              "pom.xml",
              "Maven",
              "build.gradle",
              "Gradle",
              "build.gradle.kts",
              "Gradle",
              "package.json",
              "Node.js",
              "tsconfig.json",
              "TypeScript",
              "pyproject.toml",
              "Python",
              "Cargo.toml",
              "Rust",
              "go.mod",
              "Go",
              "Gemfile",
              "Ruby",
              "Dockerfile",
              "Docker"));

  public record Request(
      @Help("The project's folder") @Positional("PATH") @Default(".") String path,
      @Help("Default: this machine's") @Nullable String profile,
      @Help("detached (default), phren-managed or repo-managed") @Nullable String ownership,
      @Help("A team store's name; default: your own") @Nullable String store)
      implements KnowledgeOperation.Change<Added> {
    @Override
    public Added run(StoreAccess access) {
      return add(access, this);
    }
  }

  public record Added(
      String project,
      String path,
      @Nullable String profile,
      String ownership,
      Map<String, String> files) {}

  private ProjectCreator() {}

  public static Added add(StoreAccess access, Request request) {
    Path folder =
        Path.of(
            FolderNames.real(
                FolderNames.of(access.caller().environment().resolve(request.path()))));
    if (!Files.isDirectory(folder)) {
      throw KnowledgeException.notFound(
          "folder", folder.toString(), "give the path of the project's code");
    }
    if (request.ownership() != null && !OWNERSHIPS.contains(request.ownership())) {
      throw new UsageException(
          "unknown ownership '%s'; use one of: %s"
              .formatted(Texts.cut(request.ownership(), 40), String.join(", ", OWNERSHIPS)));
    }
    access.requireWritable();
    Optional<Profile> profile =
        Optional.ofNullable(request.profile())
            .map(name -> Profile.named(access.store(), name))
            .or(access::profile);
    Worktree tree = Worktree.containing(folder).orElse(null);
    Project repository = tree == null ? null : access.storage().projects().identify(tree);
    String subfolder = tree == null ? "" : FolderNames.relative(tree.root(), folder);
    ProjectFolder own =
        repository == null
            ? projectFolderNamedAfter(access, folder)
            : subfolder.isEmpty()
                ? access
                    .projectFolderOf(repository)
                    .orElseGet(() -> access.newProjectFolder(repository))
                : access.partsOf(repository).stream()
                    .filter(part -> ProjectLinks.isFor(part, subfolder))
                    .findFirst()
                    .orElseGet(() -> projectFolderNamedAfter(access, folder));
    ProjectFolder projectFolder =
        request.store() == null ? own : inStore(access, own, request.store());
    Store source = Store.outside(folder);
    return access.write(
        projectFolder,
        "add_project",
        writer -> {
          writer.createProject();
          writer.edit(
              ProjectFolder.CONFIG,
              file ->
                  JsonAndYaml.withYamlKey(
                      request.ownership() == null
                          ? file
                          : JsonAndYaml.withYamlKey(file, "ownership", request.ownership()),
                      "sourcePath",
                      FolderNames.of(folder)));
          if (repository != null) {
            writer.link(repository, subfolder);
          }
          String ownership =
              projectFolder.config().path("ownership").asString(OWNERSHIPS.getFirst());
          Map<String, String> files = new LinkedHashMap<>();
          BiFunction<String, String, String> create =
              (file, text) -> {
                writer.edit(
                    file,
                    present -> present.isBlank() ? MarkdownLines.of(writer.mask(text)) : present);
                return projectFolder.store().resolve(projectFolder.path(file)).toString();
              };
          files.put(
              "claude",
              ownership.equals("repo-managed")
                  ? folder.resolve("CLAUDE.md").toString()
                  : create.apply(
                      "CLAUDE.md",
                      textOf(source, "CLAUDE.md").orElse("# " + projectFolder.name() + "\n")));
          files.put("summary", create.apply("summary.md", summaryOf(projectFolder, source)));
          files.put(
              "findings",
              create.apply(ProjectFolder.FINDINGS, "# " + projectFolder.name() + " Findings\n"));
          files.put(
              "task",
              create.apply(
                  ProjectFolder.TASKS,
                  "# " + projectFolder.name() + " tasks\n\n## Active\n\n## Queue\n\n## Done\n"));
          profile.map(one -> Profile.named(access.store(), one.name())).ifPresent(writer::addTo);
          return new Added(
              projectFolder.name(),
              folder.toString(),
              profile.map(Profile::name).orElse(null),
              ownership,
              files);
        });
  }

  /** What was written for oneself is not sent to a team unasked. */
  private static ProjectFolder inStore(StoreAccess access, ProjectFolder own, String store) {
    ProjectFolder projectFolder =
        new ProjectFolder(new Stores(access).named(store).store(), own.name());
    if (own.exists() && !own.equals(projectFolder)) {
      throw new KnowledgeException(
          KnowledgeException.Code.CONFLICT,
          "the project %s is in another store, which would go on taking its writes; to share it, move %s to %s"
              .formatted(
                  own.name(),
                  own.store().resolve(own.name()),
                  projectFolder.store().resolve(own.name())));
    }
    return projectFolder;
  }

  /** Two unrelated folders of one name are two projects. */
  private static ProjectFolder projectFolderNamedAfter(StoreAccess access, Path folder) {
    String plain = ProjectFolder.nameFor(String.valueOf(folder.getFileName()));
    return IntStream.iterate(1, n -> n + 1)
        .mapToObj(n -> n == 1 ? plain : plain + "-" + n)
        .map(name -> access.find(name).orElseGet(() -> new ProjectFolder(access.store(), name)))
        .filter(
            projectFolder ->
                !projectFolder.config().has("rootCommit")
                    && JsonAndYaml.text(projectFolder.config().path("sourcePath"))
                        .map(FolderNames::real)
                        .filter(
                            other ->
                                !other.equals(FolderNames.of(folder))
                                    && FolderNames.existing(other).isPresent())
                        .isEmpty())
        .findFirst()
        .orElseThrow();
  }

  private static String summaryOf(ProjectFolder projectFolder, Store source) {
    Optional<String> what =
        textOf(source, "README.md").stream()
            .flatMap(text -> Stream.of(text.split("\n\\s*\n", -1)))
            .map(Texts::oneLine)
            .filter(
                paragraph -> !paragraph.isEmpty() && Character.isLetter(paragraph.codePointAt(0)))
            .findFirst();
    List<String> names = source.names("", false);
    String stack =
        STACKS.entrySet().stream()
            .filter(entry -> names.contains(entry.getKey()))
            .map(Map.Entry::getValue)
            .distinct()
            .collect(Collectors.joining(", "));
    return "# "
        + projectFolder.name()
        + "\n\n"
        + what.map(text -> "**What:** " + Texts.cut(text, 400) + "\n").orElse("")
        + (stack.isEmpty() ? "" : "**Stack:** " + stack + "\n");
  }

  private static Optional<String> textOf(Store source, String name) {
    return source.names("", false).stream()
        .filter(name::equalsIgnoreCase)
        .findFirst()
        .map(file -> source.read(file).text());
  }
}
