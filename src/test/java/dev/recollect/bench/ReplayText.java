package dev.recollect.bench;

import dev.recollect.base.model.Remark;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.component.project.FolderNames;
import dev.recollect.feature.provenance.FixFinder;
import java.util.List;
import java.util.StringJoiner;

/** Tells a stranger what happened around something that a hook said. */
final class ReplayText {
  private ReplayText() {}

  static String block(String label, String text) {
    return "%s:\n%s\n".formatted(label, text.strip().indent(4));
  }

  static String brief(String text, int longest) {
    return Texts.cut(Texts.oneLine(text), longest);
  }

  /** The start and the end of a long output. */
  static String ends(String text, int longest) {
    return text.length() <= longest
        ? text
        : Texts.cut(text, longest / 2)
            + "\n"
            + text.substring(Texts.boundary(text, text.length() - longest / 2));
  }

  /** The first turn and the last few. */
  static String outline(List<Turn> turns, int last, int longest) {
    StringJoiner text = new StringJoiner("\n");
    for (int at = 0; at < turns.size(); at++) {
      Turn turn = turns.get(at);
      if (at == 0 || at >= turns.size() - last) {
        text.add(
            "[turn %d of %d] user: %s"
                .formatted(at + 1, turns.size(), brief(turn.question(), longest)));
        turn.remarks().reversed().stream()
            .filter(remark -> remark.voice() == Remark.Voice.AGENT)
            .limit(1)
            .forEach(remark -> text.add("  agent's last words: " + brief(remark.text(), longest)));
        turn.commitsMade().forEach(made -> text.add("  committed: " + made.subject()));
      }
    }
    return text.toString();
  }

  static String work(List<Turn> turns) {
    return "edited: %s\nbuilds and tests run: %s"
        .formatted(
            turns.stream()
                .flatMap(turn -> turn.files().stream())
                .map(FolderNames::nameOf)
                .distinct()
                .limit(12)
                .toList(),
            turns.stream()
                .flatMap(turn -> turn.stepsOf(Step.Command.class).stream())
                .map(Step.Command::command)
                .filter(FixFinder::isCheck)
                .map(command -> brief(command, 70))
                .distinct()
                .limit(6)
                .toList());
  }

  /** What the agent said and did from this step of a turn on. */
  static String from(Turn turn, int first) {
    StringJoiner text = new StringJoiner("\n");
    for (int at = first; at <= Math.min(turn.steps().size(), first + 6); at++) {
      int done = at;
      turn.remarks().stream()
          .filter(remark -> remark.stepsBefore() == done)
          .forEach(remark -> text.add("said: " + brief(remark.text(), 350)));
      if (at < turn.steps().size()) {
        text.add(describe(turn.steps().get(at)));
      }
    }
    return text.toString();
  }

  private static String describe(Step step) {
    return switch (step) {
      case Step.Command run ->
          "ran (%s): %s => %s"
              .formatted(run.status(), brief(run.command(), 140), brief(run.output(), 140));
      case Step.Edit edit ->
          "edited "
              + FolderNames.nameOf(edit.path())
              + (edit.hunk() == null
                  ? ""
                  : ": `%s` => `%s`"
                      .formatted(
                          brief(edit.hunk().before(), 200), brief(edit.hunk().after(), 200)));
      case Step.Failure failure -> "tool failed: " + brief(failure.message(), 100);
    };
  }
}
