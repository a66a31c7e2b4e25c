package dev.recollect.frontend.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.wire.Frame;
import dev.recollect.base.wire.FrameChannel;
import dev.recollect.base.wire.HomeFiles;
import dev.recollect.base.wire.Startup;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Finds a process that accepts the command: the daemon, a new daemon, or one of its own. */
final class Connector {
  /** Covers a predecessor's slowest shutdown, and a JVM's start on a loaded machine. */
  private static final Duration START_LIMIT = Duration.ofSeconds(90);

  private static final Duration POLL = Duration.ofMillis(10);
  private static final int CONSOLE_BYTES = 1 << 16;

  /** A request is turned away only by a daemon on its way out. */
  private static final int ATTEMPTS = 5;

  private final Invocation invocation;
  private final ExecutionMode route;
  private final HomeFiles home;

  Connector(Invocation invocation, ExecutionMode route) {
    this.invocation = invocation;
    this.route = route;
    this.home = invocation.home();
    RandomOnlyProvider.useOnThisThread();
  }

  ExecutionMode route() {
    return route;
  }

  /** Returns a link on which the command has just been accepted. */
  FrameChannel open() throws ClientFailure {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      Path build = invocation.currentBuild();
      FrameChannel link = route == ExecutionMode.SERVER ? null : daemon(build);
      if (link == null) {
        return ownProcess(build);
      }
      if (accepts(link, route == ExecutionMode.ANY_DAEMON ? "" : build.getFileName().toString())) {
        return link;
      }
    }
    throw new ClientFailure("the daemon keeps turning the command away; see " + home.logs());
  }

  private @Nullable FrameChannel daemon(Path build) throws ClientFailure {
    if (invocation.daemonIsOff() && route != ExecutionMode.ANY_DAEMON) {
      return null;
    }
    try {
      FrameChannel link = home.connect();
      return link == null && (route == ExecutionMode.STARTED_DAEMON || route == ExecutionMode.HOOK)
          ? start(build)
          : link;
    } catch (IOException | UnsupportedOperationException _) {
      // A sandbox, a read-only home, or a Windows without Unix sockets. The command itself reports
      // what it then cannot do.
      return null;
    }
  }

  private FrameChannel ownProcess(Path build) throws ClientFailure {
    try {
      FrameChannel link = HostProcess.oneCommand(build, route);
      if (accepts(link, "")) {
        return link;
      }
      throw new ClientFailure("the build did not start; delete " + build + " and run this again");
    } catch (IOException e) {
      throw new ClientFailure("cannot start Java: " + e.getMessage());
    }
  }

  private boolean accepts(FrameChannel link, String build) throws ClientFailure {
    try {
      link.send(invocation.request(build).toFrame());
      Frame reply = link.receive();
      if (reply.kind() == Frame.ACCEPTED) {
        return true;
      }
      if (reply.kind() == Frame.REFUSED) {
        throw new ClientFailure(new String(reply.body(), UTF_8));
      }
    } catch (IOException _) {
      // The daemon ended before it took the command, so nothing has run.
    }
    link.close();
    return false;
  }

  /** Starts a daemon, or waits for the client that is starting one. Null if none can serve. */
  private @Nullable FrameChannel start(Path build) throws IOException, ClientFailure {
    home.create();
    long deadline = System.nanoTime() + START_LIMIT.toNanos();
    try (FileChannel starter =
        FileChannel.open(home.starterLock(), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      boolean myTurn = false;
      Process daemon = null;
      while (System.nanoTime() - deadline < 0) {
        myTurn = myTurn || starter.tryLock() != null;
        FrameChannel link = home.connect();
        if (link != null) {
          return link;
        }
        if (daemon != null && !daemon.isAlive()) {
          if (daemon.exitValue() == Startup.CANNOT_SERVE) {
            return null;
          }
          if (daemon.exitValue() != Startup.ALREADY_SERVED && daemon.exitValue() != 0) {
            throw new ClientFailure(
                "the daemon did not start: " + lastWords() + "\nSee " + home.console());
          }
          daemon = null;
        }
        if (myTurn && daemon == null) {
          daemon = HostProcess.daemon(build, home);
        }
        LockSupport.parkNanos(POLL.toNanos());
      }
    }
    throw new ClientFailure(
        "the daemon did not start in time; see "
            + home.logs()
            + ", or set RECOLLECT_DAEMON=off to do without it");
  }

  /** The last line that is not part of a stack trace. */
  private String lastWords() throws IOException {
    byte[] end;
    try (InputStream in = Files.newInputStream(home.console())) {
      in.skipNBytes(Math.max(0, Files.size(home.console()) - CONSOLE_BYTES));
      end = in.readNBytes(CONSOLE_BYTES);
    }
    return new String(end, UTF_8)
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("\t") && !line.startsWith("WARNING"))
        .reduce("it gave no reason", (_, later) -> later);
  }
}
