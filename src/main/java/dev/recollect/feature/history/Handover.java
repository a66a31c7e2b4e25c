package dev.recollect.feature.history;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.ItemSelection;
import dev.recollect.component.index.TextAnalyzer;
import dev.recollect.feature.provenance.CommitLinks;
import dev.recollect.feature.provenance.LastError;
import dev.recollect.feature.provenance.Outcome;
import dev.recollect.feature.provenance.ResumeCommand;
import dev.recollect.feature.search.quote.SmallTalk;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What another agent needs to take over a conversation. Every part is quoted from it or shown by
 * git, and none is an order.
 *
 * @param resume the shell command that reopens it in its own agent
 * @param goal its first request that names a subject
 * @param latestRequest its last such request; null when that is the first
 * @param conclusion the answer to the last such request, or to the "yes" that followed
 * @param afterwards the end of the conversation, if it went on without a new subject
 * @param files the most recently edited first
 * @param nextStep what its last answer left open
 * @param unanswered whether the log ends before the answer to its last prompt
 */
public record Handover(
    String resume,
    String goal,
    @Nullable String latestRequest,
    @Nullable String conclusion,
    @Nullable Exchange afterwards,
    List<String> decisions,
    List<String> files,
    @Nullable String branch,
    Delivery delivery,
    @Nullable LastError lastError,
    @Nullable String nextStep,
    boolean unanswered) {
  private static final int MOST_DECISIONS = 5;
  private static final int MOST_FILES = 15;
  private static final int LONGEST_ASIDE = 160;

  public record Exchange(String request, String answer) {}

  /** Empty when none of the conversation is stored. */
  public static Optional<Handover> of(
      Archive archive, CommitLinks links, Agent agent, String session) {
    List<Stored> turns = turnsOf(archive, agent, session);
    return turns.isEmpty() ? Optional.empty() : Optional.of(of(archive, links, turns));
  }

  /** With its subagents' turns, oldest first. */
  public static List<Stored> turnsOf(Archive archive, Agent agent, String session) {
    List<Stored> turns = new ArrayList<>();
    archive.scan(
        ItemSelection.ALL.inSession(session),
        stored -> {
          if (stored.item() instanceof Turn turn && turn.agent() == agent) {
            turns.add(stored);
          }
        });
    return turns;
  }

  /** {@code stored} is not empty. */
  public static Handover of(Archive archive, CommitLinks links, List<Stored> stored) {
    List<Turn> all = stored.stream().map(one -> (Turn) one.item()).toList();
    List<Turn> own = all.stream().filter(turn -> turn.subagent() == null).toList();
    List<Turn> turns = own.isEmpty() ? all : own;
    List<Turn> asked = turns.stream().filter(turn -> !turn.question().isBlank()).toList();
    List<Turn> requests = asked.stream().filter(TurnQuotes::hasSubject).toList();
    Turn first =
        Stream.of(
                asked.stream().limit(1).filter(turn -> !turn.steps().isEmpty()),
                requests.stream(),
                asked.stream(),
                turns.stream())
            .flatMap(some -> some)
            .findFirst()
            .orElseThrow();
    Turn latest = requests.isEmpty() ? first : requests.getLast();
    List<Turn> since = turns.subList(turns.indexOf(latest), turns.size());
    Turn concluding =
        since.reversed().stream()
            .filter(turn -> !turn.files().isEmpty())
            .findFirst()
            .orElse(latest);
    // One word is enough of a subject for a prompt that led to edits, which are then its answer.
    Turn answered =
        SmallTalk.subjectTermsIn(TextAnalyzer.terms(TurnQuotes.request(concluding))) > 0
            ? concluding
            : latest;
    Turn last = turns.getLast();
    return new Handover(
        ResumeCommand.of(archive, turns.getFirst()),
        TurnQuotes.request(first),
        TurnQuotes.request(answered).equals(TurnQuotes.request(first))
            ? null
            : TurnQuotes.request(answered),
        TurnQuotes.conclusion(concluding).orElse(null),
        last.equals(concluding)
            ? null
            : TurnQuotes.conclusion(last)
                .map(
                    answer ->
                        new Exchange(TurnQuotes.request(last), Texts.cut(answer, LONGEST_ASIDE)))
                .orElse(null),
        turns.stream().flatMap(TurnQuotes::decisions).distinct().toList().reversed().stream()
            .limit(MOST_DECISIONS)
            .toList()
            .reversed(),
        all.reversed().stream()
            .flatMap(turn -> turn.files().reversed().stream())
            .distinct()
            .limit(MOST_FILES)
            .toList(),
        last.place().branch(),
        Delivery.of(stored, links),
        LastError.in(turns).orElse(null),
        TurnQuotes.leftOpen(last).orElse(null),
        !TurnQuotes.isAnswered(last) && !last.question().isBlank());
  }

  /** The parts, a line each, not yet quoted for display. */
  public List<String> lines() {
    return Stream.of(
            story().stream(),
            decisions.stream().map(decision -> "Decided: " + decision),
            Stream.of(files)
                .filter(list -> !list.isEmpty())
                .map(list -> "Edited: " + String.join(", ", list)),
            delivery.describe().stream(),
            looseEnds().stream())
        .flatMap(some -> some)
        .toList();
  }

  /** The lines on what was asked and answered. */
  public List<String> story() {
    List<String> lines = new ArrayList<>();
    if (!goal.isEmpty()) {
      lines.add((latestRequest == null ? "Asked: " : "Asked first: ") + goal);
    }
    if (latestRequest != null) {
      lines.add("Asked later: " + latestRequest);
    }
    if (conclusion != null) {
      lines.add("Concluded: " + conclusion);
    }
    if (afterwards != null) {
      lines.add(
          afterwards.request().isEmpty()
              ? "Last said: " + afterwards.answer()
              : "Last said, to \"%s\": %s"
                  .formatted(
                      Texts.cut(afterwards.request(), LONGEST_ASIDE / 2), afterwards.answer()));
    }
    return lines;
  }

  /** The lines on what was open when it ended. Work that has shipped since has settled that. */
  public List<String> looseEnds() {
    List<String> lines = new ArrayList<>();
    if (delivery.outcome() != Outcome.SHIPPED) {
      if (lastError != null && !lastError.resolved()) {
        lines.add(
            "Its last check failed: `%s`: %s".formatted(lastError.command(), lastError.error()));
      }
      if (unanswered) {
        lines.add("The log ends before the answer to its last prompt.");
      }
    }
    if (nextStep != null && !(nextStep.endsWith("?") && delivery.outcome() == Outcome.SHIPPED)) {
      lines.add("Left open then: " + nextStep);
    }
    return lines;
  }
}
