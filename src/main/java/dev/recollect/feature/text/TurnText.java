package dev.recollect.feature.text;

import dev.recollect.base.model.Remark;
import dev.recollect.base.model.Step;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.search.quote.SafeText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Writes a turn as it happened: what was said, with the steps in their places. */
record TurnText(HitText.Style style, boolean unfolded) {
  private static final int FOLDED_LINE = 110;

  /** The blocks after the prompt, each as it is printed. */
  List<String> blocksOf(Hit.TurnContent turn) {
    List<String> blocks = new ArrayList<>();
    int step = 0;
    for (Remark remark : turn.remarks()) {
      int before = Math.clamp(remark.stepsBefore(), step, turn.steps().size());
      addSteps(blocks, turn.steps().subList(step, before));
      step = before;
      blocks.add(
          remark.voice() == Remark.Voice.SUBAGENT && !unfolded
              ? style
                  .faint()
                  .apply(
                      folded(
                          "Subagent (%s): %s"
                              .formatted(
                                  Texts.count(remark.text().lines().count(), "line"),
                                  Texts.firstLine(remark.text()))))
              : labelOf(remark.voice()) + SafeText.block(remark.text()));
    }
    addSteps(blocks, turn.steps().subList(step, turn.steps().size()));
    return blocks;
  }

  static String promptOf(Hit.TurnContent turn) {
    return turn.prompt() != null
        ? "Q: " + SafeText.block(turn.prompt())
        : turn.brief() == null ? "" : "Q: (from the agent) " + SafeText.block(turn.brief());
  }

  static String labelOf(Remark.Voice voice) {
    return switch (voice) {
      case AGENT -> "A: ";
      case USER -> "Q: ";
      case SUBAGENT -> "A: (from a subagent) ";
    };
  }

  private void addSteps(List<String> blocks, List<Step> steps) {
    if (!steps.isEmpty()) {
      blocks.add(
          steps.stream()
              .map(
                  step ->
                      unfolded
                          ? SafeText.block(describe(step))
                          : style.faint().apply("  " + line(step)))
              .collect(Collectors.joining("\n")));
    }
  }

  private static String line(Step step) {
    return step instanceof Step.Command run
        ? folded("$ " + run.command()) + statusOf(run)
        : folded(describe(step));
  }

  private static String folded(String text) {
    return Texts.cut(SafeText.line(text), FOLDED_LINE);
  }

  private static String describe(Step step) {
    return switch (step) {
      case Step.Command run ->
          ("$ " + run.command() + statusOf(run) + "\n" + run.output().indent(2)).stripTrailing();
      case Step.Edit edit ->
          "edited %s (+%d -%d)".formatted(edit.path(), edit.added().size(), edit.removed().size());
      case Step.Failure failure -> failure.tool() + " failed: " + failure.message();
    };
  }

  private static String statusOf(Step.Command run) {
    return run.status() == Step.Status.FAILED ? "  [failed]" : "";
  }
}
