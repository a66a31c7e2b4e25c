package dev.recollect.feature.knowledge.rules;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Spelling;
import dev.recollect.base.util.Texts;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The bracketed word that says what sort of finding a text is. */
public final class Tags {
  private static final Pattern LEADING = Pattern.compile("\\[([A-Za-z][\\w-]{0,31})](?!\\()\\s*");

  private record Cue(String tag, Pattern words) {
    Cue(String tag, String words) {
      this(tag, Pattern.compile("\\b(?:" + words + ")", Pattern.CASE_INSENSITIVE));
    }
  }

  /** The first match wins. */
  private static final List<Cue> CUES =
      List.of(
          new Cue("decision", "we decided\\b|decision:|chose\\b.{1,120}\\bover\\b|went with\\b"),
          new Cue("tradeoff", "trade-?offs?\\b|at the (?:cost|expense) of\\b|in exchange for\\b"),
          new Cue(
              "architecture",
              "architecture:|architectural(?:ly)?\\b|is layered\\b|source of truth\\b"),
          new Cue("bug", "bug:|bug in\\b|found a bug\\b|broken\\b|crashes\\b|fails when\\b"),
          new Cue("workaround", "workaround\\b|work around\\b|temporary fix\\b|hack:"),
          new Cue(
              "pattern",
              "pattern:|always\\b.{1,120}\\bbefore\\b|never\\b.{1,120}\\bwithout\\b|best practice\\b"),
          new Cue("pitfall", "pitfall:|gotcha:|watch out\\b|careful with\\b|trap:"),
          new Cue("context", "currently\\b|as of\\b|right now\\b|at the moment\\b|observation:"));

  private Tags() {}

  /** In lower case; empty for a text with none. */
  public static String of(String text) {
    Matcher tag = LEADING.matcher(text);
    return tag.lookingAt() ? tag.group(1).toLowerCase(Locale.ROOT) : "";
  }

  public static String without(String text) {
    Matcher tag = LEADING.matcher(text);
    return tag.lookingAt() && isKnown(of(text)) ? text.substring(tag.end()) : text;
  }

  /**
   * The text under the wanted tag, else under its own, else under the one that its words suggest.
   */
  public static String apply(String text, @Nullable String wanted) {
    if (wanted != null && !wanted.isBlank()) {
      String tag = checked(wanted);
      return of(text).equals(tag) && !isKnown(tag) ? text : "[" + tag + "] " + without(text);
    }
    String own = of(text);
    if (!own.isEmpty()) {
      return isKnown(own) ? "[" + own + "] " + without(text) : text;
    }
    // A label that the writer put first outranks a cue further on.
    return Stream.concat(
            CUES.stream()
                .filter(
                    cue -> text.regionMatches(true, 0, cue.tag() + ":", 0, cue.tag().length() + 1)),
            CUES.stream().filter(cue -> cue.words().matcher(text).find()))
        .findFirst()
        .map(cue -> "[" + cue.tag() + "] " + text)
        .orElse(text);
  }

  /** A tag as someone typed it, with or without brackets. */
  public static String checked(String tag) {
    String word = tag.strip().replaceAll("^\\[|]$", "").toLowerCase(Locale.ROOT);
    if (!word.matches("[a-z][\\w-]{0,31}")) {
      throw new UsageException(
          "a tag is one word, such as decision or pitfall, not '%s'".formatted(Texts.cut(tag, 40)));
    }
    return word;
  }

  /** Says so if a tag is one slip away from a built-in one. */
  public static Optional<String> doubt(String tag) {
    return isKnown(tag)
        ? Optional.empty()
        : Spelling.nearest(tag, CUES.stream().map(Cue::tag).toList())
            .map(
                near ->
                    "'%s' is taken as a tag of your own; did you mean %s?".formatted(tag, near));
  }

  private static boolean isKnown(String tag) {
    return CUES.stream().anyMatch(cue -> cue.tag().equals(tag));
  }
}
