package dev.recollect.host.server;

import dev.recollect.feature.indexing.Storage;

/** Where a server keeps its entries and its index: in its own folder, or in a cluster. */
interface ServerStorage extends AutoCloseable {
  static ServerStorage open(ServerConfig config, ServerLog log) {
    ServerHome home = new ServerHome(config.settings().environment());
    return home.isCluster() ? ClusterStorage.open(config, log) : FolderStorage.open(config, log);
  }

  /** The archive is always the same; the index and the model may change between requests. */
  Storage storage();

  /** How many requests are worth running at once. */
  int concurrency();

  /** Loads the model, and brings the index as far up to date as a start should wait for. */
  void start();

  /** Takes in what other processes wrote. Called every second, by one thread. */
  void follow();

  @Override
  void close();
}
