package dev.recollect.feature.history;

import dev.recollect.base.model.SourceType;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.index.VectorEstimates;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.feature.search.hit.NoteRules;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code stats} operation: what is stored, how fresh it is, and what could not be read. */
public final class Statistics {
  public record Request() implements Operation<Stats> {
    @Override
    public Stats run(OperationContext context) {
      return new Statistics(context.get(Storage.class), context.get(IndexRefresher.class))
          .stats(context.caller(), this);
    }
  }

  /**
   * @param model null without one
   * @param pending the items that are not yet found by meaning
   * @param estimated the items that are, but through an estimate of their vector
   * @param paused true after {@code index --no-embed}
   */
  public record Vectors(@Nullable String model, long pending, long estimated, boolean paused) {}

  /** {@code newest} has the time of the latest item of each type and agent. */
  public record Stats(
      Map<String, Long> documents,
      Map<String, Long> agents,
      Map<String, Long> repos,
      Map<String, Instant> newest,
      List<Archive.Skipped> skipped,
      Vectors vectors) {}

  private final Storage storage;
  private final IndexRefresher refresher;

  public Statistics(Storage storage, IndexRefresher refresher) {
    this.storage = storage;
    this.refresher = refresher;
  }

  public Stats stats(Caller caller, Request request) {
    refresher.prepareReport(caller);
    new NoteRules(storage, caller).catchUp();
    Map<String, Long> documents = new LinkedHashMap<>();
    Stream.of(SourceType.values()).forEach(type -> documents.put(type.label(), 0L));
    Map<String, Long> agents = new TreeMap<>();
    Map<String, Long> repos = new TreeMap<>();
    Map<String, Instant> newest = new TreeMap<>();
    for (Archive.Count count : storage.archive().counts()) {
      documents.merge(count.type().label(), count.items(), Long::sum);
      newest.merge(count.type().label(), count.newest(), Statistics::later);
      storage
          .projects()
          .catalog()
          .withId(count.project())
          .ifPresent(project -> repos.merge(project.name(), count.items(), Long::sum));
      if (count.agent() != null) {
        agents.merge(count.agent().label(), count.items(), Long::sum);
        newest.merge(count.agent().label(), count.newest(), Statistics::later);
      }
    }
    return new Stats(
        documents,
        agents,
        repos,
        newest,
        storage.archive().skipped(),
        new Vectors(
            storage.model().name().orElse(null),
            storage.index().unembeddedCount(),
            storage.index().estimates().map(VectorEstimates::count).orElse(0L),
            !storage.home().embeds()));
  }

  private static Instant later(Instant one, Instant other) {
    return one.isAfter(other) ? one : other;
  }
}
