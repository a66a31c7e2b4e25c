package dev.recollect.host.daemon;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.feature.issue.ServerRegistry;
import dev.recollect.feature.operation.ServiceLocator;
import dev.recollect.host.server.ServerHome;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Opens a home's {@link Services} when a command first needs them, so that help and a handshake
 * never wait.
 */
public final class LazyServices implements ServiceLocator, AutoCloseable {
  private final Path home;
  private final Supplier<AccessMode> access;
  private final AtomicInteger clients = new AtomicInteger();
  private volatile @Nullable Services services;
  private volatile boolean closed;

  public LazyServices(Path home, Supplier<AccessMode> access) {
    this.home = home;
    this.access = access;
  }

  @Override
  public <T> T get(Class<T> service, Environment environment) {
    if (service == LazyServices.class) {
      return service.cast(this);
    }
    if (service == ServerRegistry.class) {
      return service.cast(new ServerHome(environment));
    }
    Services open = services;
    return (open != null ? open : open(environment)).get(service);
  }

  @Override
  public boolean isWritable() {
    return access.get() != AccessMode.READ_ONLY;
  }

  public boolean isClosed() {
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
      open = Services.open(home, environment.cache(), isWritable());
      services = open;
      open.clientsConnected(clients.get());
    }
    return open;
  }
}
