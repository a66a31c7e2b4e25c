package dev.recollect.feature.search.quote;

import dev.recollect.base.util.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The passages of one turn that have been chosen so far. */
public final class QuoteSelection {
  /** Where a hit stands alone, as in JSON and on the page, it gets about two passages. */
  private static final int BYTES_ALONE = 900;

  /** A passage this much less worth than the best has one chance in a hundred beside it. */
  public static final double WORTH_SHOWING = 4.5;

  /** Passages of one kind in a row, with an ellipsis at each gap. */
  public record Block(Quote.Kind kind, String text) {}

  private final List<Quote> quotes;
  private final Set<Quote> whole = new HashSet<>();

  public QuoteSelection(List<Quote> quotes) {
    this.quotes = quotes;
  }

  public static List<Block> alone(String question, List<Quote> quotes) {
    QuoteSelection quotation = new QuoteSelection(quotes);
    quotation.main().ifPresent(quotation::add);
    double best = quotes.stream().mapToDouble(Quote::worth).max().orElse(0);
    for (Quote quote :
        quotes.stream().sorted(Comparator.comparingDouble(one -> -one.worth())).toList()) {
      int used = quotation.whole.stream().mapToInt(one -> Texts.bytes(one.text())).sum();
      if (quote.worth() >= best - WORTH_SHOWING
          && used + Texts.bytes(quote.text()) <= BYTES_ALONE) {
        quotation.add(quote);
      }
    }
    return quotation.blocks(question);
  }

  /** The best of what came of the prompt, of which something is always shown. */
  public Optional<Quote> main() {
    return quotes.stream()
        .max(
            Comparator.comparing(
                    (Quote quote) ->
                        quote.kind() == Quote.Kind.ANSWERED || quote.kind() == Quote.Kind.REPORTED)
                .thenComparingDouble(Quote::worth));
  }

  public void add(Quote quote) {
    whole.add(quote);
  }

  public void remove(Quote quote) {
    whole.remove(quote);
  }

  public boolean hasWhole() {
    return !whole.isEmpty();
  }

  /** {@code question} stands first, unless it is empty or the prompt itself is quoted. */
  public List<Block> blocks(String question) {
    List<Block> blocks = new ArrayList<>();
    Quote main = main().orElse(null);
    boolean answered =
        whole.stream()
            .anyMatch(quote -> quote.kind() != Quote.Kind.ASKED && quote.kind() != Quote.Kind.DONE);
    int next = 0;
    boolean opens =
        quotes.stream()
            .anyMatch(
                quote ->
                    quote.place() == 0
                        && quote.kind() == Quote.Kind.ASKED
                        && (whole.contains(quote) || quote.equals(main)));
    if (!question.isEmpty() && !opens) {
      blocks.add(new Block(Quote.Kind.ASKED, question));
    }
    for (Quote quote : quotes) {
      if (whole.contains(quote) || (quote.equals(main) && !answered)) {
        String text =
            whole.contains(quote) || quote.lead().equals(quote.text())
                ? quote.text()
                : marked(quote);
        if (!blocks.isEmpty() && blocks.getLast().kind() == quote.kind()) {
          text = blocks.removeLast().text() + (quote.place() == next ? "\n" : "\n… ") + text;
        }
        blocks.add(new Block(quote.kind(), text));
        next = quote.place() + 1;
      }
    }
    return blocks;
  }

  private static String marked(Quote quote) {
    return (quote.text().startsWith(quote.lead()) ? "" : "… ")
        + quote.lead()
        + (quote.text().endsWith(quote.lead()) ? "" : " …");
  }
}
