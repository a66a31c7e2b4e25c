package dev.recollect.feature.indexing;

import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.component.archive.StateKey;
import java.util.function.UnaryOperator;

/**
 * A correction of what earlier releases stored, which {@link Repairs} applies to every item once
 * for each version.
 *
 * @param name the key under which the archive notes the version that was last applied
 * @param change keeps the item's id, and leaves a corrected item as it is, since a pass that was
 *     cut short is repeated. It runs outside any transaction.
 */
record Repair(String name, String version, UnaryOperator<Stored> change) {
  static Repair ofTurns(String name, String version, UnaryOperator<Turn> change) {
    return new Repair(
        name,
        version,
        stored ->
            stored.item() instanceof Turn turn
                ? new Stored(stored.project(), change.apply(turn))
                : stored);
  }

  StateKey<String> key() {
    return new StateKey<>(name, String.class);
  }
}
