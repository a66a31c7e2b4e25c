package dev.recollect.feature.provenance;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.recollect.base.util.Texts;
import dev.recollect.component.index.TextAnalyzer;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A command that failed, and what was changed before the same command passed.
 *
 * @param error the line of its output that said what was wrong
 * @param commands those run in between that could have changed something
 * @param files those edited in between
 */
public record Fix(
    String error,
    String failed,
    List<String> commands,
    List<String> files,
    @JsonIgnore long fingerprint) {
  private static final int MOST_SHOWN = 3;
  private static final Set<String> FAILURE_WORDS =
      Set.copyOf(TextAnalyzer.terms("error fail failure exception panic crash broken broke"));

  /** The remedy on one line, not yet quoted for display. */
  public String summary() {
    Stream<String> run =
        commands.stream()
            .skip(Math.max(0, commands.size() - MOST_SHOWN))
            .map(command -> Texts.cut(Texts.oneLine(command), 160));
    String more =
        files.size() > MOST_SHOWN ? " and %d more".formatted(files.size() - MOST_SHOWN) : "";
    Stream<String> edited =
        files.isEmpty()
            ? Stream.of()
            : Stream.of(
                "editing "
                    + String.join(", ", files.subList(0, Math.min(files.size(), MOST_SHOWN)))
                    + more);
    return Stream.concat(run, edited).collect(Collectors.joining("; "));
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
        || !Collections.disjoint(files, other.files);
  }
}
