package dev.recollect.knowledge.admin;

import dev.recollect.git.Worktree;
import dev.recollect.knowledge.format.Markdown;
import dev.recollect.knowledge.format.Structured;
import dev.recollect.knowledge.store.Links;
import dev.recollect.knowledge.store.Profile;
import dev.recollect.knowledge.store.Refusal;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.Store;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.Help;
import dev.recollect.model.Project;
import dev.recollect.model.Texts;
import dev.recollect.model.UsageException;
import dev.recollect.project.Folders;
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
public final class Enrolment {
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
      @Help("The project's folder") String path,
      @Help("Default: this machine's") @Nullable String profile,
      @Help("detached (default), phren-managed or repo-managed") @Nullable String ownership,
      @Help("A team store's name; default: your own") @Nullable String store) {}

  public record Added(
      String project,
      String path,
      @Nullable String profile,
      String ownership,
      Map<String, String> files) {}

  private Enrolment() {}

  public static Added add(View view, Request request) {
    Path folder =
        Path.of(Folders.real(Folders.of(view.caller().environment().resolve(request.path()))));
    if (!Files.isDirectory(folder)) {
      throw Refusal.notFound("folder", folder.toString(), "give the path of the project's code");
    }
    if (request.ownership() != null && !OWNERSHIPS.contains(request.ownership())) {
      throw new UsageException(
          "unknown ownership '%s'; use one of: %s"
              .formatted(Texts.cut(request.ownership(), 40), String.join(", ", OWNERSHIPS)));
    }
    view.requireWritable();
    Optional<Profile> profile =
        Optional.ofNullable(request.profile())
            .map(name -> Profile.named(view.store(), name))
            .or(view::profile);
    Worktree tree = Worktree.containing(folder).orElse(null);
    Project repository = tree == null ? null : view.memory().projects().identify(tree);
    String subfolder = tree == null ? "" : Folders.of(tree.root().relativize(folder));
    Shelf own =
        repository == null
            ? shelfNamedAfter(view, folder)
            : subfolder.isEmpty()
                ? view.shelfOf(repository).orElseGet(() -> view.newShelf(repository))
                : view.partsOf(repository).stream()
                    .filter(part -> Links.isFor(part, subfolder))
                    .findFirst()
                    .orElseGet(() -> shelfNamedAfter(view, folder));
    Shelf shelf = request.store() == null ? own : inStore(view, own, request.store());
    Store source = Store.outside(folder);
    return view.write(
        shelf,
        "add_project",
        pen -> {
          pen.createProject();
          pen.edit(
              Shelf.CONFIG,
              file ->
                  Structured.withYamlKey(
                      request.ownership() == null
                          ? file
                          : Structured.withYamlKey(file, "ownership", request.ownership()),
                      "sourcePath",
                      Folders.of(folder)));
          if (repository != null) {
            pen.link(repository, subfolder);
          }
          String ownership = shelf.config().path("ownership").asString(OWNERSHIPS.getFirst());
          Map<String, String> files = new LinkedHashMap<>();
          BiFunction<String, String, String> create =
              (file, text) -> {
                pen.edit(
                    file, present -> present.isBlank() ? Markdown.of(pen.mask(text)) : present);
                return shelf.store().resolve(shelf.path(file)).toString();
              };
          files.put(
              "claude",
              ownership.equals("repo-managed")
                  ? folder.resolve("CLAUDE.md").toString()
                  : create.apply(
                      "CLAUDE.md", textOf(source, "CLAUDE.md").orElse("# " + shelf.name() + "\n")));
          files.put("summary", create.apply("summary.md", summaryOf(shelf, source)));
          files.put("findings", create.apply(Shelf.FINDINGS, "# " + shelf.name() + " Findings\n"));
          files.put(
              "task",
              create.apply(
                  Shelf.TASKS,
                  "# " + shelf.name() + " tasks\n\n## Active\n\n## Queue\n\n## Done\n"));
          profile.map(one -> Profile.named(view.store(), one.name())).ifPresent(pen::addTo);
          return new Added(
              shelf.name(),
              folder.toString(),
              profile.map(Profile::name).orElse(null),
              ownership,
              files);
        });
  }

  /** What was written for oneself is not sent to a team unasked. */
  private static Shelf inStore(View view, Shelf own, String store) {
    Shelf shelf = new Shelf(new Stores(view).named(store).store(), own.name());
    if (own.exists() && !own.equals(shelf)) {
      throw new Refusal(
          Refusal.Code.CONFLICT,
          "the project %s is in another store, which would go on taking its writes; to share it, move %s to %s"
              .formatted(
                  own.name(), own.store().resolve(own.name()), shelf.store().resolve(own.name())));
    }
    return shelf;
  }

  /** Two unrelated folders of one name are two projects. */
  private static Shelf shelfNamedAfter(View view, Path folder) {
    String plain = Shelf.nameFor(String.valueOf(folder.getFileName()));
    return IntStream.iterate(1, n -> n + 1)
        .mapToObj(n -> n == 1 ? plain : plain + "-" + n)
        .map(name -> view.find(name).orElseGet(() -> new Shelf(view.store(), name)))
        .filter(
            shelf ->
                !shelf.config().has("rootCommit")
                    && Structured.text(shelf.config().path("sourcePath"))
                        .map(Folders::real)
                        .filter(
                            other ->
                                !other.equals(Folders.of(folder))
                                    && Folders.existing(other).isPresent())
                        .isEmpty())
        .findFirst()
        .orElseThrow();
  }

  private static String summaryOf(Shelf shelf, Store source) {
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
        + shelf.name()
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
