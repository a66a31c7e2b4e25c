package dev.recollect.feature.provenance;

import dev.recollect.base.model.Step;
import dev.recollect.component.index.TextAnalyzer;
import dev.recollect.component.project.FolderNames;
import dev.recollect.component.transcript.SentenceSplitter;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that was done between a failure and the next run, from which the part that has to do with one
 * error is picked.
 *
 * @param failed the command; empty if the user pasted the output
 * @param commands those that could have changed something
 * @param said the agent's remarks after the failure, in order
 * @param steps how many commands and edits it took, the failure included
 */
record FixAttempt(
    String failed,
    String output,
    List<Step.Edit> edits,
    List<CommandRun> commands,
    List<String> said,
    int steps) {
  private static final int MOST_COMMANDS = 3;
  private static final int MOST_CHANGES = 2;
  private static final int SHORTEST_CAUSE = 30;
  private static final int LONGEST_CAUSE = 300;

  private static final Pattern EXPLAINS =
      Pattern.compile(
          "(?i)\\b(?:because|due to|caused? by|root cause|the (?:\\w+ )?(?:issue|problem|cause|reason|culprit|bug|fix)(?: is| was|:)"
              + "|needs? to be|requires?|is missing|was missing|no longer|doesn['’]t|does not|isn['’]t|wasn['’]t|expects|wants|pre-?existing|flaky)");

  private static final Pattern ANNOUNCES =
      Pattern.compile(
          "(?i)^(?:now|next|let me|let['’]s|I['’]ll|I will|I['’]m going)\\b|\\?$|\\b(?:might|maybe|perhaps|let me (?:check|look|see))\\b");

  private static final Pattern SILENCED_CHECKS =
      Pattern.compile(
          "(?:nolint:|noqa: ?|eslint-disable[a-z-]* |biome-ignore |type: ignore\\[)([\\w@/,-]+)");

  private static final Set<String> COMMON =
      Set.copyOf(
          TextAnalyzer.terms(
              "error err fail failed test return value func function type string nil null if else for"));

  /**
   * One for each wanted error, unless nothing that was done can have mattered, as when the failure
   * was a flake.
   */
  List<Fix> fixes(Predicate<ErrorLines.Found> wanted) {
    List<ErrorLines.Found> all = ErrorLines.inFailure(output);
    Set<Long> assertions =
        ErrorLines.namesTest(output) ? ErrorLines.assertionsIn(output) : Set.of();
    return all.stream()
        .filter(wanted)
        .flatMap(error -> fixOf(error, all, assertions).stream())
        .toList();
  }

  private Optional<Fix> fixOf(
      ErrorLines.Found error, List<ErrorLines.Found> all, Set<Long> assertions) {
    Optional<String> file = ErrorLines.fileIn(error.line());
    List<Step.Edit> inFile =
        edits.stream()
            .filter(edit -> file.filter(FolderNames.nameOf(edit.path())::equals).isPresent())
            .toList();
    if (inFile.isEmpty() && commands.stream().anyMatch(CommandRun::switchesCode)) {
      return Optional.empty();
    }
    List<Step.Edit> relevant =
        inFile.isEmpty()
            ? edits.stream().filter(edit -> !edit.path().matches("(?i).*\\.(?:md|rst)")).toList()
            : inFile;
    List<String> remedies = inFile.isEmpty() ? remedies(!relevant.isEmpty()) : List.of();
    if (relevant.isEmpty() && remedies.isEmpty()) {
      return Optional.empty();
    }
    // Errors in other files, and other linters' complaints, were mended by other edits. Of several
    // messages that name neither a file nor a test, some may be what passing tests log.
    boolean alone =
        all.stream()
            .allMatch(
                other ->
                    other.equals(error)
                        || (inFile.isEmpty()
                            ? ErrorLines.fileIn(other.line()).isEmpty()
                                && (ErrorLines.namesTest(error.line())
                                    || ErrorLines.namesTest(other.line()))
                            : !ErrorLines.fileIn(other.line()).equals(file)));
    Set<String> terms = new HashSet<>(TextAnalyzer.terms(ErrorLines.wordingOf(error.line())));
    terms.removeAll(COMMON);
    return Optional.of(
        new Fix(
            error.line(),
            failed,
            remedies,
            relevant.stream().map(Step.Edit::path).distinct().toList(),
            changesIn(relevant, alone, !inFile.isEmpty(), terms).stream()
                .filter(change -> isAbout(error, change.hunk()))
                .toList(),
            cause(terms, all.size() == 1 || (alone && inFile.isEmpty())).orElse(null),
            steps,
            error.fingerprint(),
            assertions));
  }

  /** Beside an edit, a formatter or another test is a bystander; so is most of a long series. */
  private List<String> remedies(boolean edited) {
    List<CommandRun> acting =
        commands.stream()
            .filter(
                run ->
                    run.prepares()
                        || (!edited
                            && (!run.checks()
                                || run.builds()
                                || run.preparesMoreThan(CommandRun.planned(failed)))))
            .toList();
    List<String> distinct = acting.stream().map(run -> run.step().command()).distinct().toList();
    return distinct.size() > MOST_COMMANDS ? List.of() : distinct;
  }

  /** A part of a larger change would pass for the whole, unless it is plainly about the error. */
  private static List<Fix.Change> changesIn(
      List<Step.Edit> edits, boolean alone, boolean inItsFile, Set<String> terms) {
    List<Fix.Change> small =
        edits.stream()
            .flatMap(
                edit ->
                    Stream.ofNullable(edit.hunk()).map(hunk -> new Fix.Change(edit.path(), hunk)))
            .distinct()
            .toList();
    if (alone
        && small.size() <= MOST_CHANGES
        && edits.stream().allMatch(edit -> edit.hunk() != null)) {
      return small;
    }
    ToLongFunction<Fix.Change> shared =
        change -> sharedTerms(change.hunk().before() + "\n" + change.hunk().after(), terms);
    return small.stream()
        .filter(change -> inItsFile && shared.applyAsLong(change) >= 2)
        .max(Comparator.comparingLong(shared))
        .stream()
        .toList();
  }

  /** Lines that were only indented show nothing, and silencing one check does not mend another. */
  private static boolean isAbout(ErrorLines.Found error, Step.Hunk hunk) {
    Matcher silenced = SILENCED_CHECKS.matcher(hunk.after());
    return !hunk.before().equals(hunk.after())
        && (!silenced.find()
            || Stream.of(silenced.group(1).split(",", -1)).anyMatch(error.line()::contains));
  }

  /** What is said first is about the failure, if it had one error. Anything else must name it. */
  private Optional<String> cause(Set<String> terms, boolean alone) {
    return IntStream.range(0, said.size())
        .boxed()
        .flatMap(
            at ->
                SentenceSplitter.of(said.get(at)).stream()
                    .filter(
                        sentence ->
                            sentence.length() >= SHORTEST_CAUSE
                                && sentence.length() <= LONGEST_CAUSE)
                    .filter(
                        sentence ->
                            EXPLAINS.matcher(sentence).find()
                                && !ANNOUNCES.matcher(sentence).find()
                                && !sentence.endsWith(":"))
                    .filter(
                        sentence ->
                            (alone && at == 0)
                                || sharedTerms(sentence, terms) >= Math.max(2, terms.size() / 3)))
        .findFirst();
  }

  private static long sharedTerms(String text, Set<String> terms) {
    return TextAnalyzer.terms(text).stream().distinct().filter(terms::contains).count();
  }
}
