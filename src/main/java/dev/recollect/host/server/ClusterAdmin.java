package dev.recollect.host.server;

import dev.recollect.base.config.Options;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UnavailableException;
import dev.recollect.base.error.UsageException;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.RegistryTables;
import dev.recollect.component.index.opensearch.OpenSearch;
import dev.recollect.component.index.opensearch.OpenSearchAlias.Generation;
import dev.recollect.feature.indexing.ImmediateIndexer;
import dev.recollect.feature.indexing.SharedIndexUpdater;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Feedback;
import dev.recollect.feature.operation.WorkProgress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** What an admin does to a cluster as a whole. Its servers may be running or not. */
public final class ClusterAdmin implements AutoCloseable {
  /** How long a rebuild waits for OpenSearch to come back before it gives up its work. */
  private static final Duration OUTAGE_WAIT = Duration.ofMinutes(2);

  private static final Duration STATUS_WAIT = Duration.ofSeconds(10);
  private static final int MOST_OUTAGES = 30;
  private static final Duration PAUSE = Duration.ofSeconds(1);

  /** {@code index} is null until a server or a rebuild has made one. */
  public record Status(
      long entries, @Nullable String index, String model, int shards, long backlog) {}

  public record Moved(long entries, int tokens) {}

  private final Cluster cluster;
  private final Feedback feedback;

  public ClusterAdmin(Caller caller) {
    this(caller, Duration.ofHours(1));
  }

  private ClusterAdmin(Caller caller, Duration patience) {
    if (!new ServerHome(caller.environment()).isCluster()) {
      throw new UsageException(
          "there is no cluster here; set RECOLLECT_DATABASE_URL and RECOLLECT_OPENSEARCH_URL");
    }
    this.cluster = Cluster.open(caller.settings(), patience);
    this.feedback = caller.feedback();
  }

  /** In an outage it fails soon, and says how each of the two engines stands. */
  public static Status statusFor(Caller caller) {
    UnavailableException index;
    try (ClusterAdmin admin = new ClusterAdmin(caller, STATUS_WAIT)) {
      try {
        return admin.status();
      } catch (UnavailableException e) {
        // This throws if it is the database that went, after it had let us in.
        admin.cluster.archive().lastChange();
        index = e;
      }
    } catch (UnavailableException database) {
      throw new UnavailableException(database.getMessage() + "\n" + stateOfIndex(caller), database);
    }
    throw new UnavailableException(index.getMessage() + "\nPostgreSQL answers", index);
  }

  private static String stateOfIndex(Caller caller) {
    try (OpenSearch search = OpenSearch.of(caller.environment(), STATUS_WAIT)) {
      search.ping();
      return "OpenSearch answers";
    } catch (RecollectException e) {
      return "OpenSearch is not available either: " + e.getMessage();
    }
  }

  private Status status() {
    long entries = entriesIn(cluster.archive());
    return cluster
        .alias()
        .live()
        .map(
            live ->
                new Status(
                    entries,
                    live.name(),
                    live.model(),
                    live.shards(),
                    new SharedIndexUpdater(cluster.archive(), cluster.alias().open(live))
                        .backlog()))
        .orElseGet(
            () -> new Status(entries, null, cluster.model(), 0, cluster.archive().lastChange()));
  }

  /**
   * Copies this home's single-machine registry, which stays as it is. The servers then index it.
   */
  public Moved move() {
    ServerHome home = new ServerHome(cluster.settings().environment());
    if (!Files.exists(home.file())) {
      throw new RecollectException(
          "%s holds no server's data; set RECOLLECT_HOME to the home that the server used"
              .formatted(home.folder()));
    }
    try (FileChannel _ = home.claim();
        Archive source = home.openFile()) {
      cluster.archive().moveIn(source);
      return new Moved(entriesIn(source), source.readRegistry(RegistryTables::tokens).size());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Fills a new generation while the old one serves, then moves the alias.
   *
   * @param model null keeps the cluster's
   * @param grace how long the old generation stays, for the servers to load the new one's model
   */
  public Status rebuild(@Nullable String model, Duration grace) {
    boolean ran =
        cluster
            .archive()
            .alone(
                Cluster.GENERATIONS,
                Duration.ZERO,
                () -> {
                  cluster.alias().dropOthers();
                  Generation next =
                      cluster.create(
                          model == null
                              ? cluster.model()
                              : model.equalsIgnoreCase(Options.NO_MODEL)
                                  ? Options.NO_MODEL
                                  : model);
                  try {
                    fill(next);
                  } catch (RuntimeException e) {
                    try {
                      cluster.alias().dropOthers();
                    } catch (UnavailableException leftForTheNextRebuild) {
                      e.addSuppressed(leftForTheNextRebuild);
                    }
                    throw e;
                  }
                  for (Instant end = Instant.now().plus(grace); Instant.now().isBefore(end); ) {
                    pause("Waiting for the servers to change over");
                  }
                  cluster.alias().dropOthers();
                });
    if (!ran) {
      throw new RecollectException("another rebuild is running; wait for it to end");
    }
    return status();
  }

  @Override
  public void close() {
    cluster.close();
  }

  private void fill(Generation next) {
    Storage storage = cluster.attach(next, feedback);
    try {
      ImmediateIndexer immediateIndexer = new ImmediateIndexer(storage);
      immediateIndexer
          .awaitDownload(feedback, Duration.ofHours(1))
          .ifPresent(
              reason -> {
                throw new RecollectException(
                    "the index is unchanged, as the model cannot be used: " + reason);
              });
      SharedIndexUpdater indexUpdater = new SharedIndexUpdater(cluster.archive(), storage.index());
      patiently(
          () -> {
            drain(indexUpdater, storage);
            indexUpdater.scrub();
            immediateIndexer.embedAll(feedback);
          });
      // What was written meanwhile.
      patiently(() -> drain(indexUpdater, storage));
      cluster.publish(next);
    } finally {
      Cluster.detach(storage);
    }
  }

  /** Up to the change that was the last when it began, since writers may never rest. */
  private void drain(SharedIndexUpdater indexUpdater, Storage storage) {
    long last = cluster.archive().lastChange();
    for (long done = 0;
        done < last && indexUpdater.deliverEmbedded(storage.vectors());
        done = cluster.archive().lastChange() - indexUpdater.backlog()) {
      requireCaller();
      feedback.progress(new WorkProgress("Indexing", done, last));
    }
  }

  private void patiently(Runnable step) {
    for (int failures = 1; ; failures++) {
      try {
        step.run();
        return;
      } catch (UnavailableException e) {
        if (failures == MOST_OUTAGES) {
          throw e;
        }
        awaitRecovery(e);
      }
    }
  }

  private void awaitRecovery(UnavailableException outage) {
    feedback.notice(String.valueOf(outage.getMessage()));
    for (Instant end = Instant.now().plus(OUTAGE_WAIT); Instant.now().isBefore(end); ) {
      pause("Waiting for the cluster");
      try {
        cluster.search().ping();
        return;
      } catch (UnavailableException _) {
        // Still down.
      }
    }
    throw outage;
  }

  private void pause(String stage) {
    requireCaller();
    feedback.progress(new WorkProgress(stage, 0, 0));
    LockSupport.parkNanos(PAUSE.toNanos());
  }

  private void requireCaller() {
    if (feedback.isCancelled()) {
      throw new RecollectException("the rebuild was stopped; the next one clears up after it");
    }
  }

  private static long entriesIn(Archive archive) {
    return archive.counts().stream().mapToLong(Archive.Count::items).sum();
  }
}
