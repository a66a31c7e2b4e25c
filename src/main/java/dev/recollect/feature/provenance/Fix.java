package dev.recollect.feature.provenance;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.recollect.base.model.Step;
import dev.recollect.base.util.Texts;
import dev.recollect.component.index.TextAnalyzer;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An error, and what was changed before it went away.
 *
 * @param error the line of its output that said what was wrong
 * @param failed the command; empty if the user pasted the error
 * @param commands those run in between that could have changed something
 * @param files those edited in between that may have to do with it
 * @param changes the small edits that are known to have to do with it
 * @param cause the agent's own sentence about it
 * @param steps how many commands and edits it took
 * @param assertions if tests failed, the fingerprints of what they found wrong
 */
public record Fix(
    String error,
    String failed,
    List<String> commands,
    List<String> files,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Change> changes,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String cause,
    @JsonIgnore int steps,
    @JsonIgnore long fingerprint,
    @JsonIgnore Set<Long> assertions) {
  private static final int MOST_SHOWN = 3;
  private static final int LONGEST_PART = 160;
  private static final Set<String> FAILURE_WORDS =
      Set.copyOf(TextAnalyzer.terms("error fail failure exception panic crash broken broke"));

  public record Change(String path, @JsonUnwrapped Step.Hunk hunk) {
    String summary() {
      String before = Texts.cut(Texts.oneLine(hunk.before()), LONGEST_PART);
      String after = Texts.cut(Texts.oneLine(hunk.after()), LONGEST_PART);
      return before.isEmpty()
          ? "adding `%s` to %s".formatted(after, path)
          : after.isEmpty()
              ? "removing `%s` from %s".formatted(before, path)
              : "putting `%s` for `%s` in %s".formatted(after, before, path);
    }
  }

  /** The remedy on one line, not yet quoted for display. */
  public String summary() {
    return summary(changes);
  }

  /** The same, for a place that shows the changed lines by themselves. */
  public String outline() {
    return summary(List.of());
  }

  private String summary(List<Change> quoted) {
    List<String> unquoted =
        files.stream()
            .filter(file -> quoted.stream().noneMatch(change -> change.path().equals(file)))
            .toList();
    String more =
        unquoted.size() > MOST_SHOWN ? " and %d more".formatted(unquoted.size() - MOST_SHOWN) : "";
    return Stream.of(
            commands.stream().map(command -> Texts.cut(Texts.oneLine(command), LONGEST_PART)),
            quoted.stream().map(Change::summary),
            Stream.of(unquoted)
                .filter(list -> !list.isEmpty())
                .map(
                    list ->
                        "editing "
                            + String.join(", ", list.subList(0, Math.min(list.size(), MOST_SHOWN)))
                            + more))
        .flatMap(parts -> parts)
        .collect(Collectors.joining("; "));
  }

  /**
   * Whether it tells more than the error itself does, and more than the names of files. A change to
   * many files is still in the code, so the error has another cause now.
   */
  @JsonIgnore
  public boolean isInstructive() {
    return !ErrorLines.isSlip(error)
        && !ErrorLines.hasManyCauses(error)
        && (files.isEmpty() || !changes.isEmpty() || (cause != null && files.size() <= MOST_SHOWN));
  }

  /** Whether a query quotes most of the error, or speaks of a failure in some of its words. */
  public boolean isAskedAbout(Set<String> queryTerms) {
    Set<String> own = new HashSet<>(TextAnalyzer.terms(error));
    long quoted = own.stream().filter(queryTerms::contains).count();
    own.addAll(TextAnalyzer.terms(Texts.cut(failed, 160)));
    long named =
        own.stream()
            .filter(
                term ->
                    queryTerms.contains(term) && term.length() > 3 && !FAILURE_WORDS.contains(term))
            .count();
    return 3 * quoted > 2L * Set.copyOf(TextAnalyzer.terms(error)).size()
        || (!Collections.disjoint(queryTerms, FAILURE_WORDS)
            && named >= (queryTerms.size() > 4 ? 2 : 1));
  }

  boolean sharesRemedyWith(Fix other) {
    return !Collections.disjoint(commands, other.commands)
        || changes.stream()
            .anyMatch(
                own -> other.changes.stream().anyMatch(change -> change.hunk().equals(own.hunk())));
  }
}
