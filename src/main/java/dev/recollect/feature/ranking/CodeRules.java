package dev.recollect.feature.ranking;

import dev.recollect.base.util.Texts;
import dev.recollect.component.index.Field;
import dev.recollect.component.index.RankingFlag;
import dev.recollect.component.index.TextAnalyzer;
import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Ranks code: definitions above uses, the project's own source above tests, and one file not many
 * times. Each figure in a comment is the nDCG@10 that the labelled code set loses without that
 * signal.
 */
record CodeRules() implements SourceRules {
  /** Whoever types a name alone wants to see where it is defined (0.006). */
  private static final double DEFINES_THE_SYMBOL = 3;

  /** A name inside a question is only part of it (0.013). */
  private static final double DEFINES_A_NAME = 1.4;

  /** A type and a function often differ in case alone (0.005). */
  private static final double SPELLED_JUST_SO = 1.2;

  /** "JSON array" means JsonArray.java, and "thread pool" threadpool.c (0.004). */
  private static final double FILE_NAME_OF_TWO_WORDS = 1.6;

  /** File names abbreviate: "implementations" are in impls.rs (0.003). */
  private static final double FILE_NAME_ABBREVIATES = 1.3;

  /** The file that a subject belongs to mentions it in many places (0.034). */
  private static final double OTHER_MATCHES_IN_FILE = 0.4;

  /** The words of a question are often spread over a file (0.005). */
  private static final double WORDS_ELSEWHERE_IN_FILE = 0.3;

  /** Five hits should name more than one file (0.001; 0.003 on whole repositories). */
  private static final double EACH_FURTHER_CHUNK = 0.5;

  /** A longer query is pasted text, whose neighbouring words are no guess at a name. */
  private static final int MOST_WORDS_FOR_GUESSES = 24;

  /** How far a kind of file is demoted, unless the query has one of these terms. */
  private record Demotion(RankingFlag trait, String name, double factor, Set<String> askedForBy) {
    Demotion(RankingFlag trait, String name, double factor, String words) {
      this(trait, name, factor, Set.copyOf(TextAnalyzer.terms(words)));
    }
  }

  private static final List<Demotion> DEMOTIONS =
      List.of(
          // Tests repeat the names and words of what they test (0.024).
          new Demotion(RankingFlag.TEST, "test file", 0.35, "test spec fixture mock"),
          // Examples use what the source defines (0.018 on three whole repositories).
          new Demotion(RankingFlag.EXAMPLE, "example", 0.5, "example sample demo benchmark"),
          // A built copy ties with its source (0.13 on a repository that was given one in dist/).
          new Demotion(RankingFlag.FOREIGN, "vendored or generated", 0.4, "vendored generated"),
          // Manuals are in the words of a question, and code is what was asked for (0.007).
          new Demotion(
              RankingFlag.PROSE, "documentation", 0.7, "docs documentation readme guide changelog"),
          // Of two versions of one thing, people mean the one that runs on their machine (0.009).
          new Demotion(
              RankingFlag.PORT,
              "for another system",
              File.separatorChar == '/' ? 0.6 : 1,
              "windows win win32 aix sunos solaris zos"),
          // A header names everything and implements nothing (0.002).
          new Demotion(RankingFlag.HEADER, "declarations", 0.8, "header declaration stub"));

  /** A reward for having any of some terms, which are not the query's own, in a field. */
  private record Signal(String name, double factor, Field field, List<String> terms) {}

  @Override
  public Map<Field, Double> fieldWeights() {
    return Map.of(Field.TITLE, 2.0, Field.BODY, 1.0, Field.DETAIL, 3.0, Field.PATH, 2.0);
  }

  @Override
  public Saturation saturation() {
    return new Saturation(1.5, 0.85);
  }

  @Override
  public double wordShare(Query query) {
    return query.isSymbol() ? 0.8 : 0.5;
  }

  @Override
  public List<String> extraTerms(Query query) {
    return signals(query).stream().flatMap(signal -> signal.terms().stream()).toList();
  }

  @Override
  public void adjust(Query query, Relevance relevance) {
    int next = query.terms().size();
    for (Signal signal : signals(query)) {
      int first = next;
      next += signal.terms().size();
      for (ScoredCandidate chunk : relevance.scored()) {
        if (chunk.hasAny(first, next, signal.field())) {
          chunk.multiply(signal.name(), signal.factor());
        }
      }
    }
    List<Demotion> demotions =
        DEMOTIONS.stream().filter(demotion -> !query.mentions(demotion.askedForBy())).toList();
    for (List<ScoredCandidate> chunks : relevance.byGroup()) {
      ScoredCandidate best = chunks.getFirst();
      best.add(
          "words elsewhere in the file",
          WORDS_ELSEWHERE_IN_FILE * relevance.ofWordsAnywhereIn(chunks));
      best.add(
          "other matches in the file",
          OTHER_MATCHES_IN_FILE
              * IntStream.range(1, chunks.size())
                  .mapToDouble(i -> chunks.get(i).score() / i)
                  .sum());
      SourceRules.thinOut(chunks, "further chunk of the file", EACH_FURTHER_CHUNK);
      demotions.stream()
          .filter(demotion -> best.candidate.is(demotion.trait()))
          .forEach(
              demotion ->
                  chunks.forEach(chunk -> chunk.multiply(demotion.name(), demotion.factor())));
    }
  }

  private static List<Signal> signals(Query query) {
    boolean guess = query.terms().size() <= MOST_WORDS_FOR_GUESSES;
    return List.of(
        new Signal(
            "definition",
            query.isSymbol() ? DEFINES_THE_SYMBOL : DEFINES_A_NAME,
            Field.TITLE,
            query.names().stream().map(TextAnalyzer::definitionOf).toList()),
        new Signal(
            "spelled just so",
            SPELLED_JUST_SO,
            Field.TITLE,
            query.names().stream().map(TextAnalyzer::exactDefinitionOf).toList()),
        new Signal(
            "file name",
            FILE_NAME_OF_TWO_WORDS,
            Field.DETAIL,
            guess ? beyond(query, joinedPairs(query)) : List.of()),
        new Signal(
            "abbreviated file name",
            FILE_NAME_ABBREVIATES,
            Field.DETAIL,
            guess ? beyond(query, abbreviations(query)) : List.of()));
  }

  private static Stream<String> joinedPairs(Query query) {
    List<String> words =
        List.of(
            query
                .text()
                .toLowerCase(Locale.ROOT)
                .split("[^\\p{L}\\p{N}]+", MOST_WORDS_FOR_GUESSES));
    return IntStream.range(1, words.size())
        .filter(
            i ->
                !TextAnalyzer.terms(words.get(i - 1)).isEmpty()
                    && !TextAnalyzer.terms(words.get(i)).isEmpty())
        .mapToObj(i -> TextAnalyzer.terms(words.get(i - 1) + words.get(i)))
        .flatMap(terms -> terms.stream().limit(1));
  }

  private static Stream<String> abbreviations(Query query) {
    return query.terms().stream()
        .flatMap(
            term ->
                IntStream.range(3, Math.min(term.length() - 1, 7))
                    .mapToObj(length -> term.substring(0, Texts.boundary(term, length))));
  }

  private static List<String> beyond(Query query, Stream<String> terms) {
    return terms.filter(term -> !query.terms().contains(term)).distinct().toList();
  }
}
