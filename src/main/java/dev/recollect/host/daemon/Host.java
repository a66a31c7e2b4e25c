package dev.recollect.host.daemon;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.wire.CommandRequest;
import dev.recollect.base.wire.Frame;
import dev.recollect.base.wire.FrameChannel;
import dev.recollect.base.wire.HomeFiles;
import dev.recollect.base.wire.Startup;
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
  public static void main(String[] args, ApplicationFactory factory) {
    int code;
    try {
      code = run(List.of(args), factory);
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      Logger.getGlobal().log(Level.SEVERE, "the process failed", e);
      System.err.println(e instanceof RecollectException ? e.getMessage() : e);
      code = 1;
    }
    System.exit(code);
  }

  private static int run(List<String> args, ApplicationFactory factory)
      throws IOException, InterruptedException {
    Logs.silence();
    HeapTrimmer.start();
    if (args.size() == 3 && args.getFirst().equals(Startup.DAEMON)) {
      return runDaemon(new HomeFiles(Path.of(args.get(1))), args.get(2), factory);
    }
    if (args.equals(List.of(Startup.ONE_COMMAND))) {
      runOneCommand(factory);
      return 0;
    }
    System.err.println("This jar is not run by hand; use the `recollect` launcher.");
    return 2;
  }

  private static int runDaemon(HomeFiles home, String build, ApplicationFactory factory)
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
      Application application = factory.open(home.folder(), () -> AccessMode.DAEMON);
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
  private static boolean succeed(HomeFiles home, ProcessLock daemonLock) throws IOException {
    long deadline = System.nanoTime() + Daemon.SHUTDOWN_LIMIT.multipliedBy(2).toNanos();
    while (!daemonLock.acquire(PREDECESSOR_POLL)) {
      try (FrameChannel other = home.connect()) {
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

  private static void runOneCommand(ApplicationFactory factory) throws IOException {
    var link =
        new FrameChannel(
            new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out));
    System.setOut(System.err); // Standard output belongs to the protocol.
    Frame opening = link.receive();
    if (CommandRequest.protocolOf(opening) != CommandRequest.PROTOCOL) {
      link.send(CommandRequest.refusal());
      return;
    }
    var call = new ClientCall(CommandRequest.from(opening), link, null);
    var home = new HomeFiles(call.environment().dataHome());
    try (var access = new LazyAccess(home);
        Application application = factory.open(home.folder(), access)) {
      application.clientsConnected(1);
      call.answerWith(application);
    }
  }
}
