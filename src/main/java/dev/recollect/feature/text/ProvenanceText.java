package dev.recollect.feature.text;

import dev.recollect.base.model.RecalledText;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.history.Handover;
import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.provenance.Certainty;
import dev.recollect.feature.provenance.CommitLink;
import dev.recollect.feature.provenance.Outcome;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.search.quote.SafeText;
import dev.recollect.feature.why.Why;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Writes what is known of a hit's origin and outcome, in {@link HitText}'s layout. */
public record ProvenanceText(HitText hits) {
  private static final int MOST_COMMITS = 2;
  private static final int MOST_PROPOSALS = 2;
  private static final int BYTES_OF_BODIES = 1_000;

  /** {@code mostTurns} keeps an agent's answer short; the rest are counted. */
  public String of(Why.Answer answer, int mostTurns) {
    String place =
        SafeText.line(answer.path())
            + (answer.line() == null ? "" : ":" + answer.line())
            + (answer.lastLine() == null ? "" : "-" + answer.lastLine());
    if (answer.commits().isEmpty() && answer.turns().isEmpty() && answer.notes().isEmpty()) {
      return "recollect: no commit, conversation or note is known for " + place + ".";
    }
    StringJoiner text = new StringJoiner("\n\n");
    text.add(
        hits.style()
            .faint()
            .apply(
                "%swhy %s: %s, %s, %s"
                    .formatted(
                        RecalledText.HEADER,
                        place,
                        Texts.count(answer.commits().size(), "commit"),
                        Texts.count(answer.turns().size(), "turn"),
                        Texts.count(answer.notes().size(), "note"))));
    boolean whole = mostTurns == Integer.MAX_VALUE;
    if (!answer.commits().isEmpty()) {
      StringJoiner commits = new StringJoiner("\n");
      int room = whole ? Integer.MAX_VALUE : BYTES_OF_BODIES;
      for (Why.Change commit : answer.commits()) {
        commits.add(
            "→ commit %s %s: %s"
                .formatted(
                    ((Hit.OfCommit) commit.hit().details()).sha().substring(0, 9),
                    commit.hit().time().toString().substring(0, 10),
                    SafeText.line(Texts.cut(commit.hit().title(), 100))));
        String body = commit.gist();
        if (!body.isEmpty() && Texts.bytes(body) <= room) {
          commits.add(SafeText.block(body).indent(2).stripTrailing());
          room -= Texts.bytes(body);
        }
      }
      text.add(commits.toString());
    }
    int number = 0;
    Set<String> proposed = new HashSet<>();
    for (Why.Linked turn : answer.turns().stream().limit(mostTurns).toList()) {
      StringJoiner lines = new StringJoiner("\n").add(hits.brief(++number, turn.hit(), Set.of()));
      Why.Proposal proposal = turn.proposal();
      if (proposal != null
          && answer.turns().stream()
              .limit(mostTurns)
              .noneMatch(listed -> listed.hit().id().equals(proposal.id()))
          && (whole || proposed.size() < MOST_PROPOSALS)
          && proposed.add(proposal.text())) {
        lines.add(
            "→ said before (id %s): %s".formatted(proposal.id(), SafeText.block(proposal.text())));
      }
      text.add(lines.add("→ link: " + turn.certainty().label()).toString());
    }
    for (Hit note : answer.notes().stream().limit(mostTurns).toList()) {
      text.add(hits.brief(++number, note, Set.of()));
    }
    int left = answer.turns().size() + answer.notes().size() - number;
    if (left > 0) {
      text.add("… and %d more; `recollect why` prints all.".formatted(left));
    }
    return text.add(hits.style().faint().apply(HitText.FOOTER)).toString();
  }

  /** The lines under a turn: its commits, its outcome and what it fixed. */
  static List<String> linesOf(Hit.OfTurn turn, boolean whole) {
    List<String> lines = new ArrayList<>();
    turn.commitLinks().stream()
        .limit(whole ? Long.MAX_VALUE : MOST_COMMITS)
        .forEach(
            link ->
                lines.add(
                    "→ commit "
                        + describe(link, whole)
                        + (whole
                            ? " (%s, by %s)"
                                .formatted(link.certainty().label(), link.basis().label())
                            : link.certainty() == Certainty.LIKELY ? " (likely)" : "")));
    if (turn.revertedBy() != null) {
      lines.add("→ warning: reverted by " + describe(turn.revertedBy(), whole));
    } else if (turn.outcome() != Outcome.UNKNOWN) {
      lines.add("→ outcome: " + turn.outcome().label());
    }
    if (turn.outdated() != null) {
      lines.add("→ out of date: " + SafeText.line(turn.outdated().describe()));
    }
    turn.fixes().stream()
        .limit(whole ? Long.MAX_VALUE : 1)
        .forEach(
            fix ->
                lines.add(
                    "→ fixed by: "
                        + (whole
                            ? SafeText.line(
                                fix.summary()
                                    + " ("
                                    + fix.error()
                                    + ")"
                                    + (fix.cause() == null ? "" : " " + fix.cause()))
                            : HitText.cutBytes(SafeText.line(fix.summary()), 200))));
    return lines;
  }

  /** What follows an item in full: a commit's conversations, or how to take over a turn's. */
  static List<String> sectionsOf(Lookup.Shown shown) {
    List<String> sections = new ArrayList<>();
    if (!shown.conversations().isEmpty()) {
      sections.add(
          shown.conversations().stream()
              .map(
                  turn ->
                      "→ %s (id %s, %s)"
                          .formatted(
                              SafeText.line(turn.hit().citation()),
                              turn.hit().id(),
                              turn.certainty().label()))
              .collect(Collectors.joining("\n", "Conversations:\n", "")));
    }
    Handover handover = shown.handover();
    if (handover != null) {
      sections.add("Resume: " + SafeText.block(handover.resume()));
      sections.add(
          handover.lines().stream()
              .map(line -> "  " + SafeText.line(line))
              .collect(Collectors.joining("\n", "Hand-over brief:\n", "")));
    }
    return sections;
  }

  private static String describe(CommitLink link, boolean whole) {
    String subject = SafeText.line(link.subject());
    return link.sha().substring(0, 7) + ": " + (whole ? subject : HitText.cutBytes(subject, 60));
  }
}
