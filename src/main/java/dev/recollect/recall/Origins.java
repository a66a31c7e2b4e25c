package dev.recollect.recall;

import static java.util.Objects.requireNonNull;

import dev.recollect.archive.Selection;
import dev.recollect.ingest.Freshness;
import dev.recollect.ingest.Memory;
import dev.recollect.model.Project;
import dev.recollect.model.Stored;
import dev.recollect.operation.Caller;
import dev.recollect.operation.Gate;
import dev.recollect.operation.Operation;
import dev.recollect.provenance.Fixes;
import dev.recollect.provenance.Handover;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The operations that join conversations to code, commits and errors. */
public final class Origins {
  private static final int MOST_FIXES = 2;

  /** What a command printed when it failed. */
  public record Failure(String output) {}

  /**
   * A conversation; with no session, the latest in the caller's repository other than {@code
   * except}.
   */
  public record Conversation(@Nullable String session, @Nullable String except) {}

  public final Operation<Why.Request, Why.Answer> why;

  /**
   * The turns that fixed the error before, those of the caller's repository first. Never waits for
   * indexing.
   */
  public final Operation<Failure, List<Hit>> fixes;

  /** Never waits for indexing. */
  public final Operation<Conversation, Optional<Handover>> handover;

  private final Memory memory;
  private final Freshness freshness;

  public Origins(Gate gate, Memory memory, Freshness freshness) {
    this.memory = memory;
    this.freshness = freshness;
    why = gate.reading(new Why(memory, freshness)::why);
    fixes = gate.reading(this::findFixes);
    handover = gate.reading(this::handOver);
  }

  private List<Hit> findFixes(Caller caller, Failure failure) {
    Project project = freshness.locate(caller).project();
    Predicate<Stored> here = turn -> project != null && turn.projects().contains(project.id());
    Fixes all = new Fixes(memory.archive());
    // Stored errors were masked, so this one must be too.
    String output = memory.home().masker().mask(failure.output());
    List<Fixes.Known> near = all.of(output, here, MOST_FIXES);
    // Another repository's files mean nothing here, but its commands may.
    List<Fixes.Known> found =
        near.isEmpty()
            ? all.of(output, here.negate(), MOST_FIXES).stream()
                .filter(known -> known.fix().files().isEmpty())
                .toList()
            : near;
    Hits hits = new Hits(memory, caller);
    return found.stream().map(known -> hits.fixing(known, Hits.Match.NONE)).toList();
  }

  private Optional<Handover> handOver(Caller caller, Conversation wanted) {
    Project project = freshness.locate(caller).project();
    if (wanted.session() == null && project == null) {
      return Optional.empty();
    }
    Selection selection =
        wanted.session() != null
            ? Selection.ALL.inSession(wanted.session())
            : Selection.ALL.inProject(requireNonNull(project).id());
    return memory.archive().conversations(selection, 2).stream()
        .filter(talk -> !talk.session().equals(wanted.except()))
        .findFirst()
        .flatMap(talk -> Handover.of(memory.archive(), talk.agent(), talk.session()));
  }
}
