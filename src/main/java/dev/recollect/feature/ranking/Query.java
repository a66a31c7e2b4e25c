package dev.recollect.feature.ranking;

import dev.recollect.base.config.Environment;
import dev.recollect.base.util.Texts;
import dev.recollect.component.index.Index;
import dev.recollect.component.index.TextAnalyzer;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A query, analysed. No character has a special meaning that could make it invalid.
 *
 * @param repeats how often the query has each of its terms
 * @param names the words that could be the name of something defined in code
 * @param phrases the terms of each quoted phrase
 * @param isSymbol whether the whole query is one identifier
 * @param userOnly whether only what the user said counts
 */
public record Query(
    String text,
    List<String> terms,
    List<Integer> repeats,
    List<String> names,
    List<List<String>> phrases,
    boolean isSymbol,
    @Nullable QueryPeriod period,
    boolean userOnly) {
  /** A pasted log says what it is about well within this. */
  public static final int LONGEST = 20_000;

  /** A longer text was pasted, and its quotation marks and dates are a log's, not the asker's. */
  static final int LONGEST_TYPED = 300;

  private static final int MOST_TERMS = 128;
  private static final int MOST_NAMES = 8;
  private static final int SHORTEST_SLIP = 5;
  private static final int LONG_WORD = 8;
  private static final Pattern PLAIN_WORD =
      Pattern.compile("(?<![\\p{L}\\p{N}_`\"])\\p{Lu}?\\p{Ll}++(?![\\p{L}\\p{N}_`\"])");
  private static final Pattern QUOTED = Pattern.compile("[\"“`]([^\"“”`\\n]{3,200})[\"”`]");
  private static final Pattern IDENTIFIER = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$]*+");
  private static final Pattern QUALIFIED =
      Pattern.compile("[\\p{L}\\p{N}_$.:#>\\\\-]{1,200}+(\\(\\))?");
  private static final Pattern CODE_LIKE =
      Pattern.compile("\\p{Ll}\\p{Lu}|\\p{Lu}{2}\\p{Ll}{2}|\\w_\\w");

  public static Query of(String whole, Environment environment) {
    String text =
        whole.substring(0, Texts.boundary(whole, Math.min(whole.length(), LONGEST))).strip();
    List<String> words = IDENTIFIER.matcher(text).results().map(MatchResult::group).toList();
    boolean isSymbol = !words.isEmpty() && QUALIFIED.matcher(text).matches();
    List<String> names =
        isSymbol
            ? List.of(words.getLast())
            : words.stream()
                .distinct()
                .filter(word -> CODE_LIKE.matcher(word).find() || text.contains("." + word))
                .limit(MOST_NAMES)
                .toList();
    List<List<String>> phrases =
        QUOTED
            .matcher(text.length() > LONGEST_TYPED ? "" : text)
            .results()
            .map(match -> TextAnalyzer.terms(match.group(1)))
            .filter(phrase -> phrase.size() > 1)
            .limit(4)
            .toList();
    List<String> terms = TextAnalyzer.queryTerms(text).stream().limit(MOST_TERMS).toList();
    return new Query(
        text,
        terms,
        repeatsOf(terms, text),
        names,
        phrases,
        isSymbol,
        QueryPeriod.in(text, Clock.system(environment.zone())).orElse(null),
        false);
  }

  public Query ofUserOnly(boolean only) {
    return new Query(text, terms, repeats, names, phrases, isSymbol, period, only);
  }

  /**
   * Takes a typed word that is nowhere in the index for a slip, if a known one is spelled nearly
   * so.
   */
  public Query spelledAs(Index index) {
    if (text.length() > LONGEST_TYPED) {
      return this;
    }
    // A name from code that is not found is not there, however like another it is.
    Set<String> plain =
        PLAIN_WORD
            .matcher(text)
            .results()
            .flatMap(word -> TextAnalyzer.terms(word.group()).stream())
            .collect(Collectors.toSet());
    List<String> spelled = new ArrayList<>(terms);
    for (int i = 0; i < terms.size(); i++) {
      String term = terms.get(i);
      if (plain.contains(term) && term.length() >= SHORTEST_SLIP) {
        spelled.set(
            i,
            index
                .correction(term, term.length() < LONG_WORD ? 1 : 2)
                .filter(known -> !spelled.contains(known))
                .orElse(term));
      }
    }
    return new Query(
        text, List.copyOf(spelled), repeats, names, phrases, isSymbol, period, userOnly);
  }

  private static List<Integer> repeatsOf(List<String> terms, String text) {
    Map<String, Integer> counts = new HashMap<>();
    TextAnalyzer.scan(text, (term, _, _) -> counts.merge(term, 1, Integer::sum));
    return terms.stream().map(term -> counts.getOrDefault(term, 1)).toList();
  }

  boolean mentions(Set<String> anyOfTheseTerms) {
    return terms.stream().anyMatch(anyOfTheseTerms::contains);
  }
}
