package dev.recollect.feature.forget;

import dev.recollect.base.model.Item;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.ItemSelection;
import dev.recollect.component.index.TextAnalyzer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The titles that go with forgotten turns. An agent draws a title from the conversation, so one
 * goes if it has a word that only the forgotten turns hold.
 *
 * @param emptied the conversations that lose every turn, each by one of them
 * @param betraying those that go on without their title, likewise
 */
record ForgottenTitles(List<Turn> emptied, List<Turn> betraying) {
  static ForgottenTitles of(Archive archive, List<ItemId> ids) {
    Set<ItemId> gone = Set.copyOf(ids);
    Set<Long> seen = new HashSet<>();
    ForgottenTitles loss = new ForgottenTitles(new ArrayList<>(), new ArrayList<>());
    for (ItemId id : ids) {
      if (id.type() == SourceType.AGENT_TURN
          && archive.get(id).map(Stored::item).orElse(null) instanceof Turn turn
          && seen.add(Turn.groupOf(turn.agent(), turn.session()))) {
        archive
            .title(turn.agent(), turn.session())
            .ifPresent(title -> loss.judge(archive, turn, title, gone));
      }
    }
    return loss;
  }

  private void judge(Archive archive, Turn turn, String title, Set<ItemId> gone) {
    List<Item> kept = new ArrayList<>();
    List<Item> lost = new ArrayList<>();
    archive.scan(
        ItemSelection.ALL.inSession(turn.session()),
        stored -> (gone.contains(stored.id()) ? lost : kept).add(stored.item()));
    if (kept.isEmpty()) {
      emptied.add(turn);
    } else if (!wordsIn(kept, title).containsAll(wordsIn(lost, title))) {
      betraying.add(turn);
    }
  }

  /** Those of the title's words that the turns hold. */
  private static Set<String> wordsIn(List<Item> turns, String title) {
    Set<String> wanted = Set.copyOf(TextAnalyzer.terms(title));
    Set<String> found = new HashSet<>();
    turns.forEach(
        turn ->
            turn.mapText(
                text -> {
                  TextAnalyzer.terms(text).stream().filter(wanted::contains).forEach(found::add);
                  return text;
                }));
    return found;
  }
}
