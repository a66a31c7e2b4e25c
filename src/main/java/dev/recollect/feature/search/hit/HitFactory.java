package dev.recollect.feature.search.hit;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.config.Options;
import dev.recollect.base.model.Agent;
import dev.recollect.base.model.CodeChunk;
import dev.recollect.base.model.Commit;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.git.Worktree;
import dev.recollect.component.index.TextAnalyzer;
import dev.recollect.component.project.ProjectCatalog;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.provenance.CommitLink;
import dev.recollect.feature.provenance.CommitLinks;
import dev.recollect.feature.provenance.Fix;
import dev.recollect.feature.provenance.FixFinder;
import dev.recollect.feature.provenance.StalenessChecker;
import dev.recollect.feature.provenance.TurnOutcome;
import dev.recollect.feature.ranking.ScoreFactor;
import dev.recollect.feature.ranking.WeightedTerms;
import dev.recollect.feature.search.quote.Excerpt;
import dev.recollect.feature.search.quote.Quote;
import dev.recollect.feature.search.quote.QuoteSelection;
import dev.recollect.feature.search.quote.SmallTalk;
import dev.recollect.feature.search.quote.TurnPassages;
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
public final class HitFactory {
  private static final int TITLE = 80;
  private static final int QUESTION = 160;
  private static final int PASSAGE = 480;

  /** How an item came to be shown. A turn that comes without {@code quotes} is read for them. */
  public record Match(
      WeightedTerms focus,
      List<Quote> quotes,
      double score,
      List<ItemId> folded,
      List<ScoreFactor> explain) {
    public static final Match NONE = of(WeightedTerms.NONE, 0, List.of());

    public static Match of(WeightedTerms focus, double score, List<ScoreFactor> explain) {
      return new Match(focus, List.of(), score, List.of(), explain);
    }

    Set<String> terms() {
      return focus.terms();
    }
  }

  private record Shown(String citation, String title, String text, Hit.Details details) {}

  private final Archive archive;
  private final ProjectCatalog catalog;
  private final ZoneId zone;
  private final Titles titles;
  public final CommitLinks links;
  public final NoteRules notes;
  private final @Nullable StalenessChecker outdating;

  public HitFactory(Storage storage, Caller caller) {
    this(storage, caller, new NoteRules(storage, caller));
  }

  public HitFactory(Storage storage, Caller caller, NoteRules notes) {
    this(storage, caller, notes, true);
  }

  /** An export has every turn, too many to compare with today's code. */
  public static HitFactory forExport(Storage storage, Caller caller) {
    return new HitFactory(storage, caller, new NoteRules(storage, caller), false);
  }

  private HitFactory(Storage storage, Caller caller, NoteRules notes, boolean comparesCode) {
    this.notes = notes;
    this.archive = storage.archive();
    this.titles = new Titles(archive);
    this.catalog = storage.projects().catalog();
    this.zone = caller.environment().zone();
    this.links =
        new CommitLinks(
            archive,
            Duration.ofMinutes(caller.settings().get(Options.COMMIT_WINDOW)),
            () ->
                storage
                    .checkouts()
                    .clones(Worktree.containing(caller.environment().directory()).orElse(null)));
    this.outdating = comparesCode ? new StalenessChecker(archive, storage.index(), links) : null;
  }

  public Hit brief(Stored stored) {
    return brief(stored, links.of(stored), Match.NONE);
  }

  public Hit brief(Stored stored, TurnOutcome turnOutcome, Match match) {
    return hit(stored, turnOutcome, null, match, null);
  }

  /** A turn, with the user's words alone. */
  public Hit ofUser(Stored stored) {
    List<Quote> quotes =
        new TurnPassages((Turn) stored.item(), WeightedTerms.NONE, Map.of(), true).quotes(0);
    return brief(
        stored, links.of(stored), new Match(WeightedTerms.NONE, quotes, 0, List.of(), List.of()));
  }

  /** A turn that is shown for the sake of one of its fixes. */
  public Hit fixing(FixFinder.Known known, Match match) {
    return hit(known.turn(), links.of(known.turn()), known.fix(), match, null);
  }

  public Hit whole(Stored stored) {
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

  public String titleOf(Turn turn) {
    return titles.of(turn);
  }

  private Hit hit(
      Stored stored,
      TurnOutcome turnOutcome,
      @Nullable Fix fix,
      Match match,
      Hit.@Nullable Content content) {
    String filedUnder = catalog.nameOf(stored.project());
    String repo = stored.item() instanceof Note note ? NoteHits.repo(note, filedUnder) : filedUnder;
    Shown shown =
        switch (stored.item()) {
          case Turn turn ->
              show(
                  stored,
                  turn,
                  repo,
                  turnOutcome,
                  fixesOf(turn, fix, match, content != null),
                  match);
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
      Stored stored,
      Turn turn,
      String repo,
      TurnOutcome turnOutcome,
      List<Fix> fixes,
      Match match) {
    List<Quote> quotes =
        match.quotes().isEmpty()
            ? new TurnPassages(turn, match.focus(), Map.of(), false).quotes(0)
            : match.quotes();
    String asked =
        Texts.cut(
            Texts.oneLine(
                turn.question().length() <= QUESTION
                    ? turn.question()
                    : Titles.gistOf(turn.question())),
            QUESTION);
    String question =
        SmallTalk.is(TextAnalyzer.terms(asked))
                && Collections.disjoint(TextAnalyzer.terms(asked), match.terms())
                && quotes.size() > 1
            ? ""
            : asked;
    String title = titleOf(turn);
    String agent = turn.agent() == Agent.CLAUDE ? "" : "[" + turn.agent().label() + "] ";
    String citation =
        (repo + " " + turn.time().atZone(zone).toLocalDate() + " " + agent + "session:" + title)
            .strip();
    String text =
        QuoteSelection.alone(question, quotes).stream()
            .map(QuoteSelection.Block::text)
            .collect(Collectors.joining("\n"));
    return new Shown(
        citation,
        titles.ofTurn(turn),
        text,
        new Hit.OfTurn(
            turn.agent(),
            turn.session(),
            turn.place().branch(),
            turnOutcome.commits().stream().map(CommitLink::sha).toList(),
            turnOutcome.commits(),
            turnOutcome.outcome(),
            turnOutcome.revertedBy(),
            outdating == null ? null : outdating.of(stored, turnOutcome, text).orElse(null),
            fixes,
            question,
            quotes));
  }

  /** A brief hit has only the fixes of what was asked about. */
  private List<Fix> fixesOf(Turn turn, @Nullable Fix sought, Match match, boolean whole) {
    if (sought != null || (!whole && match.terms().isEmpty())) {
      return sought == null ? List.of() : List.of(sought);
    }
    return new FixFinder(archive)
        .in(turn).stream().filter(fix -> whole || fix.isAskedAbout(match.terms())).toList();
  }

  private List<Project.Alias> aliasesOf(Stored stored) {
    return catalog.withId(stored.project()).stream()
        .flatMap(project -> project.aliases().stream())
        .sorted(Comparator.comparing(Project.Alias::kind).thenComparing(Project.Alias::value))
        .toList();
  }
}
