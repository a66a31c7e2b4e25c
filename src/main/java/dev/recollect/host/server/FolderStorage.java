package dev.recollect.host.server;

import dev.recollect.component.archive.Archive;
import dev.recollect.component.index.Index;
import dev.recollect.component.index.lucene.LuceneIndex;
import dev.recollect.feature.indexing.ImmediateIndexer;
import dev.recollect.feature.indexing.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;

/** SQLite and Lucene in the server's folder, for one server at a time. */
final class FolderStorage implements ServerStorage {
  private final ServerConfig config;
  private final ServerLog log;
  private final FileChannel claim;
  private final Storage storage;
  private long followed = -1;

  private FolderStorage(ServerConfig config, ServerLog log, FileChannel claim, Storage storage) {
    this.config = config;
    this.log = log;
    this.claim = claim;
    this.storage = storage;
  }

  static ServerStorage open(ServerConfig config, ServerLog log) {
    ServerHome home = new ServerHome(config.settings().environment());
    FileChannel claim = home.claim();
    Archive archive = home.openFile();
    Index index =
        LuceneIndex.open(home.folder().resolve("index"), home.folder().resolve("vectors"));
    return new FolderStorage(
        config, log, claim, Storage.over(archive, index, true, home.environment().cache()));
  }

  @Override
  public Storage storage() {
    return storage;
  }

  @Override
  public int concurrency() {
    return 2 * Runtime.getRuntime().availableProcessors();
  }

  @Override
  public void start() {
    new ImmediateIndexer(storage)
        .useModel(ServerConfig.modelOf(config.settings()), config.caller(log, ""));
    follow();
    new ImmediateIndexer(storage).awaitModel(log);
  }

  @Override
  public void follow() {
    long last = storage.archive().lastChange();
    if (last != followed) {
      new ImmediateIndexer(storage).landAll();
      followed = last;
    }
  }

  @Override
  public void close() {
    try (claim;
        storage) {
      storage.feed().sync();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
