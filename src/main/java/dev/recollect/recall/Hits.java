package dev.recollect.recall;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.archive.Archive;
import dev.recollect.config.Options;
import dev.recollect.git.Worktree;
import dev.recollect.index.Analysis;
import dev.recollect.ingest.Memory;
import dev.recollect.model.Agent;
import dev.recollect.model.CodeChunk;
import dev.recollect.model.Commit;
import dev.recollect.model.ItemId;
import dev.recollect.model.Note;
import dev.recollect.model.Project;
import dev.recollect.model.SolvedIssue;
import dev.recollect.model.Step;
import dev.recollect.model.Stored;
import dev.recollect.model.Texts;
import dev.recollect.model.Turn;
import dev.recollect.operation.Caller;
import dev.recollect.project.Catalog;
import dev.recollect.provenance.CommitLink;
import dev.recollect.provenance.CommitLinks;
import dev.recollect.provenance.Fate;
import dev.recollect.provenance.Fix;
import dev.recollect.provenance.Fixes;
import dev.recollect.provenance.Outdating;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes {@link Hit}s of stored items: the citation, the excerpt and the details of each source. */
final class Hits {
  private static final int TITLE = 80;
  private static final int QUESTION = 160;
  private static final int PASSAGE = 480;

  /** How an item came to be shown. A turn that comes without {@code quotes} is read for them. */
  record Match(
      Focus focus, List<Quote> quotes, double score, List<ItemId> folded, List<Factor> explain) {
    static final Match NONE = of(Focus.NONE, 0, List.of());

    static Match of(Focus focus, double score, List<Factor> explain) {
      return new Match(focus, List.of(), score, List.of(), explain);
    }

    Set<String> terms() {
      return focus.terms();
    }
  }

  private record Shown(String citation, String title, String text, Hit.Details details) {}

  private final Archive archive;
  private final Catalog catalog;
  private final ZoneId zone;
  private final Titles titles;
  final CommitLinks links;
  final NoteRules notes;
  private final @Nullable Outdating outdating;

  Hits(Memory memory, Caller caller) {
    this(memory, caller, new NoteRules(memory, caller));
  }

  Hits(Memory memory, Caller caller, NoteRules notes) {
    this(memory, caller, notes, true);
  }

  /** An export has every turn, too many to compare with today's code. */
  static Hits forExport(Memory memory, Caller caller) {
    return new Hits(memory, caller, new NoteRules(memory, caller), false);
  }

  private Hits(Memory memory, Caller caller, NoteRules notes, boolean comparesCode) {
    this.notes = notes;
    this.archive = memory.archive();
    this.titles = new Titles(archive);
    this.catalog = memory.projects().catalog();
    this.zone = caller.environment().zone();
    this.links =
        new CommitLinks(
            archive,
            Duration.ofMinutes(caller.settings().get(Options.COMMIT_WINDOW)),
            () ->
                memory
                    .checkouts()
                    .clones(Worktree.containing(caller.environment().directory()).orElse(null)));
    this.outdating = comparesCode ? new Outdating(archive, memory.index(), links) : null;
  }

  Hit brief(Stored stored) {
    return brief(stored, links.of(stored), Match.NONE);
  }

  Hit brief(Stored stored, Fate fate, Match match) {
    return hit(stored, fate, null, match, null);
  }

  /** A turn, with the user's words alone. */
  Hit ofUser(Stored stored) {
    List<Quote> quotes = new Reading((Turn) stored.item(), Focus.NONE, Map.of(), true).quotes(0);
    return brief(stored, links.of(stored), new Match(Focus.NONE, quotes, 0, List.of(), List.of()));
  }

  /** A turn that is shown for the sake of one of its fixes. */
  Hit fixing(Fixes.Known known, Match match) {
    return hit(known.turn(), links.of(known.turn()), known.fix(), match, null);
  }

  Hit whole(Stored stored) {
    Hit.Content content =
        switch (stored.item()) {
          case Turn turn ->
              new Hit.TurnContent(
                  turn.prompt(),
                  turn.answer(),
                  turn.stepsOf(Step.Command.class).stream().map(Step.Command::command).toList(),
                  turn.errors(),
                  turn.files(),
                  turn.brief(),
                  turn.remarks(),
                  turn.subagent(),
                  turn.position(),
                  turn.endTime(),
                  turn.place(),
                  turn.steps(),
                  turn.commitsMade(),
                  turn.compacted(),
                  archive.title(turn.agent(), turn.session()).orElse(null),
                  aliasesOf(stored));
          case Commit commit ->
              new Hit.CommitContent(
                  commit.subject(),
                  commit.body(),
                  commit.author(),
                  commit.authorTime(),
                  commit.files(),
                  aliasesOf(stored));
          case SolvedIssue issue -> IssueHits.content(issue);
          case CodeChunk _, Note _ -> null;
        };
    Hit hit = hit(stored, links.of(stored), null, Match.NONE, content);
    String text =
        stored.item() instanceof CodeChunk chunk
            ? chunk.text()
            : stored.item() instanceof Note note ? note.text() : null;
    return text != null
        ? new Hit(
            hit.id(),
            hit.sourceType(),
            hit.repo(),
            hit.citation(),
            hit.title(),
            text,
            hit.time(),
            0,
            hit.details(),
            null,
            List.of(),
            List.of())
        : hit;
  }

  String titleOf(Turn turn) {
    return titles.of(turn);
  }

  private Hit hit(
      Stored stored, Fate fate, @Nullable Fix fix, Match match, Hit.@Nullable Content content) {
    String filedUnder = catalog.nameOf(stored.project());
    String repo = stored.item() instanceof Note note ? NoteHits.repo(note, filedUnder) : filedUnder;
    Shown shown =
        switch (stored.item()) {
          case Turn turn ->
              show(stored, turn, repo, fate, fixesOf(turn, fix, match, content != null), match);
          case SolvedIssue issue ->
              new Shown(
                  IssueHits.citation(issue),
                  issue.text().title(),
                  IssueHits.excerpt(issue, match.terms()),
                  IssueHits.details(issue));
          case Note note ->
              new Shown(
                  NoteHits.citation(note, notes.trustIn(note)),
                  NoteHits.title(note),
                  Excerpt.of(note.text(), match.terms(), PASSAGE).text(),
                  NoteHits.details(note, notes.trustIn(note)));
          case CodeChunk chunk ->
              new Shown(
                  "%s/%s:%d-%d".formatted(repo, chunk.path(), chunk.startLine(), chunk.endLine()),
                  requireNonNullElse(chunk.symbol(), chunk.path()),
                  Excerpt.of(chunk.text(), match.terms(), PASSAGE).text(),
                  new Hit.OfCode(chunk.path(), chunk.startLine(), chunk.endLine(), chunk.symbol()));
          case Commit commit ->
              new Shown(
                  "%s@%s \"%s\""
                      .formatted(
                          repo, commit.sha().substring(0, 9), Texts.cut(commit.subject(), TITLE)),
                  commit.subject(),
                  Excerpt.of(
                          Stream.concat(
                                  Stream.of(commit.subject(), commit.body().strip()),
                                  commit.files().stream())
                              .filter(part -> !part.isEmpty())
                              .collect(Collectors.joining("\n")),
                          match.terms(),
                          PASSAGE)
                      .text(),
                  new Hit.OfCommit(commit.sha()));
        };
    return new Hit(
        stored.id(),
        stored.id().type(),
        repo,
        shown.citation(),
        shown.title(),
        shown.text(),
        stored.item().time(),
        Math.round(match.score() * 1e4) / 1e4,
        shown.details(),
        content,
        match.folded(),
        match.explain());
  }

  private Shown show(
      Stored stored, Turn turn, String repo, Fate fate, List<Fix> fixes, Match match) {
    List<Quote> quotes =
        match.quotes().isEmpty()
            ? new Reading(turn, match.focus(), Map.of(), false).quotes(0)
            : match.quotes();
    String asked =
        Texts.cut(
            Texts.oneLine(
                turn.question().length() <= QUESTION
                    ? turn.question()
                    : Titles.gistOf(turn.question())),
            QUESTION);
    String question =
        SmallTalk.is(Analysis.terms(asked))
                && Collections.disjoint(Analysis.terms(asked), match.terms())
                && quotes.size() > 1
            ? ""
            : asked;
    String title = titleOf(turn);
    String agent = turn.agent() == Agent.CLAUDE ? "" : "[" + turn.agent().label() + "] ";
    String citation =
        (repo + " " + turn.time().atZone(zone).toLocalDate() + " " + agent + "session:" + title)
            .strip();
    String text =
        Quotation.alone(question, quotes).stream()
            .map(Quotation.Block::text)
            .collect(Collectors.joining("\n"));
    return new Shown(
        citation,
        titles.ofTurn(turn),
        text,
        new Hit.OfTurn(
            turn.agent(),
            turn.session(),
            turn.place().branch(),
            fate.commits().stream().map(CommitLink::sha).toList(),
            fate.commits(),
            fate.outcome(),
            fate.revertedBy(),
            outdating == null ? null : outdating.of(stored, fate, text).orElse(null),
            fixes,
            question,
            quotes));
  }

  /** A brief hit has only the fixes of what was asked about. */
  private List<Fix> fixesOf(Turn turn, @Nullable Fix sought, Match match, boolean whole) {
    if (sought != null || (!whole && match.terms().isEmpty())) {
      return sought == null ? List.of() : List.of(sought);
    }
    return new Fixes(archive)
        .in(turn).stream().filter(fix -> whole || fix.isAskedAbout(match.terms())).toList();
  }

  private List<Project.Alias> aliasesOf(Stored stored) {
    return catalog.withId(stored.project()).stream()
        .flatMap(project -> project.aliases().stream())
        .sorted(Comparator.comparing(Project.Alias::kind).thenComparing(Project.Alias::value))
        .toList();
  }
}
