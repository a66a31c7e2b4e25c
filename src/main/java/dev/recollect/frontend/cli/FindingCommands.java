package dev.recollect.frontend.cli;

import static dev.recollect.frontend.cli.CliCommand.named;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.anchor.AnchorStatus;
import dev.recollect.feature.knowledge.extraction.ExtractedFindingSaver;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.finding.Contradictions;
import dev.recollect.feature.knowledge.finding.FindingOperations;
import dev.recollect.feature.knowledge.finding.FindingRow;
import dev.recollect.feature.knowledge.finding.NewFinding;
import dev.recollect.feature.knowledge.finding.SavedFinding;
import dev.recollect.feature.operation.CommandLineField.Input;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.search.knowledge.AnswerSynthesizer;
import dev.recollect.feature.search.knowledge.KnowledgeSearch;
import dev.recollect.feature.search.knowledge.NoteSearch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code finding} and {@code extract} commands. */
final class FindingCommands {
  private FindingCommands() {}

  record Add(
      @Nullable String project,
      @Positional(value = "TEXT", from = Input.TEXT) String text,
      @Help("Such as decision or pitfall; default inferred") @Nullable String tag,
      @Help("The code that it is about") @Nullable String file,
      @Help("A line of that file") @Nullable Integer line,
      @Help("The commit that it is about") @Nullable String commit,
      @Help("The id of the finding that it replaces") @Nullable String supersedes,
      @Help("Hide it from agents of other scopes") @Nullable String scope) {
    FindingOperations.Add operation() {
      return new FindingOperations.Add(
          new NewFinding(
              project,
              text,
              Author.HUMAN,
              tag,
              Note.Citation.at(null, file, line, commit).superseding(supersedes),
              null,
              scope));
    }
  }

  record Results(
      List<Hit> hits,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable AnswerSynthesizer synthesis) {}

  static CliCommand finding(CliCommand command) {
    return command
        .help(
            "Record what was learned, and keep it true.",
            "add \"Pages hold fifty rows\" --file src/limits.py --line 6")
        .with(
            named("add", "Add a finding.", "\"We decided on UTC everywhere\" --project global")
                .does(
                    Add.class,
                    (add, console) ->
                        console.report(console.run(add.operation()), SavedFinding::describe)),
            named("list", "List the findings.", "--history")
                .lists(
                    FindingOperations.ListAll.class,
                    "findings",
                    "No findings yet. Add one with `recollect finding add TEXT`.",
                    FindingCommands::line),
            named(
                    "search",
                    "Search written knowledge in every project, with AND, OR, NOT, phrases and synonyms.",
                    "redis NOT failover --history")
                .does(KnowledgeSearch.Request.class, FindingCommands::search),
            named("edit", "Reword a finding.", "3fa9c21e \"Pages hold 50 rows\"")
                .runs(FindingOperations.Edit.class, row -> "Edited " + line(row)),
            named(
                    "supersede",
                    "Replace a finding with a new one, and keep it as history.",
                    "3fa9c21e \"Pages hold 100 rows\"")
                .runs(FindingOperations.Replace.class, SavedFinding::describe),
            named(
                    "retract",
                    "Mark a finding as wrong, and keep it as history.",
                    "3fa9c21e --reason \"measured badly\"")
                .runs(FindingOperations.Retract.class, FindingCommands::line),
            named(
                    "confirm",
                    "Say that a finding still holds, of its code as that is now.",
                    "3fa9c21e")
                .runs(FindingOperations.Confirm.class, row -> "Confirmed " + line(row)),
            named("remove", "Delete a finding.", "3fa9c21e")
                .runs(FindingOperations.Remove.class, row -> "Removed " + line(row)),
            named("rate", "Say whether a finding helped.", "3fa9c21e helpful")
                .runs(
                    FindingOperations.Rate.class,
                    score ->
                        String.format(
                            Locale.ROOT,
                            "Rated. Its rank is now multiplied by %.2f.",
                            score.factor())),
            named("conflicts", "List the findings that disagree, in every project.")
                .does(FindingOperations.Conflicts.class, FindingCommands::conflicts),
            named("resolve", "Settle two findings that disagree.", "3fa9c21e 81d07b55 keep-b")
                .runs(
                    FindingOperations.Resolve.class,
                    result -> line(result.a()) + "\n" + line(result.b())));
  }

  static CliCommand extract(CliCommand command) {
    return command
        .help(
            "Save the lessons in a text as findings.\nThey are drawn by your language model if you have set one, and else by quoting sentences.",
            "postmortem.md --dry-run")
        .runs(ExtractedFindingSaver.Request.class, ExtractedFindingSaver::text);
  }

  static String line(FindingRow row) {
    return "%s %s %s%s: %s%s"
        .formatted(
            row.recallId(),
            row.project(),
            row.date(),
            row.status() == Note.Status.ACTIVE ? "" : " " + row.status().label(),
            Texts.oneLine(row.text()),
            row.citation() == null ? "" : " (" + citationOf(row) + ")");
  }

  private static String citationOf(FindingRow row) {
    return row.freshness() == null || row.freshness() == AnchorStatus.State.CURRENT
        ? String.valueOf(row.citation())
        : row.citation() + ", " + row.freshness().label();
  }

  private static void search(KnowledgeSearch.Request request, Console console) {
    KnowledgeSearch.Results found = console.run(request);
    console.report(
        new Results(found.found().stream().map(NoteSearch.Found::hit).toList(), found.synthesis()),
        results ->
            Table.lines(
                    results.hits(),
                    "Nothing matches.",
                    hit ->
                        "%s %s\n  %s"
                            .formatted(hit.id(), hit.citation(), Texts.oneLine(hit.text())))
                + (results.synthesis() == null ? "" : "\n" + results.synthesis().labelled()));
  }

  private static void conflicts(FindingOperations.Conflicts request, Console console) {
    List<Contradictions.Conflict> all = console.run(request);
    Set<Set<ItemId>> shown = new HashSet<>();
    List<String> pairs = new ArrayList<>();
    for (Contradictions.Conflict one : all) {
      if (one.conflictsWith().isEmpty()) {
        pairs.add(line(one.finding()));
      }
      for (FindingRow other : one.conflictsWith()) {
        if (shown.add(Set.copyOf(List.of(one.finding().recallId(), other.recallId())))) {
          pairs.add(line(one.finding()) + "\n  against " + line(other));
        }
      }
    }
    console.report(
        Map.of("contradictions", all),
        _ ->
            pairs.isEmpty()
                ? "No findings disagree."
                : String.join("\n", pairs)
                    + "\nSettle a pair with `recollect finding resolve ID OTHER keep-a|keep-b|keep-both|retract-both`.");
  }
}
