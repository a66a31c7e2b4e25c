package dev.recollect.feature.search.knowledge;

import dev.recollect.base.model.Note;
import dev.recollect.component.index.TextAnalyzer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A query of plain words with their synonyms. A note is ranked by all of these, then by how much of
 * the query itself it covers.
 */
final class SynonymExpansion {
  private static final double BY_SYNONYM = 0.85;
  private static final double BY_MEANING_ALONE = 0.3;

  private record Alternative(int from, int to, TermCondition.Words words) {}

  private final String query;
  private final List<String> terms;
  private final List<Alternative> alternatives = new ArrayList<>();

  SynonymExpansion(String query, Synonyms synonyms) {
    this.query = query;
    this.terms = TextAnalyzer.terms(query);
    for (int from = 0; from < terms.size(); from++) {
      for (int to = from + 1; to <= Math.min(terms.size(), from + Synonyms.LONGEST_KEY); to++) {
        for (String synonym : synonyms.of(terms.subList(from, to))) {
          alternatives.add(new Alternative(from, to, TermCondition.Words.of(synonym, List.of())));
        }
      }
    }
  }

  /** The query comes twice, so that its own words weigh more. */
  String words() {
    return alternatives.isEmpty()
        ? query
        : query
            + " "
            + query
            + " "
            + alternatives.stream().map(one -> one.words().text()).collect(Collectors.joining(" "));
  }

  double fit(Note note) {
    if (alternatives.isEmpty()) {
      return 1;
    }
    List<String> has = KnowledgeSearch.termsOf(note);
    double[] covered = terms.stream().mapToDouble(term -> has.contains(term) ? 1 : 0).toArray();
    alternatives.stream()
        .filter(one -> one.words().holdsFor(has))
        .forEach(
            one ->
                IntStream.range(one.from(), one.to())
                    .forEach(at -> covered[at] = Math.max(covered[at], BY_SYNONYM)));
    double share = Arrays.stream(covered).average().orElse(0);
    // "Limit" alone is no match for "throttle".
    boolean byPartOfSynonym =
        share == 0
            && alternatives.stream()
                .anyMatch(one -> !Collections.disjoint(has, one.words().spellings().getFirst()));
    return byPartOfSynonym ? 0 : share > 0 ? share : BY_MEANING_ALONE / terms.size();
  }
}
