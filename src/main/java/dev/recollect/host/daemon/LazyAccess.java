package dev.recollect.host.daemon;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.wire.HomeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Access for a process that runs one command: nothing is created or locked until it is needed. */
final class LazyAccess implements Supplier<AccessMode>, AutoCloseable {
  private static final Logger LOG = Logger.getLogger(LazyAccess.class.getName());

  private final HomeFiles home;
  private @Nullable ProcessLock lock;
  private @Nullable AccessMode access;

  LazyAccess(HomeFiles home) {
    this.home = home;
  }

  @Override
  public synchronized AccessMode get() {
    if (access == null) {
      Posix.createPrivateFiles();
      access = tryToLock() ? AccessMode.EXCLUSIVE : AccessMode.READ_ONLY;
    }
    return access;
  }

  private boolean tryToLock() {
    try {
      home.create();
      lock = new ProcessLock(home.writerLock());
      Logs.writeTo(home);
      return lock.acquire(Duration.ZERO);
    } catch (IOException e) {
      if (!Files.isDirectory(home.folder())) {
        throw new RecollectException(
            "cannot create the data home %s (%s); set RECOLLECT_HOME to a folder you can write to"
                .formatted(home.folder(), e),
            e);
      }
      LOG.log(Level.FINE, "the home can only be read", e);
      return false;
    }
  }

  @Override
  public synchronized void close() throws IOException {
    if (lock != null) {
      lock.close();
    }
  }
}
