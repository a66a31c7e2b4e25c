package dev.recollect.feature.knowledge.store;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.component.privacy.Masker;
import dev.recollect.feature.knowledge.format.AnnotatedLine;
import dev.recollect.feature.knowledge.format.Entry;
import dev.recollect.feature.knowledge.rules.Tags;
import dev.recollect.feature.operation.CommandLineField.NoOption;
import dev.recollect.feature.operation.CommandLineField.Positional;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Names one finding, task, truth, note or item to review.
 *
 * @param project null for the caller's, or for any if the selector is an id
 * @param selector an id, a position such as {@code L3}, the whole text, or a part that only one
 *     entry has
 * @param version from a row that was read earlier; the change is refused if the entry is no longer
 *     that one
 */
public record EntryRef(
    @Nullable String project,
    @Positional("ID") @Help("Its id, or a part of its text") String selector,
    @NoOption @Nullable String version) {
  private static final Pattern ID =
      Pattern.compile("(?i)(?:[fbn]id:|fb:)?(?:[a-z0-9]{8}|n[0-9a-f]{6,16})");

  public static EntryRef of(@Nullable String project, String selector) {
    return new EntryRef(project, selector, null);
  }

  public EntryRef expecting(@Nullable String seen) {
    return new EntryRef(project, selector, seen);
  }

  /** The one entry that this names, among those that {@code reader} finds in a project. */
  public <E extends Entry> LocatedEntry<E> find(
      StoreAccess access, Note.Kind kind, Function<ProjectFolder, List<LocatedEntry<E>>> reader) {
    List<ProjectFolder> near =
        project == null || project.isBlank()
            ? access.projectFoldersOrOwn(null)
            : List.of(access.projectFolder(project));
    List<LocatedEntry<E>> found = firstMatches(kind, near, reader);
    if (found.isEmpty() && looksLikeId()) {
      found =
          access.everyProjectFolder().stream()
              .filter(
                  projectFolder ->
                      project == null || projectFolder.name().equalsIgnoreCase(project))
              .flatMap(projectFolder -> reader.apply(projectFolder).stream())
              .filter(one -> isIdOf(kind, one))
              .toList();
    }
    if (found.isEmpty()) {
      found =
          keyIn(selector)
              .map(key -> EntryRef.of(project, key).firstMatches(kind, near, reader))
              .orElse(List.of());
    }
    return only(kind, found);
  }

  /**
   * The key within a whole id. The rest depends on where the store is, so it differs in an id that
   * another machine printed.
   */
  public static Optional<String> keyIn(String id) {
    return Optional.of(id.strip().toLowerCase(Locale.ROOT))
        .filter(whole -> whole.matches("n[0-9a-f]{16}"))
        .map(whole -> whole.substring(1, 9));
  }

  private <E extends Entry> List<LocatedEntry<E>> firstMatches(
      Note.Kind kind,
      List<ProjectFolder> projectFolders,
      Function<ProjectFolder, List<LocatedEntry<E>>> reader) {
    return projectFolders.stream()
        .map(projectFolder -> matches(kind, reader.apply(projectFolder)))
        .filter(some -> !some.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  public <E extends Entry> LocatedEntry<E> among(Note.Kind kind, List<LocatedEntry<E>> entries) {
    return only(kind, matches(kind, entries));
  }

  private <E extends Entry> LocatedEntry<E> only(Note.Kind kind, List<LocatedEntry<E>> found) {
    if (found.size() > 1) {
      throw new KnowledgeException(
          KnowledgeException.Code.AMBIGUOUS_MATCH,
          "'%s' matches %s; name one by its id: %s"
              .formatted(
                  Texts.cut(Texts.oneLine(selector), 60),
                  Texts.count(found.size(), kind.label()),
                  found.stream()
                      .limit(4)
                      .map(
                          one ->
                              "%s (%s)"
                                  .formatted(
                                      kind == Note.Kind.REVIEW
                                          ? one.entry().key()
                                          : one.projectFolder().idOf(kind, one.entry().key()),
                                      Texts.cut(Texts.oneLine(one.entry().text()), 50)))
                      .collect(Collectors.joining(", "))));
    }
    if (found.isEmpty()) {
      throw KnowledgeException.notFound(
          kind.label(), selector, "list them, and give an id or a part of the text");
    }
    if (version != null && !version.equals(found.getFirst().version())) {
      throw KnowledgeException.changedMeanwhile();
    }
    return found.getFirst();
  }

  private <E extends Entry> List<LocatedEntry<E>> matches(
      Note.Kind kind, List<LocatedEntry<E>> all) {
    if (selector.isBlank()) {
      throw new UsageException(
          "say which %s, by its id or a part of its text".formatted(kind.label()));
    }
    String wanted = plain(selector);
    // A selector may be copied from the file, comments and all.
    String bare =
        plain(new AnnotatedLine(selector).visible().replaceFirst("^- (?:\\[[ xX]] )?", ""));
    List<Predicate<LocatedEntry<E>>> ways =
        List.of(
            one -> isIdOf(kind, one),
            one -> one.position().equalsIgnoreCase(wanted),
            one -> one.source().line(one.entry().start()).strip().equals(selector.strip()),
            one -> plain(one.entry().text()).equals(wanted),
            one -> plain(Tags.without(one.entry().text())).equals(wanted),
            one -> plain(one.entry().text()).contains(wanted),
            one -> !bare.isEmpty() && plain(one.entry().text()).contains(bare),
            // An agent quotes the text as it was shown.
            one ->
                wanted.contains("«redacted:")
                    && plain(new Masker(false).mask(one.entry().text())).contains(wanted));
    List<LocatedEntry<E>> found =
        ways.stream()
            .map(way -> all.stream().filter(way).toList())
            .filter(some -> !some.isEmpty())
            .findFirst()
            .orElse(List.of());
    List<LocatedEntry<E>> live = found.stream().filter(one -> !one.entry().isHistory()).toList();
    return live.isEmpty() ? found : live;
  }

  /** Whether this is the entry's key as its file has it, or its id in hits or the start of that. */
  public boolean isIdOf(Note.Kind kind, LocatedEntry<?> one) {
    return isId(one.entry().key(), () -> one.projectFolder().idOf(kind, one.entry().key()));
  }

  public boolean isId(String key, Supplier<ItemId> id) {
    String given = selector.strip().toLowerCase(Locale.ROOT);
    given = given.substring(given.startsWith("fb:") ? 3 : given.startsWith("id:", 1) ? 4 : 0);
    return given.equals(key)
        || (given.startsWith("n") && looksLikeId() && id.get().toString().startsWith(given));
  }

  private boolean looksLikeId() {
    return ID.matcher(selector.strip()).matches();
  }

  private static String plain(String text) {
    return Texts.oneLine(text).toLowerCase(Locale.ROOT);
  }
}
