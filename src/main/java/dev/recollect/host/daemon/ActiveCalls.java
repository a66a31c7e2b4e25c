package dev.recollect.host.daemon;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** The calls in progress in a daemon. Thread-safe. */
final class ActiveCalls {
  private final Application application;
  private final Set<ClientCall> open = new HashSet<>();
  private long lastActive = System.nanoTime();
  private boolean stopping;

  ActiveCalls(Application application) {
    this.application = application;
  }

  /** False when the daemon is stopping; the client then takes its command to the next one. */
  synchronized boolean admit(ClientCall call) {
    if (!stopping) {
      open.add(call);
      application.clientsConnected(open.size());
    }
    return !stopping;
  }

  synchronized void remove(ClientCall call) {
    open.remove(call);
    lastActive = System.nanoTime();
    notifyAll();
    application.clientsConnected(open.size());
  }

  /** How long there has been neither a client nor work, provided that this is asked regularly. */
  Duration idleTime() {
    boolean busy = application.busy();
    synchronized (this) {
      if (busy || !open.isEmpty()) {
        lastActive = System.nanoTime();
      }
      return Duration.ofNanos(System.nanoTime() - lastActive);
    }
  }

  /** Admits no more, gives commands time to finish, then cancels the rest and waits once more. */
  void finish(Duration grace) throws InterruptedException {
    stopAdmitting().forEach(ClientCall::daemonIsStopping);
    awaitNone(grace);
    stopAdmitting().forEach(ClientCall::cancel);
    awaitNone(grace);
  }

  private synchronized List<ClientCall> stopAdmitting() {
    stopping = true;
    return List.copyOf(open);
  }

  private synchronized void awaitNone(Duration limit) throws InterruptedException {
    long deadline = System.nanoTime() + limit.toNanos();
    while (!open.isEmpty() && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }
}
