package dev.recollect.feature.search.knowledge;

import dev.recollect.component.index.TextAnalyzer;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** What a note's terms must satisfy. */
sealed interface TermCondition {
  /** Its terms in order, or those of a synonym. */
  record Words(String text, List<String> synonyms, List<List<String>> spellings)
      implements TermCondition {
    static Words of(String text, List<String> synonyms) {
      return new Words(
          text,
          synonyms,
          Stream.concat(Stream.of(text), synonyms.stream()).map(TextAnalyzer::terms).toList());
    }
  }

  record All(List<TermCondition> parts) implements TermCondition {}

  record Any(List<TermCondition> parts) implements TermCondition {}

  record Not(TermCondition part) implements TermCondition {}

  default boolean holdsFor(List<String> terms) {
    return switch (this) {
      case Words words ->
          words.spellings().stream()
              .anyMatch(spelling -> Collections.indexOfSubList(terms, spelling) >= 0);
      case All(List<TermCondition> parts) -> parts.stream().allMatch(part -> part.holdsFor(terms));
      case Any(List<TermCondition> parts) -> parts.stream().anyMatch(part -> part.holdsFor(terms));
      case Not(TermCondition part) -> !part.holdsFor(terms);
    };
  }

  /** The words that a match is ranked by. */
  default Stream<String> wanted() {
    return switch (this) {
      case Words words -> Stream.concat(Stream.of(words.text()), words.synonyms().stream());
      case All(List<TermCondition> parts) -> parts.stream().flatMap(TermCondition::wanted);
      case Any(List<TermCondition> parts) -> parts.stream().flatMap(TermCondition::wanted);
      case Not _ -> Stream.of();
    };
  }
}
