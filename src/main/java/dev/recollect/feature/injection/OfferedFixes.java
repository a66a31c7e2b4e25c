package dev.recollect.feature.injection;

import dev.recollect.base.model.Project;
import dev.recollect.base.model.Stored;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.provenance.Fix;
import dev.recollect.feature.provenance.FixFinder;
import dev.recollect.feature.search.quote.SafeText;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the fixes that are worth giving for a failed command. It never waits for indexing. */
record OfferedFixes(Storage storage, Caller caller, @Nullable Project project) {
  private static final int MOST = 2;
  private static final int LONGEST_ERROR = 200;

  /**
   * This repository's; failing those, another's that took only commands, since its files mean
   * nothing here.
   */
  List<FixFinder.Known> of(String output) {
    Predicate<Stored> here = turn -> project != null && turn.projects().contains(project.id());
    FixFinder all = new FixFinder(storage.archive());
    // Stored errors were masked, so this one must be too.
    String masked = storage.home().masker().mask(output);
    List<FixFinder.Known> near = all.toOffer(masked, here, MOST);
    List<FixFinder.Known> found =
        near.isEmpty()
            ? all.toOffer(masked, here.negate(), MOST).stream()
                .filter(known -> known.fix().files().isEmpty())
                .toList()
            : near;
    Set<Long> errors = new HashSet<>();
    return found.stream().filter(known -> errors.add(known.fix().fingerprint())).toList();
  }

  /** The commands, the lines that changed, and the cause. */
  Passage passageOf(FixFinder.Known known) {
    Fix fix = known.fix();
    Stored turn = known.turn();
    StringJoiner text = new StringJoiner("\n");
    text.add(
        SafeText.line(
            "Recollect saw this error fixed in %s on %s (id %s): %s"
                .formatted(
                    storage.projects().catalog().nameOf(turn.project()),
                    LocalDate.ofInstant(turn.item().time(), caller.environment().zone()),
                    turn.id(),
                    Texts.cut(fix.error(), LONGEST_ERROR))));
    if (fix.cause() != null) {
      text.add("→ the agent said: " + SafeText.line(fix.cause()));
    }
    text.add("→ fixed by: " + SafeText.line(fix.outline()));
    for (Fix.Change change : fix.changes()) {
      if (fix.files().size() > 1) {
        text.add("  " + SafeText.line(change.path()));
      }
      change.hunk().before().lines().forEach(line -> text.add("  - " + SafeText.line(line)));
      change.hunk().after().lines().forEach(line -> text.add("  + " + SafeText.line(line)));
    }
    return new Passage(text.toString(), List.of(new Memory(turn.id(), InjectionReason.FIX)));
  }
}
