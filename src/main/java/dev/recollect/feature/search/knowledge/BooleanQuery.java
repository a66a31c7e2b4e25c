package dev.recollect.feature.search.knowledge;

import dev.recollect.component.index.TextAnalyzer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Reads AND, OR and NOT in capitals, brackets and quoted phrases. Words side by side must all
 * match. No text is a syntax error.
 */
final class BooleanQuery {
  private static final Pattern TOKEN = Pattern.compile("[\"“][^\"“”]+[\"”]|[()]|[^\\s()\"“”]+");
  private static final Set<String> OPERATORS = Set.of("AND", "OR", "NOT");
  private static final int DEEPEST = 50;

  private final Deque<String> tokens;
  private final Synonyms synonyms;

  private BooleanQuery(List<String> tokens, Synonyms synonyms) {
    this.tokens = new ArrayDeque<>(tokens);
    this.synonyms = synonyms;
  }

  /** Empty for a query of plain words, which is ranked and not filtered. */
  static Optional<TermCondition> parse(String text, Synonyms synonyms) {
    List<String> tokens = TOKEN.matcher(text).results().map(MatchResult::group).toList();
    if (tokens.stream().noneMatch(token -> OPERATORS.contains(token) || isPhrase(token))) {
      return Optional.empty();
    }
    BooleanQuery query = new BooleanQuery(tokens, synonyms);
    List<TermCondition> parts = new ArrayList<>();
    do {
      query.alternatives(0).ifPresent(parts::add);
    } while (query.take(")"));
    return parts.isEmpty() ? Optional.empty() : Optional.of(new TermCondition.All(parts));
  }

  private Optional<TermCondition> alternatives(int depth) {
    List<TermCondition> parts = new ArrayList<>();
    do {
      List<TermCondition> required = new ArrayList<>();
      while (hasOperand()) {
        operand(depth).ifPresent(required::add);
      }
      if (!required.isEmpty()) {
        parts.add(new TermCondition.All(required));
      }
    } while (take("OR"));
    return parts.isEmpty() ? Optional.empty() : Optional.of(new TermCondition.Any(parts));
  }

  private Optional<TermCondition> operand(int depth) {
    String token = tokens.remove();
    if (token.equals("AND") || depth > DEEPEST) {
      return Optional.empty();
    }
    if (token.equals("NOT")) {
      return hasOperand() ? operand(depth + 1).map(TermCondition.Not::new) : Optional.empty();
    }
    if (token.equals("(")) {
      Optional<TermCondition> inner = alternatives(depth + 1);
      take(")");
      return inner;
    }
    List<String> terms = TextAnalyzer.terms(token);
    return terms.isEmpty()
        ? Optional.empty()
        : Optional.of(
            isPhrase(token)
                ? TermCondition.Words.of(token.substring(1, token.length() - 1), List.of())
                : TermCondition.Words.of(token, synonyms.of(terms)));
  }

  private boolean hasOperand() {
    return !tokens.isEmpty() && !tokens.element().equals("OR") && !tokens.element().equals(")");
  }

  private boolean take(String token) {
    return token.equals(tokens.peek()) && tokens.poll() != null;
  }

  private static boolean isPhrase(String token) {
    return token.startsWith("\"") || token.startsWith("“");
  }
}
