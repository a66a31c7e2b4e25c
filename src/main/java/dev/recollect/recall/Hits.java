package dev.recollect.recall;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.archive.Archive;
import dev.recollect.config.Options;
import dev.recollect.git.Worktree;
import dev.recollect.ingest.Memory;
import dev.recollect.ingest.Passages;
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
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes {@link Hit}s of stored items: the citation, the excerpt and the details of each source. */
final class Hits {
  private static final int TITLE = 80;
  private static final int QUESTION = 200;
  private static final int REPLY = 320;
  private static final int STEP = 200;
  private static final int PASSAGE = 480;

  /**
   * How an item came to be shown. {@code nearestPassage} is the hash of its best match by meaning.
   */
  record Match(
      Set<String> terms,
      long nearestPassage,
      double score,
      List<ItemId> folded,
      List<Factor> explain) {
    static final Match NONE = new Match(Set.of(), 0, 0, List.of(), List.of());
  }

  private record Shown(String citation, String title, String text, Hit.Details details) {}

  private final Archive archive;
  private final Catalog catalog;
  private final ZoneId zone;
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

  /** The agent's own title for the conversation, else the turn's first line. */
  String titleOf(Turn turn) {
    String title =
        archive
            .title(turn.agent(), turn.session())
            .orElseGet(
                () ->
                    Texts.firstLine(
                        Stream.concat(
                                Stream.of(turn.question(), turn.answer()),
                                Passages.detailsOf(turn).stream())
                            .filter(text -> !text.isBlank())
                            .findFirst()
                            .orElse(String.join(", ", turn.files()))));
    return Texts.cut(Texts.oneLine(title), TITLE);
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
    Excerpt question = Excerpt.of(turn.question(), match.terms(), QUESTION);
    Excerpt reply = Excerpt.of(turn.answer(), match.terms(), REPLY);
    if (reply.matched().isEmpty() && turn.answer().length() > REPLY) {
      reply = Excerpt.of(unmatchedReply(turn, match), Set.of(), REPLY);
    }
    Set<String> unseen = new HashSet<>(match.terms());
    unseen.removeAll(question.matched());
    unseen.removeAll(reply.matched());
    boolean wordless = turn.question().isBlank() && turn.answer().isBlank();
    Optional<Excerpt> step =
        Stream.concat(
                Passages.detailsOf(turn).stream(),
                turn.files().stream().map(file -> "edited " + file))
            .map(detail -> Excerpt.of(detail, match.terms(), STEP))
            .filter(excerpt -> wordless || !Collections.disjoint(excerpt.matched(), unseen))
            .max(Comparator.comparingInt(excerpt -> excerpt.matched().size()));
    String title = titleOf(turn);
    String agent = turn.agent() == Agent.CLAUDE ? "" : "[" + turn.agent().label() + "] ";
    String citation =
        (repo + " " + turn.time().atZone(zone).toLocalDate() + " " + agent + "session:" + title)
            .strip();
    String text =
        Stream.concat(Stream.of(question, reply), step.stream())
            .map(Excerpt::text)
            .filter(part -> !part.isBlank())
            .collect(Collectors.joining("\n"));
    return new Shown(
        citation,
        title,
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
            question.text(),
            reply.text(),
            step.map(Excerpt::text).orElse(null)));
  }

  /**
   * With no word to go by: the passage that matched by meaning, else the end, where agents sum up
   * their work.
   */
  private static String unmatchedReply(Turn turn, Match match) {
    List<String> passages = Passages.of(turn);
    return passages.stream()
        .skip(1)
        .filter(passage -> Passages.hashOf(passage) == match.nearestPassage())
        .map(passage -> "…" + passage)
        .findFirst()
        .orElseGet(
            () -> {
              String answer = turn.answer();
              int paragraph = answer.indexOf("\n\n", Math.max(0, answer.length() - 3 * REPLY));
              return turn.steps().isEmpty() || answer.length() < 3 * REPLY || paragraph < 0
                  ? answer
                  : "…" + answer.substring(paragraph).strip();
            });
  }

  /** A brief hit has only the fixes of what was asked about. */
  private List<Fix> fixesOf(Turn turn, @Nullable Fix sought, Match match, boolean whole) {
    if (sought != null || (!whole && match.terms().isEmpty())) {
      return Stream.ofNullable(sought).toList();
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
