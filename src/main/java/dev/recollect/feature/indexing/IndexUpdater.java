package dev.recollect.feature.indexing;

import dev.recollect.base.concurrent.Background;
import dev.recollect.base.concurrent.BackgroundJob;
import dev.recollect.base.concurrent.Worker;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.index.Index;
import dev.recollect.feature.indexing.document.Documents;
import dev.recollect.feature.operation.Notices;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;

/** Brings the index up to the archive's last change. */
public final class IndexUpdater implements AutoCloseable {
  private static final int ITEMS_PER_READ = 200;

  /** During a long job, this is how much work a crash can cost, and how soon text is searchable. */
  private static final Duration COMMIT_INTERVAL = Duration.ofSeconds(8);

  private final Archive archive;
  private final Index index;
  private final String archiveIdentity;
  private final Background background;
  private final Worker follower;
  private final AtomicBoolean queued = new AtomicBoolean();
  private volatile long applied;
  private volatile long revealed;
  private volatile boolean rebuilding;
  private volatile boolean stopping;
  private Instant lastCommit = Instant.now();

  public IndexUpdater(Archive archive, Index index, Background background) {
    this.background = background;
    this.follower = background.worker(BackgroundJob.INDEX);
    this.archive = archive;
    this.index = index;
    this.archiveIdentity = archive.identity();
    long last = archive.lastChange();
    Optional<Index.Mark> trusted =
        index.mark().filter(mark -> mark.equals(markAt(mark.change())) && mark.change() <= last);
    this.applied = trusted.map(Index.Mark::change).orElse(-1L);
    this.revealed = applied;
    this.rebuilding = trusted.isEmpty() && last > 0;
  }

  /** Whether the index lacks much of what the archive had when it was opened. */
  boolean isRebuilding() {
    return rebuilding;
  }

  /** Follows on another thread, so that reading sources and indexing them use a core each. */
  void follow() {
    if (!stopping && queued.compareAndSet(false, true)) {
      follower.execute(
          () -> {
            queued.set(false);
            drain();
          });
    }
  }

  /** Returns when every change so far is searchable and committed. */
  public void sync() {
    drain();
    commit();
    rebuilding = false;
  }

  /** Returns when every change so far is searchable. The archive has them, so a commit can wait. */
  public void reveal() {
    long wanted = archive.lastChange();
    // Those who wait here are served by one refresh together.
    synchronized (this) {
      if (revealed < wanted) {
        drain();
        index.refresh();
        revealed = applied;
      }
    }
  }

  /** How many changes a search might not see yet. */
  long hiddenChanges() {
    return archive.lastChange() - revealed;
  }

  /** Like {@link #sync}, for a job that shows its progress. */
  public void sync(IndexJobQueue jobs) {
    long last = archive.lastChange();
    long first = applied;
    Future<?> done =
        follower.submit(
            () -> {
              sync();
              return true;
            });
    while (!IndexJobQueue.await(done, new Notices(), Duration.ofMillis(100), jobs::stage)) {
      jobs.advance("Indexing", applied - first, last - first);
    }
    IndexJobQueue.outcome(done);
  }

  synchronized void scrub() {
    drain();
    index.scrub(markAt(applied));
  }

  @Override
  public void close() {
    stopping = true;
    follower.close();
    // A reader that cannot write sees only what is committed.
    if (!rebuilding && index.mark().filter(mark -> mark.change() < revealed).isPresent()) {
      background.run(BackgroundJob.INDEX, this::commit);
    }
  }

  private void drain() {
    while (step()) {
      if (stopping) {
        throw IndexJobQueue.stopped();
      }
    }
  }

  private synchronized boolean step() {
    if (index.recover()) {
      applied = index.mark().filter(mark -> !rebuilding).map(Index.Mark::change).orElse(-1L);
      revealed = applied;
    }
    if (applied < 0) {
      index.clear();
      applied = 0;
    }
    Archive.Changes changes = archive.changesAfter(applied, ITEMS_PER_READ);
    if (changes.upTo() == applied) {
      lastCommit = index.mark().equals(Optional.of(markAt(applied))) ? Instant.now() : lastCommit;
      return false;
    }
    index.apply(
        changes.upTo(), changes.removed(), changes.written().stream().map(Documents::of).toList());
    applied = changes.upTo();
    if (!rebuilding && lastCommit.plus(COMMIT_INTERVAL).isBefore(Instant.now())) {
      commit();
    }
    return true;
  }

  private synchronized void commit() {
    if (rebuilding || !index.mark().equals(Optional.of(markAt(applied)))) {
      index.commit(markAt(applied));
      revealed = applied;
    }
    lastCommit = Instant.now();
  }

  private Index.Mark markAt(long change) {
    return new Index.Mark(archiveIdentity, Documents.LAYOUT, change);
  }
}
