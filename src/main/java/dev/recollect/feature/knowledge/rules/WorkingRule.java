package dev.recollect.feature.knowledge.rules;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.component.index.TextAnalyzer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A finding tagged {@code rule}, written as {@code [rule] Only patch releases (when: changeset,
 * release)}.
 *
 * @param occasions words that show that it applies, beside its own
 */
public record WorkingRule(String text, List<String> occasions) {
  public static final String TAG = "rule";

  private static final Pattern WRITTEN =
      Pattern.compile("(?is)(?:\\[" + TAG + "]\\s*)?(.*?)(?:\\s*\\(when:([^()]*)\\))?\\s*");

  /** A term this long is still the same word behind a prefix, as in "prerelease". */
  private static final int LONG_TERM = 6;

  /** A short prompt is about each of its words; a long one mentions many in passing. */
  private static final int FEW_TERMS = 6;

  /** These make a sentence a rule, and say nothing of what it is about. */
  private static final Set<String> WORDING =
      Set.copyOf(
          TextAnalyzer.terms(
              """
          always never only don dont not no must should shouldn prefer avoid remember stop again please also still just
          future now forward going every time whenever told instead use make sure want need like think more any all our
          you your we us let ok okay yes yeah can could would will when while here there thing things way one new get
          add change fix file code work run check first"""));

  public static WorkingRule parse(String finding) {
    Matcher parts = WRITTEN.matcher(finding);
    return parts.matches()
        ? new WorkingRule(
            parts.group(1),
            Stream.of(requireNonNullElse(parts.group(2), "").split(",", -1))
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .toList())
        : new WorkingRule(finding, List.of());
  }

  /** The terms of a text that could be the subject of a rule. */
  public static Set<String> subjectsIn(String text) {
    return TextAnalyzer.queryTerms(text).stream()
        .filter(term -> term.length() > 1 && !WORDING.contains(term))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  public String written() {
    return "[%s] %s".formatted(TAG, withOccasions());
  }

  public String withOccasions() {
    return occasions.isEmpty()
        ? text
        : "%s (when: %s)".formatted(text, String.join(", ", occasions));
  }

  public boolean appliesTo(String prompt) {
    Set<String> asked = subjectsIn(prompt);
    long shared =
        subjectsIn(text).stream()
            .filter(
                own ->
                    asked.stream()
                        .anyMatch(
                            term ->
                                term.equals(own)
                                    || (term.length() >= LONG_TERM && own.endsWith(term))))
            .count();
    return isOccasion(prompt) || shared >= (asked.size() <= FEW_TERMS ? 1 : 2);
  }

  /** Whether a prompt, a path or a command has one of its occasions. */
  public boolean isOccasion(String text) {
    Set<String> terms = Set.copyOf(TextAnalyzer.terms(text));
    return occasions.stream()
        .map(TextAnalyzer::terms)
        .anyMatch(occasion -> !occasion.isEmpty() && terms.containsAll(occasion));
  }
}
