package dev.recollect.feature.maintenance;

import dev.recollect.base.concurrent.BackgroundJob;
import dev.recollect.base.concurrent.Worker;
import dev.recollect.base.config.Settings;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.component.index.Filter;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Notices;
import dev.recollect.feature.search.OpenConversations;
import dev.recollect.feature.search.Search;
import dev.recollect.feature.text.HitText;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Searches a large home for its own newest prompts, once in a daemon's life, and throws the results
 * away. A daemon may only ever get some dozen searches, and without this they would all run before
 * the JVM has compiled their code.
 */
public final class SearchRehearsal implements AutoCloseable {
  /** A smaller home is quick to search as it is. */
  private static final long FEWEST_CHANGES = 10_000;

  private static final int SEARCHES = 300;
  private static final int QUERY_LENGTH = 80;

  /** How long real work is left alone. */
  private static final Duration PAUSE = Duration.ofSeconds(1);

  private final Storage storage;
  private final IndexRefresher refresher;
  private final Search search;
  private final Worker worker;
  private final AtomicBoolean started = new AtomicBoolean();
  private volatile boolean closed;

  public SearchRehearsal(Storage storage, IndexRefresher refresher, OpenConversations open) {
    this.storage = storage;
    this.refresher = refresher;
    this.search = new Search(storage, refresher, open);
    this.worker = storage.background().worker(BackgroundJob.WARM_UP);
  }

  /** Starts the rehearsal, if this home is large and has had none. */
  public void startIfDue() {
    if (storage.writable()
        && storage.index().mark().filter(mark -> mark.change() >= FEWEST_CHANGES).isPresent()
        && started.compareAndSet(false, true)) {
      worker.schedule(
          PAUSE,
          () ->
              rehearse(
                  new ArrayDeque<>(
                      storage
                          .index()
                          .newest(Set.of(SourceType.AGENT_TURN), Filter.NONE, SEARCHES))));
    }
  }

  @Override
  public void close() {
    closed = true;
    worker.stop(Duration.ofMinutes(1));
  }

  private void rehearse(Queue<ItemId> turns) {
    Settings settings = refresher.latestSettings().orElse(null);
    if (settings == null) {
      started.set(false);
      return;
    }
    Caller nobody = new Caller(settings, Caller.Patience.AGENT, new Notices(), "");

    while (!closed && !turns.isEmpty()) {
      if (storage.jobs().isBusy()
          || storage.model().isLoading()
          || refresher.wasAskedWithin(PAUSE)) {
        worker.schedule(PAUSE, () -> rehearse(turns));
        return;
      }
      if (storage.archive().get(turns.remove()).map(Stored::item).orElse(null)
          instanceof Turn turn) {
        String _ =
            new HitText(HitText.Style.PLAIN)
                .of(
                    search.asItStands(
                        nobody, Texts.cut(Texts.oneLine(turn.question()), QUERY_LENGTH)));
      }
    }
  }
}
