package dev.recollect.host.server;

import dev.recollect.base.config.Options;
import dev.recollect.base.error.UnavailableException;
import dev.recollect.component.index.opensearch.OpenSearchAlias.Generation;
import dev.recollect.feature.indexing.ImmediateIndexer;
import dev.recollect.feature.indexing.SharedIndexUpdater;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.indexing.document.Documents;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/**
 * PostgreSQL and OpenSearch, for any number of servers. Each keeps to one generation of the index
 * and its model, and moves on only when it has loaded the next one's, so no query meets another
 * model's vectors.
 */
final class ClusterStorage implements ServerStorage {
  private static final Duration REPLY_WAIT = Duration.ofSeconds(10);
  private static final Duration DELIVERY_LEASE = Duration.ofMinutes(1);
  private static final Duration MODEL_WAIT = Duration.ofSeconds(45);

  /** Vectors that some server left unmade are looked for this often. */
  private static final Duration BETWEEN_SWEEPS = Duration.ofSeconds(30);

  /** Requests mostly wait for the engines. Each may hold one of the pool's twenty connections. */
  private static final int CONCURRENCY = 16;

  private final Cluster cluster;
  private final ServerLog log;
  private Generation generation;
  private volatile Storage storage;
  private Instant nextSweep = Instant.MIN;
  private String trouble = "";

  private ClusterStorage(Cluster cluster, ServerLog log) {
    this.cluster = cluster;
    this.log = log;
    this.generation = Generation.unknown(Options.NO_MODEL);
    this.storage = cluster.attach(generation, log);
  }

  static ServerStorage open(ServerConfig config, ServerLog log) {
    return new ClusterStorage(Cluster.open(config.settings(), REPLY_WAIT), log);
  }

  @Override
  public Storage storage() {
    return storage;
  }

  @Override
  public int concurrency() {
    return CONCURRENCY;
  }

  /** A server that starts in an outage of the index still takes writes. */
  @Override
  public void start() {
    follow();
    // Another server may be making the first index at this moment.
    for (int tries = 0; tries < 50 && !generation.exists() && trouble.isEmpty(); tries++) {
      LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
      follow();
    }
    new ImmediateIndexer(storage).awaitModel(log);
  }

  /** An outage is logged when it begins and when it ends. */
  @Override
  public void follow() {
    try {
      cluster.alias().ping();
      cluster.alias().live().ifPresentOrElse(this::follow, () -> replace(Optional.empty()));
      if (!trouble.isEmpty()) {
        log.info("recovered", "PostgreSQL and OpenSearch both answer again");
      }
      trouble = "";
    } catch (UnavailableException e) {
      if (!trouble.equals(e.getMessage())) {
        trouble = String.valueOf(e.getMessage());
        log.warn("outage", trouble + "; cause: " + e.getCause());
      }
    }
  }

  @Override
  public void close() {
    try (cluster) {
      Cluster.detach(storage);
    }
  }

  private void follow(Generation live) {
    if (!live.equals(generation)) {
      moveTo(live);
    }
    SharedIndexUpdater indexUpdater = new SharedIndexUpdater(cluster.archive(), storage.index());
    long backlog = indexUpdater.backlog();
    if (backlog < 0) {
      replace(Optional.of(live));
      return;
    }
    // The lock only saves work. A few seconds at a time, so that a stop or a new generation is
    // noticed.
    Instant until = Instant.now().plusSeconds(3);
    boolean delivered =
        backlog > 0
            && cluster
                .archive()
                .alone(
                    "outbox",
                    DELIVERY_LEASE,
                    () -> {
                      for (boolean more = true; more && Instant.now().isBefore(until); ) {
                        more = indexUpdater.deliver();
                      }
                    });
    if ((delivered || nextSweep.isBefore(Instant.now())) && !storage.vectors().isBusy()) {
      nextSweep = Instant.now().plus(BETWEEN_SWEEPS);
      storage.vectors().wake();
    }
  }

  /** Puts an empty generation in place of none, or of one that is ahead of a restored database. */
  private void replace(Optional<Generation> unusable) {
    cluster
        .archive()
        .alone(
            Cluster.GENERATIONS,
            DELIVERY_LEASE,
            () -> {
              if (cluster.alias().live().equals(unusable)) {
                cluster.publish(cluster.create(cluster.model()));
                cluster.alias().dropOthers();
                log.info("index", "made an empty index, which now fills from the database");
              }
            });
    cluster
        .alias()
        .live()
        .filter(live -> !unusable.equals(Optional.of(live)))
        .ifPresent(this::follow);
  }

  private void moveTo(Generation live) {
    Storage next = cluster.attach(live, log);
    if (generation.exists()) {
      new ImmediateIndexer(next)
          .awaitDownload(log, MODEL_WAIT)
          .ifPresent(reason -> log.warn("model", "searching by words alone: " + reason));
    }
    Storage old = storage;
    storage = next;
    generation = live;
    nextSweep = Instant.MIN;
    Cluster.detach(old);
    log.info("index", "using %s, with the model %s".formatted(live.name(), live.model()));
    if (!live.model().equals(ServerConfig.modelOf(cluster.settings()))) {
      log.info(
          "model",
          "the index's model counts, not this server's setting; `recollect cluster rebuild --model NAME` changes it");
    }
    if (live.layout() != Documents.LAYOUT) {
      log.warn(
          "index",
          "another release made the index, so some searches may miss; run `recollect cluster rebuild` once every server is upgraded");
    }
  }
}
