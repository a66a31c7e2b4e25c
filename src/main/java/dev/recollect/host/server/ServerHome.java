package dev.recollect.host.server;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.wire.HomeFiles;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.PostgresArchive;
import dev.recollect.component.archive.SqliteArchive;
import dev.recollect.component.index.opensearch.OpenSearch;
import dev.recollect.feature.issue.LocalIssues;
import dev.recollect.feature.issue.ServerRegistry;
import dev.recollect.feature.issue.Viewer;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Function;

/** The server's folder in a data home. Commands may open its archive beside a running server. */
public record ServerHome(Environment environment) implements ServerRegistry {
  @Override
  public Viewer viewer() {
    return Viewer.SOLE_USER;
  }

  public Path folder() {
    return environment.dataHome().resolve("server");
  }

  /** Opens the archive, in the folder or in the cluster, for one piece of work. */
  public <T> T with(Function<Archive, T> work) {
    try (Archive archive = isCluster() ? PostgresArchive.open(environment) : openFile()) {
      return work.apply(archive);
    }
  }

  /**
   * The same for an operator's command, which on a member's machine would meet an empty registry.
   */
  @Override
  public <T> T administer(Function<Archive, T> work) {
    if (!isCluster()
        && !Files.exists(file())
        && Files.exists(environment.dataHome().resolve(LocalIssues.TEAM_FILE))) {
      throw new RecollectException(
          "this machine has joined a team, but holds no server; run this on the team's server, or start one here with `recollect serve`");
    }
    return with(work);
  }

  /** Half a cluster is refused, or a slip would quietly start an empty registry in the folder. */
  boolean isCluster() {
    boolean database = environment.variable(PostgresArchive.URL).isPresent();
    if (database != environment.variable(OpenSearch.URL).isPresent()) {
      throw new UsageException(
          "a cluster needs both %s and %s; set the other too, or neither"
              .formatted(PostgresArchive.URL, OpenSearch.URL));
    }
    return database;
  }

  Path file() {
    return folder().resolve("archive.db");
  }

  Archive openFile() {
    SqliteArchive.unpackDriverIn(environment.cache());
    // One at a time, in this process and in others, so that a migration runs once.
    synchronized (ServerHome.class) {
      try (FileChannel opening = lockFile("open.lock")) {
        opening.lock();
        return SqliteArchive.open(file());
      } catch (IOException e) {
        throw unusable(e);
      }
    }
  }

  public void requireStopped() {
    if (Files.isDirectory(folder())) {
      try {
        claim().close();
      } catch (IOException e) {
        throw unusable(e);
      } catch (RecollectException e) {
        throw new RecollectException(
            "the team server is running on %s, or that folder is not writable; stop the server first"
                .formatted(folder()),
            e);
      }
    }
  }

  /** Keeps a second server off this index, until the result is closed. */
  FileChannel claim() {
    try {
      FileChannel channel = lockFile("server.lock");
      if (channel.tryLock() == null) {
        channel.close();
        throw new RecollectException(
            "a server is running on %s; stop it, or set RECOLLECT_HOME to another folder"
                .formatted(folder()));
      }
      return channel;
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  private FileChannel lockFile(String name) throws IOException {
    HomeFiles home = new HomeFiles(folder());
    home.create();
    return FileChannel.open(
        home.writerLock().resolveSibling(name),
        StandardOpenOption.CREATE,
        StandardOpenOption.WRITE);
  }

  private RecollectException unusable(IOException cause) {
    return RecollectException.cannot("use", folder(), cause);
  }
}
