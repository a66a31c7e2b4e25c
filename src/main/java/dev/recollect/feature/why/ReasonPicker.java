package dev.recollect.feature.why;

import dev.recollect.base.model.Commit;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.index.TextAnalyzer;
import dev.recollect.feature.provenance.LineHistory;
import dev.recollect.feature.provenance.TurnOutcome;
import dev.recollect.feature.ranking.WeightedTerms;
import dev.recollect.feature.search.hit.HitFactory;
import dev.recollect.feature.search.quote.Paragraphs;
import dev.recollect.feature.search.quote.Quote;
import dev.recollect.feature.search.quote.QuoteSelection;
import dev.recollect.feature.search.quote.SmallTalk;
import dev.recollect.feature.search.quote.TurnPassages;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Picks the words that say why some code was written: a turn's, those before it, and a commit's.
 */
public record ReasonPicker(Archive archive, HitFactory hits) {
  private static final Pattern EXPLAINS =
      Pattern.compile(
          "(?i)\\b(?:because|so that|so (?:it|we|the|they)|otherwise|instead of|rather than|root cause|the (?:problem|issue|bug|reason)|(?:to )?(?:avoids?|prevents?|ensures?)|caus(?:es|ed|ing))\\b");

  /** In the units of {@link Quote#worth}: about as much as a fifth of the words sought. */
  private static final double EXPLANATION = 1.5;

  /** A prompt this short, such as "yes, the second one", leaves its reason to the turns before. */
  private static final int SHORT_PROMPT = 80;

  private static final int TURNS_BACK = 2;
  private static final int MOST_CODE = 600;
  private static final int MOST_BODY = 300;
  private static final int LONGEST_BODY = 20_000;
  private static final int BYTES_OF_GIST = 600;

  /**
   * What a passage gains for explaining, and for opening the body, as a share of the words sought.
   */
  private static final double EXPLAINING_BODY = 0.15;

  /** A line break within a paragraph, since git's messages are wrapped by hand. */
  private static final Pattern WRAP = Pattern.compile("(?<=\\S)\n *+(?![-*\n]|\\d++\\.)");

  /** Lines such as {@code Signed-off-by: …}, whose key has a hyphen, unlike "Note:" in prose. */
  private static final Pattern TRAILER = Pattern.compile("(?m)^[A-Za-z]\\w*+(?:-\\w++)++: .*+$");

  public Why.Change of(Stored stored, String code) {
    Commit commit = (Commit) stored.item();
    return new Why.Change(
        hits.brief(stored),
        bodyOf(commit),
        gistOf(commit, WeightedTerms.of(Texts.cut(code, MOST_CODE))));
  }

  /**
   * A squash merge's body tells of many changes, so a long one is quoted where it fits the code.
   */
  private static String gistOf(Commit commit, WeightedTerms focus) {
    String flowing =
        WRAP.matcher(Texts.cut(bodyOf(commit), LONGEST_BODY))
            .replaceAll(" ")
            .lines()
            .filter(
                line -> !line.startsWith("* ") || !commit.subject().startsWith(line.substring(2)))
            .collect(Collectors.joining("\n"));
    List<String> passages = Paragraphs.of(flowing).stream().distinct().toList();
    List<Double> worth =
        passages.stream()
            .map(
                text ->
                    focus.weightOf(Set.copyOf(TextAnalyzer.terms(text)))
                        + (EXPLAINS.matcher(text).find() ? EXPLAINING_BODY : 0)
                        + (text.equals(passages.getFirst()) ? EXPLAINING_BODY : 0))
            .toList();
    Set<Integer> chosen = new TreeSet<>();
    int room = BYTES_OF_GIST;
    for (int at :
        IntStream.range(0, passages.size())
            .boxed()
            .sorted(Comparator.comparing(worth::get, Comparator.reverseOrder()))
            .toList()) {
      room -= Texts.bytes(passages.get(at));
      if (room >= 0 || chosen.isEmpty()) {
        chosen.add(at);
      }
    }
    return chosen.stream()
        .map(at -> (at == 0 || chosen.contains(at - 1) ? "" : "… ") + passages.get(at))
        .collect(Collectors.joining("\n"));
  }

  /** {@code code} is the lines asked about, or the name of their file. */
  public Why.Linked of(LineHistory.Author author, String code, Collection<Stored> commits) {
    Stored stored = author.turn();
    Turn turn = (Turn) stored.item();
    TurnOutcome turnOutcome = hits.links.of(stored);
    String message =
        commits.stream()
            .map(commit -> (Commit) commit.item())
            .filter(
                commit ->
                    turnOutcome.commits().stream().anyMatch(own -> own.sha().equals(commit.sha())))
            .findFirst()
            .map(commit -> commit.subject() + "\n" + Texts.cut(bodyOf(commit), MOST_BODY))
            .orElse("");
    WeightedTerms focus = WeightedTerms.of(Texts.cut(code, MOST_CODE) + "\n" + message);
    HitFactory.Match match =
        new HitFactory.Match(focus, quotesOf(turn, focus), 0, List.of(), List.of());
    return new Why.Linked(
        hits.brief(stored, turnOutcome, match),
        author.certainty(),
        proposalBefore(turn, focus).orElse(null));
  }

  /** What the agent had said in the talk that a short prompt agrees to. */
  private Optional<Why.Proposal> proposalBefore(Turn turn, WeightedTerms focus) {
    if (turn.question().length() > SHORT_PROMPT
        && !SmallTalk.is(TextAnalyzer.terms(turn.question()))) {
      return Optional.empty();
    }
    Map<Quote, ItemId> said = new LinkedHashMap<>();
    for (Turn earlier : archive.turnsBefore(turn, TURNS_BACK).reversed()) {
      quotesOf(earlier, focus).stream()
          .filter(quote -> quote.kind() == Quote.Kind.ANSWERED && isAbout(quote, focus))
          .forEach(quote -> said.putIfAbsent(quote, earlier.id()));
      // What was said before other work led to that work.
      if (!earlier.files().isEmpty()) {
        break;
      }
    }
    return said.entrySet().stream()
        .max(Comparator.comparingDouble(entry -> entry.getKey().worth()))
        .map(best -> new Why.Proposal(best.getValue(), best.getKey().text()));
  }

  private static boolean isAbout(Quote quote, WeightedTerms focus) {
    long shared =
        TextAnalyzer.terms(quote.text()).stream()
            .distinct()
            .filter(term -> term.length() > 3 && focus.terms().contains(term))
            .count();
    return shared >= Math.clamp(focus.terms().size() / 5, 2, 5);
  }

  private static List<Quote> quotesOf(Turn turn, WeightedTerms focus) {
    return new TurnPassages(turn, focus, Map.of(), false)
        .quotes(0).stream()
            .filter(quote -> quote.kind() != Quote.Kind.DONE || turn.remarks().isEmpty())
            // A subagent's survey tells how the code was before the change.
            .filter(quote -> quote.kind() != Quote.Kind.REPORTED || turn.answer().isEmpty())
            .map(
                quote ->
                    new Quote(
                        quote.kind(), quote.place(), quote.text(), quote.lead(), worthOf(quote)))
            .toList();
  }

  private static double worthOf(Quote quote) {
    return quote.worth()
        + (EXPLAINS.matcher(quote.text()).find() ? EXPLANATION : 0)
        - (SmallTalk.is(TextAnalyzer.terms(quote.text())) ? 2 * QuoteSelection.WORTH_SHOWING : 0);
  }

  private static String bodyOf(Commit commit) {
    return TRAILER.matcher(commit.body()).replaceAll("").replaceAll("\n{3,}", "\n\n").strip();
  }
}
