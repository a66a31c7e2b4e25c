package dev.recollect.feature.why;

import static java.util.Objects.requireNonNull;

import dev.recollect.base.model.Project;
import dev.recollect.base.model.Stored;
import dev.recollect.component.archive.ItemSelection;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.feature.provenance.FixFinder;
import dev.recollect.feature.provenance.Handover;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.search.hit.HitFactory;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The operations that join conversations to code, commits and errors. */
public final class WhyOperations {
  private static final int MOST_FIXES = 2;

  /** What a command printed when it failed. */
  public record Failure(String output) {}

  /**
   * A conversation; with no session, the latest in the caller's repository other than {@code
   * except}.
   */
  public record Conversation(@Nullable String session, @Nullable String except)
      implements Operation<Optional<Handover>> {
    @Override
    public Optional<Handover> run(OperationContext context) {
      return new WhyOperations(context.get(Storage.class), context.get(IndexRefresher.class))
          .handOver(context.caller(), this);
    }
  }

  private final Storage storage;
  private final IndexRefresher refresher;

  public WhyOperations(Storage storage, IndexRefresher refresher) {
    this.storage = storage;
    this.refresher = refresher;
  }

  /**
   * The turns that fixed the error before, those of the caller's repository first. Never waits for
   * indexing.
   */
  public List<Hit> findFixes(Caller caller, Failure failure) {
    Project project = refresher.locate(caller).project();
    Predicate<Stored> here = turn -> project != null && turn.projects().contains(project.id());
    FixFinder all = new FixFinder(storage.archive());
    // Stored errors were masked, so this one must be too.
    String output = storage.home().masker().mask(failure.output());
    List<FixFinder.Known> near = all.of(output, here, MOST_FIXES);
    // Another repository's files mean nothing here, but its commands may.
    List<FixFinder.Known> found =
        near.isEmpty()
            ? all.of(output, here.negate(), MOST_FIXES).stream()
                .filter(known -> known.fix().files().isEmpty())
                .toList()
            : near;
    HitFactory hits = new HitFactory(storage, caller);
    return found.stream().map(known -> hits.fixing(known, HitFactory.Match.NONE)).toList();
  }

  private Optional<Handover> handOver(Caller caller, Conversation wanted) {
    Project project = refresher.locate(caller).project();
    if (wanted.session() == null && project == null) {
      return Optional.empty();
    }
    ItemSelection selection =
        wanted.session() != null
            ? ItemSelection.ALL.inSession(wanted.session())
            : ItemSelection.ALL.inProject(requireNonNull(project).id());
    return storage.archive().conversations(selection, 2).stream()
        .filter(talk -> !talk.session().equals(wanted.except()))
        .findFirst()
        .flatMap(talk -> Handover.of(storage.archive(), talk.agent(), talk.session()));
  }
}
