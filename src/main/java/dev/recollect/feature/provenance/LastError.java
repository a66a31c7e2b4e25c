package dev.recollect.feature.provenance;

import dev.recollect.base.model.Step;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The last build, test or lint of a conversation that failed.
 *
 * @param resolved whether the same command passed later
 */
public record LastError(String command, String error, boolean resolved) {
  private static final int LONGEST = 200;

  /**
   * Empty if the log does not show how it ended. Whatever was edited or run afterwards may have got
   * past the failure, or the failure may have been meant, as that of a test written before its
   * code.
   */
  public static Optional<LastError> in(List<Turn> turns) {
    List<CommandRun> later = new ArrayList<>();
    boolean movedOn = false;
    for (Turn turn : turns.reversed()) {
      for (Step step : turn.steps().reversed()) {
        if (step instanceof Step.Command command) {
          CommandRun run = CommandRun.of(command);
          if (run.checks() && run.failed()) {
            boolean resolved =
                later.stream().anyMatch(again -> again.repeats(run) && again.passed());
            return resolved || !(movedOn || run.switchesCode())
                ? Optional.of(of(command, resolved))
                : Optional.empty();
          }
          later.add(run);
          movedOn |= !run.programs().isEmpty() && !run.failed();
        }
        movedOn |= step instanceof Step.Edit;
      }
      movedOn |= turn.prompt() != null;
    }
    return Optional.empty();
  }

  private static LastError of(Step.Command command, boolean resolved) {
    String error =
        ErrorLines.in(command.output()).stream()
            .map(ErrorLines.Found::line)
            .findFirst()
            .orElseGet(() -> Texts.firstLine(command.error().orElse("")));
    return new LastError(
        Texts.cut(Texts.oneLine(command.command()), LONGEST),
        Texts.cut(Texts.oneLine(error), LONGEST),
        resolved);
  }
}
