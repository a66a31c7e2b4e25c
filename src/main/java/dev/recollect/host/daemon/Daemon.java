package dev.recollect.host.daemon;

import dev.recollect.base.concurrent.Background;
import dev.recollect.base.concurrent.BackgroundJob;
import dev.recollect.base.concurrent.Threads;
import dev.recollect.base.wire.CommandRequest;
import dev.recollect.base.wire.Frame;
import dev.recollect.base.wire.FrameChannel;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Serves a home's clients until it is stopped, retired, idle or homeless. */
final class Daemon {
  private static final Logger LOG = Logger.getLogger(Daemon.class.getName());
  private static final Duration IDLE_LIMIT =
      Duration.ofSeconds(Long.getLong("recollect.idle.seconds", 30 * 60));
  private static final Duration CHECK_INTERVAL = Duration.ofSeconds(1);
  private static final Duration GRACE = Duration.ofSeconds(5);

  /** Stored data survives a kill, so a shutdown that hangs is simply cut short. */
  static final Duration SHUTDOWN_LIMIT = Duration.ofSeconds(30);

  private final String build;
  private final ProcessLock lock;
  private final Listener listener;
  private final Application application;
  private final ActiveCalls calls;
  private final CountDownLatch stopAsked = new CountDownLatch(1);
  private final Semaphore ended = new Semaphore(0);

  Daemon(String build, ProcessLock lock, Listener listener, Application application) {
    this.build = build;
    this.lock = lock;
    this.listener = listener;
    this.application = application;
    this.calls = new ActiveCalls(application);
  }

  void serve() throws InterruptedException {
    LOG.info("build " + build + " started as process " + ProcessHandle.current().pid());
    Threads.onShutdown(this::stopOnSignal);
    Background.PROCESS.start(BackgroundJob.SERVING, this::acceptClients);
    try {
      awaitReasonToStop();
      Background.PROCESS.start(BackgroundJob.SERVING, Daemon::haltIfOverdue);
      // Without its lock, a last write could recreate a removed home or damage a new one.
      if (lock.isInPlace()) {
        calls.finish(GRACE);
        application.close();
      }
    } finally {
      ended.release();
    }
  }

  private void awaitReasonToStop() throws InterruptedException {

    while (!stopAsked.await(CHECK_INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {

      if (!lock.isInPlace() || !listener.isReachable()) {
        stop("its home or socket was removed");
      } else if (calls.idleTime().compareTo(IDLE_LIMIT) >= 0) {
        stop("it is idle");
      }
    }
  }

  private synchronized void stop(String reason) {
    if (stopAsked.getCount() > 0) {
      LOG.info("stopping, as " + reason);
      listener.close();
      stopAsked.countDown();
    }
  }

  private void stopOnSignal() {
    stop("it was sent a signal");
    ended.acquireUninterruptibly();
  }

  private static void haltIfOverdue() {
    try {
      Thread.sleep(SHUTDOWN_LIMIT);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    LOG.severe("the shutdown took too long");
    Runtime.getRuntime().halt(1);
  }

  private void acceptClients() {
    while (listener.isOpen()) {
      try {
        FrameChannel link = listener.accept();
        Background.PROCESS.start(BackgroundJob.SERVING, () -> serveClient(link));
      } catch (IOException e) {
        if (listener.isOpen()) {
          Background.PROCESS.failed(BackgroundJob.SERVING, e);
          LockSupport.parkNanos(CHECK_INTERVAL.toNanos());
        }
      }
    }
  }

  private void serveClient(FrameChannel link) {
    var control = new DaemonControl();
    try {
      Optional<CommandRequest> request = negotiate(link);
      if (request.isPresent()) {
        answer(new ClientCall(request.get(), link, control));
      }
    } catch (IOException e) {
      LOG.log(Level.FINE, "a client left before its request was read", e);
    } finally {
      if (control.stopAsked()) {
        // The link stays open, and so tells the client when this process has ended.
        stop("a client asked");
      } else {
        link.close();
      }
    }
  }

  /** Reads the request, unless one of the two builds is too old for the other. */
  private Optional<CommandRequest> negotiate(FrameChannel link) throws IOException {
    Frame opening = link.receive();
    int protocol = CommandRequest.protocolOf(opening);
    if (protocol < CommandRequest.PROTOCOL) {
      link.send(CommandRequest.refusal());
      return Optional.empty();
    }
    if (protocol == CommandRequest.PROTOCOL) {
      CommandRequest request = CommandRequest.from(opening);
      if (request.build().compareTo(build) <= 0) {
        return Optional.of(request);
      }
    }
    stop("there is a newer build");
    link.send(new Frame(Frame.RETIRING));
    return Optional.empty();
  }

  private void answer(ClientCall call) {
    if (calls.admit(call)) {
      try {
        call.answerWith(application);
      } finally {
        calls.remove(call);
      }
    }
  }
}
