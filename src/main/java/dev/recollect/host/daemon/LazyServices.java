package dev.recollect.host.daemon;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Opens a home's {@link Services} when a command first needs them, so that help and a handshake
 * never wait.
 */
public final class LazyServices implements AutoCloseable {
  private final Path home;
  private final Supplier<AccessMode> access;
  private final AtomicInteger clients = new AtomicInteger();
  private volatile @Nullable Services services;
  private boolean closed;

  public LazyServices(Path home, Supplier<AccessMode> access) {
    this.home = home;
    this.access = access;
  }

  public Services get(Environment environment) {
    Services open = services;
    return open != null ? open : open(environment);
  }

  /** Fails unless this process holds the home's lock. */
  public void requireWriter() {
    if (access.get() == AccessMode.READ_ONLY) {
      throw new RecollectException(
          home
              + " can only be read from here: another process holds its lock, or it is not writable. Run this outside the sandbox, or after `recollect daemon stop`.");
    }
  }

  public synchronized boolean isClosed() {
    return closed;
  }

  public boolean isBusy() {
    Services open = services;
    return open != null && open.isBusy();
  }

  public void clientsConnected(int count) {
    clients.set(count);
    Services open = services;
    if (open != null) {
      open.clientsConnected(count);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    Services open = services;
    services = null;
    if (open != null) {
      open.close();
    }
  }

  private synchronized Services open(Environment environment) {
    if (closed) {
      throw new RecollectException("the daemon is stopping; run the command again");
    }
    Services open = services;
    if (open == null) {
      open = Services.open(home, environment.cache(), access.get() != AccessMode.READ_ONLY);
      services = open;
      open.clientsConnected(clients.get());
    }
    return open;
  }
}
