package dev.recollect.knowledge.store;

import static java.util.Objects.requireNonNull;

import dev.recollect.knowledge.format.Keys;
import dev.recollect.knowledge.format.Markdown;
import dev.recollect.knowledge.format.Structured;
import dev.recollect.model.Project;
import dev.recollect.model.RecollectException;
import dev.recollect.model.UsageException;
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
public final class Pen {
  /** A finding, task or truth; five times what phren takes. */
  public static final int LONGEST_LINE = 10_000;

  /** A note or a skill. */
  public static final int LONGEST_BODY = 200_000;

  static final List<String> IGNORED =
      List.of(".runtime/", ".sessions/", ".env", ".machine-id", "*.lock", "*.tmp*", "*.bak");

  private final View view;
  private final Shelf shelf;
  private final @Nullable Project repository;
  private final Set<String> subjects = new LinkedHashSet<>();
  private boolean written;

  Pen(View view, Shelf shelf, @Nullable Project repository) {
    this.view = view;
    this.shelf = shelf;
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
    MaskedEdit edit = MaskedEdit.of(old, text, view.memory().home().masker());
    if (edit.maskedAny()) {
      view.caller()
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
    return Keys.of(
        view.caller().key().isEmpty() ? UUID.randomUUID().toString() : view.caller().key(), text);
  }

  /** Changes a file of the project. The function sees it as it is under the lock. */
  public void edit(String file, UnaryOperator<Markdown> change) {
    String path = shelf.path(file);
    if (shelf.exists() || change.apply(Markdown.EMPTY).size() > 0) {
      boolean byNameAlone = !shelf.exists() && repository == null && !shelf.isGlobal();
      boolean mayBeMistyped =
          byNameAlone && view.everyShelf().stream().anyMatch(other -> !other.isGlobal());
      createProject();
      if (mayBeMistyped) {
        view.caller()
            .feedback()
            .notice(
                "there was no project '%s', so it was made; `recollect store projects` lists the others"
                    .formatted(shelf.name()));
      }
      written |= shelf.store().edit(path, change);
    }
  }

  /** Changes a file outside the project, such as a profile. */
  public void editShared(String path, UnaryOperator<Markdown> change) {
    createStore();
    written |= shelf.store().edit(path, change);
  }

  /** Changes a JSON object, by its path from the store's root, and keeps its other fields. */
  public void update(String path, Consumer<ObjectNode> change) {
    editShared(path, file -> updated(shelf.store().resolve(path), file, change));
  }

  /** Renames a file or folder, by paths from the store's root. */
  public void move(String from, String to) {
    Store store = shelf.store();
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
    Store store = shelf.store();
    if (!store.has(Store.ROOT_FILE) && store.names("", true).stream().noneMatch(Shelf::isName)) {
      store.edit(
          Store.ROOT_FILE,
          _ -> Markdown.of("version: 1\ninstallMode: shared\nsyncMode: managed-git\n"));
      try {
        keepInGit();
      } catch (RecollectException e) {
        view.caller()
            .feedback()
            .notice("the knowledge store has no history yet: " + e.getMessage());
      }
    }
  }

  /** Makes the store a repository that ignores what must stay on this machine. */
  private void keepInGit() {
    Store store = shelf.store();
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
      store.startHistory(view.caller().environment());
    }
  }

  public void createProject() {
    if (shelf.exists()) {
      return;
    }
    // A new folder of that name would stand in the way of the archived one.
    if (view.mounts().stream()
        .flatMap(mount -> mount.store().names("", true).stream())
        .anyMatch((shelf.name() + Shelf.ARCHIVED)::equalsIgnoreCase)) {
      throw new Refusal(
          Refusal.Code.CONFLICT,
          "the project %1$s is archived; `recollect projects unarchive %1$s` or manage_project brings it back"
              .formatted(shelf.name()));
    }
    Optional<Profile> profile =
        shelf.isGlobal() || !shelf.store().equals(view.store()) ? Optional.empty() : view.profile();
    createStore();
    if (!shelf.isGlobal()) {
      editShared(shelf.path(Shelf.CONFIG), file -> file.orNew("ownership: detached"));
    }
    if (repository != null) {
      link(repository);
    }
    profile.ifPresent(this::addTo);
  }

  /** Records which repository the project is about. */
  public void link(Project project) {
    editShared(shelf.path(Shelf.CONFIG), file -> Links.record(file, shelf.config(), project));
  }

  /** Likewise, for one folder from the repository's root; empty for all of it. */
  public void link(Project project, String subfolder) {
    if (!subfolder.isEmpty()) {
      editShared(
          shelf.path(Shelf.CONFIG),
          file -> Structured.withYamlKey(file, Links.SUBFOLDER, subfolder));
    }
    link(project);
  }

  public void addTo(Profile profile) {
    if (!profile.projects().contains(shelf.name())) {
      written |=
          view.store()
              .edit(
                  Profile.pathOf(profile.name()),
                  file ->
                      Structured.withYamlItem(file, "projects", profile.projects(), shelf.name()));
    }
  }

  boolean hasWritten() {
    return written;
  }

  String summary() {
    return subjects.isEmpty() ? "" : "subject=" + String.join(",", subjects);
  }

  static Markdown updated(Path path, Markdown file, Consumer<ObjectNode> change) {
    ObjectNode json =
        Structured.parse(path.toString(), file.text()) instanceof ObjectNode present
            ? present
            : Structured.JSON.createObjectNode();
    change.accept(json);
    return file.splice(0, file.size(), Structured.indented(json).lines().toList());
  }
}
