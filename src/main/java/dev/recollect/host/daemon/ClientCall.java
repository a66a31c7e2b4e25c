package dev.recollect.host.daemon;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.wire.CommandRequest;
import dev.recollect.base.wire.Frame;
import dev.recollect.base.wire.FrameChannel;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** One command from one client: its arguments, surroundings and streams. */
public final class ClientCall {
  private static final Logger LOG = Logger.getLogger(ClientCall.class.getName());

  private final CommandRequest request;
  private final FrameChannel link;
  private final @Nullable DaemonControl daemon;
  private final Environment environment;
  private final FrameReceiver receiver;
  private final InputStream in;
  private final PrintWriter out;
  private final PrintWriter err;
  private boolean relayed;
  private boolean stopping;

  ClientCall(CommandRequest request, FrameChannel link, @Nullable DaemonControl daemon) {
    this.request = request;
    this.link = link;
    this.daemon = daemon;
    this.environment = new Environment(request.variables(), Path.of(request.directory()));
    this.receiver = FrameReceiver.of(link);
    this.in = new ClientInput(link, receiver);
    this.out = ClientOutput.writer(link, Frame.OUT);
    this.err = ClientOutput.writer(link, Frame.ERR);
  }

  public List<String> args() {
    return request.args();
  }

  public Environment environment() {
    return environment;
  }

  /** The client reads its standard input only as far as this is read. */
  public InputStream in() {
    return in;
  }

  /** UTF-8 and buffered; flushed when the command ends. */
  public PrintWriter out() {
    return out;
  }

  /** UTF-8 and buffered; flushed when the command ends. */
  public PrintWriter err() {
    return err;
  }

  public boolean inIsTerminal() {
    return request.terminal().in();
  }

  public boolean outIsTerminal() {
    return request.terminal().out();
  }

  public boolean errIsTerminal() {
    return request.terminal().err();
  }

  /** The terminal's width, or 80 without one. */
  public int columns() {
    return request.terminal().columns();
  }

  /** Whether nobody is listening any more: the client left, or a stopping daemon cut it off. */
  public boolean isCancelled() {
    return receiver.clientGone();
  }

  /** Random, and the same when the client reconnects to another daemon. */
  public String clientId() {
    return request.clientId();
  }

  /** The {@code recollect} executable, at a path that outlasts rebuilds. */
  public Path launcher() {
    Path launcher = Path.of(request.launcher());
    try {
      return launcher.toRealPath();
    } catch (IOException _) {
      return launcher.normalize();
    }
  }

  /** Empty when the command runs in a process of its own. */
  public Optional<DaemonControl> daemon() {
    return Optional.ofNullable(daemon);
  }

  /**
   * Takes the input as messages, in place of {@link #in}; call it once. From here on the client
   * survives this daemon, and runs the same command on the next.
   */
  public synchronized MessageChannel messages() {
    relayed = true;
    if (stopping) {
      receiver.close();
    }
    link.offer(new Frame(Frame.WANT_MESSAGES));
    return new MessageChannel(link, receiver);
  }

  /** Runs the command, and sends the client its output and exit code. */
  void answerWith(Application application) {
    if (!link.offer(new Frame(Frame.ACCEPTED))) {
      return;
    }
    int code = run(application);
    out.flush();
    err.flush();
    if (!movesToNextDaemon()) {
      link.offer(new Frame(Frame.EXIT, (byte) code));
    }
  }

  /** A session never ends by itself, so it is given no more messages. Other commands may finish. */
  synchronized void daemonIsStopping() {
    stopping = true;
    if (relayed) {
      receiver.close();
    }
  }

  void cancel() {
    link.close();
  }

  private synchronized boolean movesToNextDaemon() {
    return relayed && stopping;
  }

  private int run(Application application) {
    try {
      return application.run(this);
    } catch (RecollectException e) {
      err.println("recollect: " + e.getMessage());
      return e instanceof UsageException ? 2 : 1;
    } catch (RuntimeException | Error e) {
      LOG.log(Level.SEVERE, "a command failed", e);
      err.println("recollect: " + Logs.unexpected(e, environment));
      return 1;
    }
  }
}
