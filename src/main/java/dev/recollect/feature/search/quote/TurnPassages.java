package dev.recollect.feature.search.quote;

import dev.recollect.base.model.Remark;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.component.index.TextAnalyzer;
import dev.recollect.feature.indexing.document.Passages;
import dev.recollect.feature.ranking.WeightedTerms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One turn, read passage by passage for a {@link WeightedTerms}. The weights are those of a
 * logistic model of which passage holds the answer; docs/benchmarks.md says how they were set, and
 * what each adds.
 */
public final class TurnPassages {
  /** The weight of the turn's own score, where the best turn's is 1. */
  public static final double TURN = 5.5;

  public static final double MEANING = 2.1;

  private static final double WORDS = 4.4;

  /** A heading or the sentence before often names the subject that a passage goes on about. */
  private static final double WORDS_NEARBY = 4;

  private static final double WORD_PAIRS = 2.2;

  /** Among many passages, one matches by chance. */
  private static final double LONG_TURN = -0.5;

  private static final double LENGTH = 1.3;
  private static final double USUAL_LENGTH = 245;
  private static final double OPENS_REMARK = 0.45;

  /** A remark this short, with more to follow, says what the agent is about to do. */
  private static final int LONGEST_NARRATION = 300;

  /** A command or its output is quoted only for a part of the query that the words lack. */
  private static final double LEAST_LEFT_TO_STEPS = 0.3;

  private static final int MOST_QUOTES = 7;
  private static final int MOST_ASKED = 2;
  private static final int LEAD = 180;
  private static final int STEP = 200;

  /** A pasted file is read at its ends, so that no one turn slows a search. */
  private static final int LONGEST_READ = 60_000;

  private enum Role {
    ASKED(Quote.Kind.ASKED, -1.2),
    NARRATION(Quote.Kind.ANSWERED, -0.5),
    STATEMENT(Quote.Kind.ANSWERED, 0),
    CONCLUSION(Quote.Kind.ANSWERED, 0.7),
    /** Reports are long, unchecked, and mention everything. */
    REPORT(Quote.Kind.REPORTED, -1.8);

    final Quote.Kind kind;
    final double prior;

    Role(Quote.Kind kind, double prior) {
      this.kind = kind;
      this.prior = prior;
    }
  }

  /** {@code matches} has how strongly the passage holds each term that it holds, from 0 to 1. */
  private record Passage(
      Role role, boolean opens, String text, Map<String, Double> matches, double pairs) {}

  /**
   * How a passage matches. The first three are shares of the focus, from 0 to 1.
   *
   * @param distance how much further it is in meaning than the turn's nearest part; 0 or less
   */
  private record Match(double words, double wordsNearby, double pairs, double distance) {
    double odds() {
      return WORDS * words + WORDS_NEARBY * wordsNearby + WORD_PAIRS * pairs + MEANING * distance;
    }
  }

  private final Turn turn;
  private final WeightedTerms focus;
  private final boolean userOnly;
  private final List<Passage> passages = new ArrayList<>();
  private final List<Match> matches = new ArrayList<>();

  /** {@code distances} has the texts that stand for the turn in vector space, with theirs. */
  public TurnPassages(
      Turn turn, WeightedTerms focus, Map<String, Double> distances, boolean userOnly) {
    this.turn = turn;
    this.focus = focus;
    this.userOnly = userOnly;
    add(Role.ASKED, turn.question());
    List<Remark> remarks = turn.remarks();
    int last = remarks.stream().map(Remark::voice).toList().lastIndexOf(Remark.Voice.AGENT);
    for (int i = 0; i < remarks.size(); i++) {
      Remark remark = remarks.get(i);
      if (!userOnly || remark.voice() == Remark.Voice.USER) {
        add(roleOf(remark, i == last), remark.text());
      }
    }
    Map<String, Double> asked = new HashMap<>();
    for (int at = 0; at < passages.size(); at++) {
      Passage passage = passages.get(at);
      Map<String, Double> nearby = new HashMap<>(passage.matches());
      // What opens the conclusion answers the prompt, however much work lies between them.
      if (passage.opens() && passage.role() == Role.CONCLUSION) {
        include(nearby, asked);
      } else if (at > 0 && (!passage.opens() || passages.get(at - 1).role() == Role.ASKED)) {
        include(nearby, passages.get(at - 1).matches());
      }
      if (at + 1 < passages.size() && !passages.get(at + 1).opens()) {
        include(nearby, passages.get(at + 1).matches());
      }
      if (passage.role() == Role.ASKED && passage.opens()) {
        asked = passage.matches();
      }
      matches.add(
          new Match(
              share(passage.matches()),
              share(nearby),
              passage.pairs(),
              distanceOf(passage, distances)));
    }
  }

  /** What the best passage adds to the odds that this is the turn that was meant. */
  public double odds() {
    return IntStream.range(0, matches.size()).mapToDouble(this::oddsOf).max().orElse(0)
        + lengthOfTurn();
  }

  /**
   * The passages most worth showing, in the turn's order. {@code turnOdds} is the turn's own odds.
   */
  public List<Quote> quotes(double turnOdds) {
    double[] worth =
        IntStream.range(0, passages.size()).mapToDouble(at -> turnOdds + worthOf(at)).toArray();
    List<Integer> order =
        IntStream.range(0, worth.length)
            .boxed()
            .sorted(Comparator.comparingDouble(at -> -worth[at]))
            .collect(Collectors.toCollection(ArrayList::new));
    if (!userOnly) {
      // A plan says what was meant to be done, at length; the answer says what was done.
      order.removeAll(
          order.stream()
              .filter(at -> passages.get(at).role() == Role.ASKED)
              .skip(MOST_ASKED)
              .toList());
    }
    // However well a long prompt matches, the reader needs what came of it.
    Stream<Integer> answer =
        order.stream().filter(at -> passages.get(at).role() != Role.ASKED).limit(1);
    List<Quote> quotes =
        Stream.concat(order.stream().limit(MOST_QUOTES), answer)
            .distinct()
            .sorted()
            .map(
                at -> {
                  String text = Paragraphs.compact(passages.get(at).text());
                  return new Quote(passages.get(at).role().kind, at, text, leadOf(text), worth[at]);
                })
            .filter(quote -> !quote.text().isEmpty())
            .collect(Collectors.toCollection(ArrayList::new));
    step()
        .ifPresent(
            text ->
                quotes.add(
                    new Quote(
                        Quote.Kind.DONE,
                        passages.size() + 1,
                        text,
                        text,
                        Arrays.stream(worth).max().orElse(turnOdds))));
    return quotes;
  }

  private double oddsOf(int at) {
    return matches.get(at).odds()
        + (passages.get(at).role() == Role.REPORT ? Role.REPORT.prior : 0);
  }

  private double worthOf(int at) {
    Passage passage = passages.get(at);
    boolean opensAnswer =
        passage.opens() && (passage.role() == Role.STATEMENT || passage.role() == Role.CONCLUSION);
    return matches.get(at).odds()
        + passage.role().prior
        + (opensAnswer ? OPENS_REMARK : 0)
        + lengthOfTurn()
        + LENGTH * Math.log((Texts.bytes(passage.text()) + 20) / USUAL_LENGTH);
  }

  private double lengthOfTurn() {
    return LONG_TURN * Math.log(Math.max(1, passages.size()));
  }

  private static Role roleOf(Remark remark, boolean isLast) {
    return switch (remark.voice()) {
      case USER -> Role.ASKED;
      case SUBAGENT -> Role.REPORT;
      case AGENT ->
          isLast
              ? Role.CONCLUSION
              : remark.text().length() < LONGEST_NARRATION ? Role.NARRATION : Role.STATEMENT;
    };
  }

  private void add(Role role, String whole) {
    List<String> parts =
        Paragraphs.of(whole.length() <= LONGEST_READ ? whole : partsWorthReading(whole));
    for (int i = 0; i < parts.size(); i++) {
      passages.add(read(role, i == 0, parts.get(i)));
    }
  }

  private String partsWorthReading(String whole) {
    int third = LONGEST_READ / 3;
    int head = Texts.boundary(whole, third);
    int tail = Texts.boundary(whole, whole.length() - third);
    return String.join(
        "\n",
        whole.substring(0, head),
        Excerpt.of(whole.substring(head, tail), focus.terms(), STEP * 2).text(),
        whole.substring(tail));
  }

  private Passage read(Role role, boolean opens, String text) {
    List<String> terms = focus.terms().isEmpty() ? List.of() : TextAnalyzer.terms(text);
    Map<String, Double> counts = new HashMap<>();
    Set<String> pairs = new HashSet<>();
    for (int i = 0; i < terms.size(); i++) {
      if (focus.terms().contains(terms.get(i))) {
        counts.merge(terms.get(i), 1.0, Double::sum);
        if (i > 0 && counts.containsKey(terms.get(i - 1))) {
          pairs.add(terms.get(i - 1) + " " + terms.get(i));
        }
      }
    }
    pairs.retainAll(focus.pairs());
    // BM25, with k1 = 0.6 and b = 0.3, where a usual passage has 40 terms.
    double half = 0.6 * (0.7 + 0.3 * terms.size() / 40);
    counts.replaceAll((_, count) -> count / (count + half));
    return new Passage(
        role, opens, text, counts, (double) pairs.size() / Math.max(1, focus.pairs().size()));
  }

  private static void include(Map<String, Double> matches, Map<String, Double> more) {
    more.forEach((term, match) -> matches.merge(term, match, Math::max));
  }

  private double share(Map<String, Double> held) {
    return held.entrySet().stream()
        .mapToDouble(one -> one.getValue() * focus.weights().getOrDefault(one.getKey(), 0.0))
        .sum();
  }

  /** A long turn has vectors for samples of it; what lies between them counts as a middling one. */
  private static double distanceOf(Passage passage, Map<String, Double> distances) {
    if (distances.isEmpty()) {
      return 0;
    }
    String middle = Texts.firstLine(passage.text().substring(passage.text().length() / 2));
    String sample = middle.substring(0, Math.min(30, middle.length()));
    return distances.entrySet().stream()
        .filter(part -> passage.role() != Role.REPORT && part.getKey().contains(sample))
        .mapToDouble(Map.Entry::getValue)
        .max()
        .orElseGet(
            () ->
                distances.values().stream().mapToDouble(distance -> distance).average().orElse(0)
                    - 0.1);
  }

  private String leadOf(String text) {
    if (Texts.bytes(text) <= LEAD) {
      return text;
    }
    return text.lines()
        .flatMap(
            line ->
                Paragraphs.sentencesOf(
                    line, (int) ((long) LEAD * text.length() / Texts.bytes(text)))
                    .stream())
        .max(
            Comparator.comparingDouble(
                sentence ->
                    focus.weightOf(Set.copyOf(TextAnalyzer.terms(sentence)))
                        + Math.min(sentence.length(), 60) / 200.0))
        .orElse("");
  }

  private Optional<String> step() {
    Set<String> unseen = new HashSet<>(focus.terms());
    passages.forEach(passage -> unseen.removeAll(passage.matches().keySet()));
    boolean wordless = passages.isEmpty();
    if (userOnly || (!wordless && focus.weightOf(unseen) < LEAST_LEFT_TO_STEPS)) {
      return Optional.empty();
    }
    ToDoubleFunction<Excerpt> gain =
        excerpt -> focus.weightOf(excerpt.matched().stream().filter(unseen::contains).toList());
    return Stream.concat(
            Passages.detailsOf(turn).stream(), turn.files().stream().map(file -> "edited " + file))
        .map(detail -> Excerpt.of(detail, focus.terms(), STEP))
        .max(Comparator.comparingDouble(gain))
        .filter(excerpt -> wordless || gain.applyAsDouble(excerpt) >= LEAST_LEFT_TO_STEPS)
        .map(excerpt -> Texts.oneLine(excerpt.text()));
  }
}
