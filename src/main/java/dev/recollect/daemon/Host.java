package dev.recollect.daemon;

import dev.recollect.model.RecollectException;
import dev.recollect.wire.Frame;
import dev.recollect.wire.Home;
import dev.recollect.wire.Link;
import dev.recollect.wire.Request;
import dev.recollect.wire.Startup;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The entry point of the full program, which only the thin client starts. */
public final class Host {
  /** How long a new daemon waits for a command that runs in its own process to let go. */
  private static final Duration WRITER_PATIENCE = Duration.ofSeconds(2);

  private static final Duration PREDECESSOR_POLL = Duration.ofMillis(200);

  private Host() {}

  /** Runs as a daemon or for one command, as the arguments say, and then exits the JVM. */
  public static void main(String[] args, Opener opener) {
    int code;
    try {
      code = run(List.of(args), opener);
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      Logger.getGlobal().log(Level.SEVERE, "the process failed", e);
      System.err.println(e instanceof RecollectException ? e.getMessage() : e);
      code = 1;
    }
    System.exit(code);
  }

  private static int run(List<String> args, Opener opener)
      throws IOException, InterruptedException {
    Logs.silence();
    Housekeeper.start();
    if (args.size() == 3 && args.getFirst().equals(Startup.DAEMON)) {
      return runDaemon(new Home(Path.of(args.get(1))), args.get(2), opener);
    }
    if (args.equals(List.of(Startup.ONE_COMMAND))) {
      runOneCommand(opener);
      return 0;
    }
    System.err.println("This jar is not run by hand; use the `recollect` launcher.");
    return 2;
  }

  private static int runDaemon(Home home, String build, Opener opener)
      throws IOException, InterruptedException {
    Posix.detach();
    Posix.createPrivateFiles();
    home.create();
    try (var daemonLock = new ProcessLock(home.daemonLock());
        var writerLock = new ProcessLock(home.writerLock())) {
      if (!succeed(home, daemonLock)) {
        return Startup.ALREADY_SERVED;
      }
      if (!writerLock.acquire(WRITER_PATIENCE)) {
        return Startup.CANNOT_SERVE;
      }
      Logs.writeTo(home);
      Application application = opener.open(home.folder(), () -> Access.DAEMON);
      Listener listener;
      try {
        listener = new Listener(home);
      } catch (IOException | UnsupportedOperationException e) {
        Logger.getGlobal().log(Level.WARNING, "cannot listen on the socket", e);
        application.close();
        return Startup.CANNOT_SERVE;
      }
      new Daemon(build, writerLock, listener, application).serve();
      return 0;
    }
  }

  /** Waits for a daemon that is stopping. False if the one that holds the lock is serving. */
  private static boolean succeed(Home home, ProcessLock daemonLock) throws IOException {
    long deadline = System.nanoTime() + Daemon.SHUTDOWN_LIMIT.multipliedBy(2).toNanos();
    while (!daemonLock.acquire(PREDECESSOR_POLL)) {
      try (Link other = home.connect()) {
        if (other != null) {
          return false;
        }
      }
      if (System.nanoTime() - deadline > 0) {
        throw new RecollectException(
            "an earlier daemon holds %s and does not answer; end that process"
                .formatted(home.daemonLock()));
      }
    }
    return true;
  }

  private static void runOneCommand(Opener opener) throws IOException {
    var link =
        new Link(new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out));
    System.setOut(System.err); // Standard output belongs to the protocol.
    Frame opening = link.receive();
    if (Request.protocolOf(opening) != Request.PROTOCOL) {
      link.send(Request.refusal());
      return;
    }
    var call = new Call(Request.from(opening), link, null);
    var home = new Home(call.environment().dataHome());
    try (var access = new LazyAccess(home);
        Application application = opener.open(home.folder(), access)) {
      application.clientsConnected(1);
      call.answerWith(application);
    }
  }
}
