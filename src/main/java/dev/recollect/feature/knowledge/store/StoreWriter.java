package dev.recollect.feature.knowledge.store;

import static java.util.Objects.requireNonNull;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Project;
import dev.recollect.feature.knowledge.format.EntryKeys;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Permission to change one store, for the length of one operation. The store and the project are
 * made when first written to.
 */
public final class StoreWriter {
  /** A finding, task or truth; five times what phren takes. */
  public static final int LONGEST_LINE = 10_000;

  /** A note or a skill. */
  public static final int LONGEST_BODY = 200_000;

  static final List<String> IGNORED =
      List.of(".runtime/", ".sessions/", ".env", ".machine-id", "*.lock", "*.tmp*", "*.bak");

  private final StoreAccess access;
  private final ProjectFolder projectFolder;
  private final @Nullable Project repository;
  private final Set<String> subjects = new LinkedHashSet<>();
  private boolean written;

  StoreWriter(StoreAccess access, ProjectFolder projectFolder, @Nullable Project repository) {
    this.access = access;
    this.projectFolder = projectFolder;
    this.repository = repository;
  }

  /** Text from a caller, as it may be stored: not blank, not too long, and without secrets. */
  public String text(String what, @Nullable String text, int longest) {
    return mask(checked(what, text, longest).strip());
  }

  /** Likewise, for a text that replaces another, whose secrets stay where they were left alone. */
  public String revised(String what, String old, @Nullable String text, int longest) {
    return maskOver(old, checked(what, text, longest).strip());
  }

  /** Likewise, for a note or a whole file, in which an indent has a meaning. */
  public String revisedBody(String what, String old, @Nullable String text) {
    return maskOver(old, checked(what, text, LONGEST_BODY));
  }

  public String mask(String text) {
    return maskOver("", text);
  }

  /** Masks the secrets that are new in a text, and restores those of the text that it replaces. */
  public String maskOver(String old, String text) {
    MaskedEdit edit = MaskedEdit.of(old, text, access.storage().home().masker());
    if (edit.maskedAny()) {
      access
          .caller()
          .feedback()
          .notice("something that looked like a secret was masked before it was saved");
    }
    return edit.text();
  }

  private static String checked(String what, @Nullable String text, int longest) {
    if (text == null || text.isBlank()) {
      throw new UsageException(what + " is empty; give its text");
    }
    if (text.length() > longest) {
      throw new UsageException(
          String.format(
              Locale.ROOT,
              "%s has %,d characters, and the limit is %,d; shorten or split it",
              what,
              text.length(),
              longest));
    }
    return text;
  }

  /** An id that is the same when the request is sent again, so that a retry adds nothing twice. */
  public String newKey(String text) {
    return EntryKeys.of(
        access.caller().key().isEmpty() ? UUID.randomUUID().toString() : access.caller().key(),
        text);
  }

  /** Changes a file of the project. The function sees it as it is under the lock. */
  public void edit(String file, UnaryOperator<MarkdownLines> change) {
    String path = projectFolder.path(file);
    if (projectFolder.exists() || change.apply(MarkdownLines.EMPTY).size() > 0) {
      boolean byNameAlone =
          !projectFolder.exists() && repository == null && !projectFolder.isGlobal();
      boolean mayBeMistyped =
          byNameAlone && access.everyProjectFolder().stream().anyMatch(other -> !other.isGlobal());
      createProject();
      if (mayBeMistyped) {
        access
            .caller()
            .feedback()
            .notice(
                "there was no project '%s', so it was made; `recollect store projects` lists the others"
                    .formatted(projectFolder.name()));
      }
      written |= projectFolder.store().edit(path, change);
    }
  }

  /** Changes a file outside the project, such as a profile. */
  public void editShared(String path, UnaryOperator<MarkdownLines> change) {
    createStore();
    written |= projectFolder.store().edit(path, change);
  }

  /** Changes a JSON object, by its path from the store's root, and keeps its other fields. */
  public void update(String path, Consumer<ObjectNode> change) {
    editShared(path, file -> updated(projectFolder.store().resolve(path), file, change));
  }

  /** Renames a file or folder, by paths from the store's root. */
  public void move(String from, String to) {
    Store store = projectFolder.store();
    try {
      Files.createDirectories(requireNonNull(store.resolve(to).getParent()));
      Files.move(store.resolve(from), store.resolve(to));
      written = true;
    } catch (IOException e) {
      throw store.failure("move", from, e);
    }
  }

  /**
   * Names what was changed in the audit log, which holds ids and never text. It also stands for a
   * change made by other means.
   */
  public void log(String subject) {
    subjects.add(subject);
    written = true;
  }

  public void createStore() {
    Store store = projectFolder.store();
    if (!store.has(Store.ROOT_FILE)
        && store.names("", true).stream().noneMatch(ProjectFolder::isName)) {
      store.edit(
          Store.ROOT_FILE,
          _ -> MarkdownLines.of("version: 1\ninstallMode: shared\nsyncMode: managed-git\n"));
      try {
        keepInGit();
      } catch (RecollectException e) {
        access
            .caller()
            .feedback()
            .notice("the knowledge store has no history yet: " + e.getMessage());
      }
    }
  }

  /** Makes the store a repository that ignores what must stay on this machine. */
  private void keepInGit() {
    Store store = projectFolder.store();
    store.edit(
        ".gitignore",
        file ->
            file.insert(
                file.size(),
                IGNORED.stream()
                    .filter(
                        pattern ->
                            file.find(0, line -> line.strip().equals(pattern)) == file.size())
                    .toList()));
    if (!store.has(".git")) {
      store.startHistory(access.caller().environment());
    }
  }

  public void createProject() {
    if (projectFolder.exists()) {
      return;
    }
    // A new folder of that name would stand in the way of the archived one.
    if (access.registeredStores().stream()
        .flatMap(registered -> registered.store().names("", true).stream())
        .anyMatch((projectFolder.name() + ProjectFolder.ARCHIVED)::equalsIgnoreCase)) {
      throw new KnowledgeException(
          KnowledgeException.Code.CONFLICT,
          "the project %1$s is archived; `recollect projects unarchive %1$s` or manage_project brings it back"
              .formatted(projectFolder.name()));
    }
    Optional<Profile> profile =
        projectFolder.isGlobal() || !projectFolder.store().equals(access.store())
            ? Optional.empty()
            : access.profile();
    createStore();
    if (!projectFolder.isGlobal()) {
      editShared(
          projectFolder.path(ProjectFolder.CONFIG), file -> file.orNew("ownership: detached"));
    }
    if (repository != null) {
      link(repository);
    }
    profile.ifPresent(this::addTo);
  }

  /** Records which repository the project is about. */
  public void link(Project project) {
    editShared(
        projectFolder.path(ProjectFolder.CONFIG),
        file -> ProjectLinks.record(file, projectFolder.config(), project));
  }

  /** Likewise, for one folder from the repository's root; empty for all of it. */
  public void link(Project project, String subfolder) {
    if (!subfolder.isEmpty()) {
      editShared(
          projectFolder.path(ProjectFolder.CONFIG),
          file -> JsonAndYaml.withYamlKey(file, ProjectLinks.SUBFOLDER, subfolder));
    }
    link(project);
  }

  public void addTo(Profile profile) {
    if (!profile.projects().contains(projectFolder.name())) {
      written |=
          access
              .store()
              .edit(
                  Profile.pathOf(profile.name()),
                  file ->
                      JsonAndYaml.withYamlItem(
                          file, "projects", profile.projects(), projectFolder.name()));
    }
  }

  boolean hasWritten() {
    return written;
  }

  String summary() {
    return subjects.isEmpty() ? "" : "subject=" + String.join(",", subjects);
  }

  static MarkdownLines updated(Path path, MarkdownLines file, Consumer<ObjectNode> change) {
    ObjectNode json =
        JsonAndYaml.parse(path.toString(), file.text()) instanceof ObjectNode present
            ? present
            : JsonAndYaml.JSON.createObjectNode();
    change.accept(json);
    return file.splice(0, file.size(), JsonAndYaml.indented(json).lines().toList());
  }
}
