package dev.recollect.feature.text;

import dev.recollect.base.util.Texts;
import dev.recollect.component.index.TextAnalyzer;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.search.quote.Quote;
import dev.recollect.feature.search.quote.QuoteSelection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Spends a reply's bytes where the evidence is, instead of giving each hit an equal share. */
record ByteBudget(List<HitLayout> briefs, int bytes) {
  /** Code, a commit or a note below the best turn is worth about a third-best passage. */
  private static final double EXCERPT_BELOW_TURN = 2;

  private static final double REPEAT = 0.8;
  private static final int FEWEST_REPEATED = 12;

  private record Offer(HitLayout brief, @Nullable Quote quote, double worth) {}

  void spend() {
    // What leads the list is shown whole, and so is a person's note, which is short and to the
    // point.
    for (HitLayout brief : briefs) {
      if (brief.equals(briefs.getFirst())
          || brief.hit.details() instanceof Hit.OfNote
          || brief.hit.details() instanceof Hit.OfIssue) {
        brief.growToMain(left());
      }
    }
    List<Set<String>> shown = new ArrayList<>();
    for (Offer offer : offers()) {
      Quote quote = offer.quote();
      if (quote == null) {
        offer.brief().growToMain(left());
      } else if (Texts.bytes(quote.text()) <= left() + Texts.bytes(quote.lead())) {
        Set<String> terms = Set.copyOf(TextAnalyzer.terms(quote.text()));
        if (shown.stream().noneMatch(other -> repeats(terms, other))
            && offer.brief().add(quote, left())) {
          shown.add(terms);
        }
      }
    }
    briefs.forEach(brief -> brief.spellOut(left()));
    briefs.forEach(brief -> brief.growToMain(left()));
  }

  /** A plan or a report often stands twice, with a few words changed. */
  private static boolean repeats(Set<String> terms, Set<String> shown) {
    return terms.size() >= FEWEST_REPEATED
        && terms.stream().filter(shown::contains).count() >= REPEAT * terms.size();
  }

  int left() {
    return bytes - briefs.stream().mapToInt(HitLayout::bytes).sum();
  }

  private List<Offer> offers() {
    double best =
        briefs.stream()
            .flatMap(brief -> brief.quotes().stream())
            .mapToDouble(Quote::worth)
            .max()
            .orElse(0);
    List<Offer> offers = new ArrayList<>();
    boolean belowTurn = false;
    for (HitLayout brief : briefs) {
      if (brief.quotes().isEmpty()) {
        offers.add(new Offer(brief, null, belowTurn ? best - EXCERPT_BELOW_TURN : best));
      }
      belowTurn |= !brief.quotes().isEmpty();
      brief.quotes().stream()
          .filter(quote -> quote.worth() >= best - QuoteSelection.WORTH_SHOWING)
          .forEach(quote -> offers.add(new Offer(brief, quote, quote.worth())));
    }
    offers.sort(Comparator.comparingDouble(offer -> -offer.worth()));
    return offers;
  }
}
