package dev.recollect.frontend.cli;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.anchor.AnchorStatus;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.finding.Contradictions;
import dev.recollect.feature.knowledge.finding.FindingRow;
import dev.recollect.feature.knowledge.finding.NewFinding;
import dev.recollect.feature.knowledge.finding.SavedFinding;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.impact.Impact;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.search.knowledge.AnswerSynthesizer;
import dev.recollect.feature.search.knowledge.KnowledgeSearch;
import dev.recollect.feature.search.knowledge.NoteSearch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "finding",
    description = "Record what was learned, and keep it true.",
    footer =
        "%nExample:%n  recollect finding add \"Pages hold fifty rows\" --file src/limits.py --line 6",
    subcommands = {
      FindingCommand.Add.class,
      FindingCommand.ListAll.class,
      FindingCommand.Find.class,
      FindingCommand.Edit.class,
      FindingCommand.Supersede.class,
      FindingCommand.Retract.class,
      FindingCommand.Confirm.class,
      FindingCommand.Remove.class,
      FindingCommand.Rate.class,
      FindingCommand.Conflicts.class,
      FindingCommand.Resolve.class
    })
final class FindingCommand {
  record Listing(List<FindingRow> findings) {}

  record Results(
      List<Hit> hits,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable AnswerSynthesizer synthesis) {}

  record Disagreements(List<Contradictions.Conflict> contradictions) {}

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

  @Command(
      name = "add",
      description = "Add a finding.",
      footer =
          "%nExample:%n  recollect finding add \"We decided on UTC everywhere\" --project global")
  static final class Add extends KnowledgeCommand.Adding<SavedFinding> {
    @Option(
        names = "--tag",
        paramLabel = "TAG",
        description = "Such as decision or pitfall; default inferred.")
    @Nullable String tag;

    @Option(names = "--file", paramLabel = "PATH", description = "The code that it is about.")
    @Nullable String file;

    @Option(names = "--line", paramLabel = "N", description = "A line of that file.")
    @Nullable Integer line;

    @Option(names = "--commit", paramLabel = "SHA", description = "The commit that it is about.")
    @Nullable String commit;

    @Option(
        names = "--supersedes",
        paramLabel = "ID",
        description = "The finding that it replaces.")
    @Nullable String supersedes;

    @Option(
        names = "--scope",
        paramLabel = "NAME",
        description = "Hide it from agents of other scopes.")
    @Nullable String scope;

    @Override
    SavedFinding work(KnowledgeServices desk) {
      return desk.findings()
          .add(
              new NewFinding(
                  project,
                  text(),
                  Author.HUMAN,
                  tag,
                  Note.Citation.at(null, file, line, commit).superseding(supersedes),
                  null,
                  scope));
    }

    @Override
    String describe(SavedFinding saved) {
      return saved.describe();
    }
  }

  @Command(
      name = "list",
      description = "List the findings.",
      footer = "%nExample:%n  recollect finding list --history")
  static final class ListAll extends KnowledgeCommand<Listing> {
    @Option(names = "--history", description = "Superseded, retracted and archived ones too.")
    boolean history;

    @Override
    Listing work(KnowledgeServices desk) {
      return new Listing(desk.findings().list(project, history));
    }

    @Override
    String describe(Listing result) {
      return lines(
          result.findings(),
          "No findings yet. Add one with `recollect finding add TEXT`.",
          FindingCommand::line);
    }
  }

  @Command(
      name = "search",
      description =
          "Search written knowledge in every project, with AND, OR, NOT, phrases and synonyms.",
      footer = "%nExample:%n  recollect finding search redis NOT failover --history")
  static final class Find extends KnowledgeCommand.Adding<Results> {
    @Option(
        names = {"-k", "--limit"},
        paramLabel = "N",
        description = "How many results (default: 5).")
    @Nullable Integer limit;

    @Option(
        names = "--type",
        paramLabel = "T",
        description = "Such as findings, task, notes or reference.")
    @Nullable String type;

    @Option(names = "--tag", paramLabel = "TAG", description = "Such as decision.")
    @Nullable String tag;

    @Option(names = "--since", paramLabel = "S", description = "7d, YYYY-MM or YYYY-MM-DD.")
    @Nullable String since;

    @Option(names = "--status", paramLabel = "S", description = "Such as stale or retracted.")
    Note.@Nullable Status status;

    @Option(
        names = "--history",
        description = "Superseded and retracted findings and done tasks too.")
    boolean history;

    @Option(names = "--synthesize", description = "Add an answer drawn from the results.")
    boolean synthesize;

    @Override
    Results work(KnowledgeServices desk) {
      List<Hit> hits =
          desk
              .search(
                  new KnowledgeSearch.Request(
                      text(), limit, project, type, tag, since, status, history, null))
              .stream()
              .map(NoteSearch.Found::hit)
              .toList();
      return new Results(
          hits,
          synthesize && !hits.isEmpty() ? AnswerSynthesizer.of(desk.access(), text(), hits) : null);
    }

    @Override
    String describe(Results results) {
      return lines(
              results.hits(),
              "Nothing matches.",
              hit -> "%s %s\n  %s".formatted(hit.id(), hit.citation(), Texts.oneLine(hit.text())))
          + (results.synthesis() == null ? "" : "\n" + results.synthesis().labelled());
    }
  }

  @Command(
      name = "edit",
      description = "Reword a finding.",
      footer = "%nExample:%n  recollect finding edit 3fa9c21e \"Pages hold 50 rows\"")
  static final class Edit extends KnowledgeCommand.WithText<FindingRow> {
    @Override
    FindingRow work(KnowledgeServices desk) {
      return desk.findings().edit(ref(), text());
    }

    @Override
    String describe(FindingRow row) {
      return "Edited " + line(row);
    }
  }

  @Command(
      name = "supersede",
      description = "Replace a finding with a new one, and keep it as history.",
      footer = "%nExample:%n  recollect finding supersede 3fa9c21e \"Pages hold 100 rows\"")
  static final class Supersede extends KnowledgeCommand.WithText<SavedFinding> {
    @Override
    SavedFinding work(KnowledgeServices desk) {
      return desk.findings().replace(ref(), text(), Author.HUMAN);
    }

    @Override
    String describe(SavedFinding saved) {
      return saved.describe();
    }
  }

  @Command(
      name = "retract",
      description = "Mark a finding as wrong, and keep it as history.",
      footer = "%nExample:%n  recollect finding retract 3fa9c21e --reason \"measured badly\"")
  static final class Retract extends KnowledgeCommand.OnOne<FindingRow> {
    @Option(names = "--reason", paramLabel = "TEXT", description = "Why.")
    String reason = "";

    @Override
    FindingRow work(KnowledgeServices desk) {
      return desk.findings().retract(ref(), reason);
    }

    @Override
    String describe(FindingRow row) {
      return line(row);
    }
  }

  @Command(
      name = "confirm",
      description = "Say that a finding still holds, of its code as that is now.",
      footer = "%nExample:%n  recollect finding confirm 3fa9c21e")
  static final class Confirm extends KnowledgeCommand.OnOne<FindingRow> {
    @Override
    FindingRow work(KnowledgeServices desk) {
      return desk.findings().confirm(ref());
    }

    @Override
    String describe(FindingRow row) {
      return "Confirmed " + line(row);
    }
  }

  @Command(
      name = "remove",
      description = "Delete a finding.",
      footer = "%nExample:%n  recollect finding remove 3fa9c21e")
  static final class Remove extends KnowledgeCommand.OnOne<FindingRow> {
    @Override
    FindingRow work(KnowledgeServices desk) {
      return desk.findings().remove(ref());
    }

    @Override
    String describe(FindingRow row) {
      return "Removed " + line(row);
    }
  }

  @Command(
      name = "rate",
      description = "Say whether a finding helped.",
      footer = "%nExample:%n  recollect finding rate 3fa9c21e helpful")
  static final class Rate extends KnowledgeCommand.OnOne<Impact.Score> {
    @Parameters(
        index = "1",
        paramLabel = "RATING",
        description = "helpful, reprompt or regression.")
    String rating = "";

    @Override
    Impact.Score work(KnowledgeServices desk) {
      LocatedEntry<Finding> finding = desk.findings().find(ref());
      return desk.impact()
          .rate(
              finding.projectFolder(),
              finding.entry().key(),
              Choices.parse("rating", rating, Impact.Rating.class));
    }

    @Override
    String describe(Impact.Score score) {
      return String.format(
          Locale.ROOT, "Rated. Its rank is now multiplied by %.2f.", score.factor());
    }
  }

  @Command(
      name = "conflicts",
      description = "List the findings that disagree, in every project.",
      footer = "%nExample:%n  recollect finding conflicts")
  static final class Conflicts extends KnowledgeCommand<Disagreements> {
    @Override
    Disagreements work(KnowledgeServices desk) {
      return new Disagreements(desk.contradictions().list(project));
    }

    @Override
    String describe(Disagreements result) {
      Set<Set<ItemId>> shown = new HashSet<>();
      List<String> pairs = new ArrayList<>();
      for (Contradictions.Conflict one : result.contradictions()) {
        if (one.conflictsWith().isEmpty()) {
          pairs.add(line(one.finding()));
        }
        for (FindingRow other : one.conflictsWith()) {
          if (shown.add(Set.copyOf(List.of(one.finding().recallId(), other.recallId())))) {
            pairs.add(line(one.finding()) + "\n  against " + line(other));
          }
        }
      }
      return pairs.isEmpty()
          ? "No findings disagree."
          : String.join("\n", pairs)
              + "\nSettle a pair with `recollect finding resolve ID OTHER keep-a|keep-b|keep-both|retract-both`.";
    }
  }

  @Command(
      name = "resolve",
      description = "Settle two findings that disagree.",
      footer = "%nExample:%n  recollect finding resolve 3fa9c21e 81d07b55 keep-b")
  static final class Resolve extends KnowledgeCommand.OnOne<Contradictions.Resolved> {
    @Parameters(index = "1", paramLabel = "OTHER", description = "The other finding.")
    String other = "";

    @Parameters(
        index = "2",
        paramLabel = "CHOICE",
        description = "keep-a, keep-b, keep-both or retract-both.")
    String choice = "";

    @Override
    Contradictions.Resolved work(KnowledgeServices desk) {
      return desk.contradictions()
          .resolve(
              ref(),
              EntryRef.of(project, other),
              Choices.parse("choice", choice, Contradictions.Resolution.class));
    }

    @Override
    String describe(Contradictions.Resolved result) {
      return line(result.a()) + "\n" + line(result.b());
    }
  }
}
