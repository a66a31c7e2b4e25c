package dev.recollect.host.server;

import dev.recollect.base.config.Settings;
import dev.recollect.base.config.TeamOptions;
import dev.recollect.component.archive.PostgresArchive;
import dev.recollect.component.archive.StateKey;
import dev.recollect.component.index.opensearch.OpenSearch;
import dev.recollect.component.index.opensearch.OpenSearchAlias;
import dev.recollect.component.index.opensearch.OpenSearchAlias.Generation;
import dev.recollect.feature.indexing.ImmediateIndexer;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.indexing.document.Documents;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Feedback;
import java.time.Duration;

/** The connections to PostgreSQL and OpenSearch, which servers and the cluster's commands share. */
record Cluster(Settings settings, PostgresArchive archive, OpenSearch search, OpenSearchAlias alias)
    implements AutoCloseable {
  /** The name of the lock under which generations are made and dropped. */
  static final String GENERATIONS = "generations";

  /** Kept outside the index too, so that a lost index comes back with the same model. */
  private static final StateKey<String> MODEL = new StateKey<>("cluster_model", String.class);

  /** PostgreSQL must answer; OpenSearch need not yet. */
  static Cluster open(Settings settings, Duration patience) {
    OpenSearch search = OpenSearch.of(settings.environment(), patience);
    try {
      PostgresArchive archive = PostgresArchive.open(settings.environment());
      return new Cluster(settings, archive, search, new OpenSearchAlias(search, archive));
    } catch (RuntimeException e) {
      search.close();
      throw e;
    }
  }

  /** The model of the last generation; for a new cluster, the one that is set here. */
  String model() {
    return archive.state(MODEL).orElseGet(() -> ServerConfig.modelOf(settings));
  }

  Generation create(String model) {
    return alias.create(
        model,
        Documents.LAYOUT,
        Math.max(1, settings.get(TeamOptions.SHARDS)),
        settings.get(TeamOptions.REPLICAS));
  }

  void publish(Generation generation) {
    alias.publish(generation);
    archive.write(transaction -> transaction.setState(MODEL, generation.model()));
  }

  /** Opens a generation, and starts to load its model. */
  Storage attach(Generation generation, Feedback feedback) {
    Storage storage =
        Storage.over(archive, alias.open(generation), true, settings.environment().cache());
    new ImmediateIndexer(storage)
        .useModel(generation.model(), new Caller(settings, Caller.Patience.AGENT, feedback, ""));
    return storage;
  }

  /** Closes what {@link #attach} opened, which the archive is not. */
  static void detach(Storage storage) {
    storage.vectors().close();
    storage.model().close();
    storage.feed().close();
    storage.jobs().close();
  }

  @Override
  public void close() {
    try (archive) {
      search.close();
    }
  }
}
