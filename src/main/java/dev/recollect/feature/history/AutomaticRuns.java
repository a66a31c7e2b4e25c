package dev.recollect.feature.history;

import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells the conversations that a script or a button started from those that a person held. */
public final class AutomaticRuns {
  private static final int FEWEST_ALIKE = 3;
  private static final int OPENING = 40;

  private AutomaticRuns() {}

  /**
   * The sessions among these that have one turn of their own, changed nothing, and open with no
   * prompt or as two others do.
   *
   * @param conversations the turns of each, oldest first
   */
  public static Set<String> among(Collection<List<Turn>> conversations) {
    Map<String, List<Turn>> alike =
        conversations.stream()
            .map(
                turns ->
                    turns.stream()
                        .filter(turn -> turn.subagent() == null || turn.equals(turns.getFirst()))
                        .toList())
            .filter(
                own ->
                    own.size() == 1
                        && own.getFirst().files().isEmpty()
                        && own.getFirst().commitsMade().isEmpty())
            .map(List::getFirst)
            .collect(Collectors.groupingBy(AutomaticRuns::openingOf));
    return alike.entrySet().stream()
        .filter(runs -> runs.getKey().isEmpty() || runs.getValue().size() >= FEWEST_ALIKE)
        .flatMap(runs -> runs.getValue().stream())
        .map(Turn::session)
        .collect(Collectors.toSet());
  }

  static String openingOf(Turn turn) {
    return turn.prompt() == null
        ? ""
        : Texts.cut(TurnQuotes.request(turn).replaceAll("\\d", ""), OPENING);
  }
}
