package dev.recollect.knowledge.store;

import dev.recollect.knowledge.format.Entry;
import dev.recollect.knowledge.format.Marked;
import dev.recollect.knowledge.rules.Tags;
import dev.recollect.model.ItemId;
import dev.recollect.model.Note;
import dev.recollect.model.Texts;
import dev.recollect.model.UsageException;
import dev.recollect.privacy.Masker;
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
public record Ref(@Nullable String project, String selector, @Nullable String version) {
  private static final Pattern ID =
      Pattern.compile("(?i)(?:[fbn]id:|fb:)?(?:[a-z0-9]{8}|n[0-9a-f]{6,16})");

  public static Ref of(@Nullable String project, String selector) {
    return new Ref(project, selector, null);
  }

  public Ref expecting(@Nullable String seen) {
    return new Ref(project, selector, seen);
  }

  /** The one entry that this names, among those that {@code reader} finds in a project. */
  public <E extends Entry> Placed<E> find(
      View view, Note.Kind kind, Function<Shelf, List<Placed<E>>> reader) {
    List<Shelf> near =
        project == null || project.isBlank()
            ? view.shelvesOrOwn(null)
            : List.of(view.shelf(project));
    List<Placed<E>> found = firstMatches(kind, near, reader);
    if (found.isEmpty() && looksLikeId()) {
      found =
          view.everyShelf().stream()
              .filter(shelf -> project == null || shelf.name().equalsIgnoreCase(project))
              .flatMap(shelf -> reader.apply(shelf).stream())
              .filter(one -> isIdOf(kind, one))
              .toList();
    }
    if (found.isEmpty()) {
      found =
          keyIn(selector)
              .map(key -> Ref.of(project, key).firstMatches(kind, near, reader))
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

  private <E extends Entry> List<Placed<E>> firstMatches(
      Note.Kind kind, List<Shelf> shelves, Function<Shelf, List<Placed<E>>> reader) {
    return shelves.stream()
        .map(shelf -> matches(kind, reader.apply(shelf)))
        .filter(some -> !some.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  public <E extends Entry> Placed<E> among(Note.Kind kind, List<Placed<E>> entries) {
    return only(kind, matches(kind, entries));
  }

  private <E extends Entry> Placed<E> only(Note.Kind kind, List<Placed<E>> found) {
    if (found.size() > 1) {
      throw new Refusal(
          Refusal.Code.AMBIGUOUS_MATCH,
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
                                          : one.shelf().idOf(kind, one.entry().key()),
                                      Texts.cut(Texts.oneLine(one.entry().text()), 50)))
                      .collect(Collectors.joining(", "))));
    }
    if (found.isEmpty()) {
      throw Refusal.notFound(
          kind.label(), selector, "list them, and give an id or a part of the text");
    }
    if (version != null && !version.equals(found.getFirst().version())) {
      throw Refusal.changedMeanwhile();
    }
    return found.getFirst();
  }

  private <E extends Entry> List<Placed<E>> matches(Note.Kind kind, List<Placed<E>> all) {
    if (selector.isBlank()) {
      throw new UsageException(
          "say which %s, by its id or a part of its text".formatted(kind.label()));
    }
    String wanted = plain(selector);
    // A selector may be copied from the file, comments and all.
    String bare = plain(new Marked(selector).visible().replaceFirst("^- (?:\\[[ xX]] )?", ""));
    List<Predicate<Placed<E>>> ways =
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
    List<Placed<E>> found =
        ways.stream()
            .map(way -> all.stream().filter(way).toList())
            .filter(some -> !some.isEmpty())
            .findFirst()
            .orElse(List.of());
    List<Placed<E>> live = found.stream().filter(one -> !one.entry().isHistory()).toList();
    return live.isEmpty() ? found : live;
  }

  /** Whether this is the entry's key as its file has it, or its id in hits or the start of that. */
  public boolean isIdOf(Note.Kind kind, Placed<?> one) {
    return isId(one.entry().key(), () -> one.shelf().idOf(kind, one.entry().key()));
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
