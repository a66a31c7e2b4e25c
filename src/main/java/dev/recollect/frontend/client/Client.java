package dev.recollect.frontend.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.wire.Frame;
import dev.recollect.base.wire.FrameChannel;
import dev.recollect.base.wire.MessageReply;
import dev.recollect.base.wire.Version;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** Forwards one command, and plays back what comes of it. */
public final class Client {
  /** Daemons lost in a row, with nothing answered, before a session gives up. */
  private static final int LOSSES = 6;

  private final Invocation invocation;
  private final InputStream in;
  private final PrintStream out;
  private final PrintStream err;
  private @Nullable InputRelay relay;
  private int losses;

  Client(Invocation invocation, InputStream in, OutputStream out, OutputStream err) {
    this.invocation = invocation;
    this.in = in;
    this.out = new PrintStream(out, false, UTF_8);
    this.err = new PrintStream(err, false, UTF_8);
  }

  public static void main(String[] args) {
    skipProviderSearch();
    Invocation invocation = Invocation.of(args);
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    Pager pager = Pager.suits(invocation) ? new Pager(invocation.variables(), out) : null;
    var client =
        new Client(
            invocation,
            new FileInputStream(FileDescriptor.in),
            pager == null ? out : pager,
            new FileOutputStream(FileDescriptor.err));
    int exitCode = client.run();
    if (pager != null) {
      pager.close();
    }
    // System.exit would first start the logging system, to ask whether to log the exit.
    Runtime.getRuntime().halt(exitCode);
  }

  /** The first socket otherwise searches every module and jar for a provider, for about 10 ms. */
  static void skipProviderSearch() {
    String provider = "sun.nio.ch.PollSelectorProvider";
    if (Class.forName(Object.class.getModule(), provider) != null) {
      System.setProperty("java.nio.channels.spi.SelectorProvider", provider);
    }
  }

  /** Returns the exit code. */
  int run() {
    ExecutionMode route = ExecutionMode.of(invocation.args());
    if (route == ExecutionMode.VERSION) {
      out.println("recollect " + Version.number());
      return 0;
    }
    if (route == ExecutionMode.HOOK) {
      out.writeBytes(new HookRun(invocation, in).answer());
      return 0;
    }
    try {
      return forward(new Connector(invocation, route));
    } catch (ClientFailure e) {
      err.println("recollect: " + e.getMessage());
      return 1;
    }
  }

  private int forward(Connector connector) throws ClientFailure {
    while (true) {
      // Closing a socket loads the whole network stack, so the last link is left to the exit.
      FrameChannel link = connector.open();
      try {
        return play(link);
      } catch (IOException _) {
        link.close();
        if (connector.route() == ExecutionMode.SERVER) {
          return ServerProcess.ended();
        }
        if (relay == null || ++losses == LOSSES) {
          throw new ClientFailure(
              "the daemon stopped before the command finished; run it again, and see "
                  + invocation.home().logs()
                  + " if this repeats");
        }
        if (!relay.awaitWork()) {
          return 0;
        }
      }
    }
  }

  private int play(FrameChannel link) throws IOException {
    var input = new InputPump(in, link);
    // A reader that has seen enough, such as `head`, is no failure.
    while (!out.checkError()) {
      Frame frame = link.receive();
      switch (frame.kind()) {
        case Frame.OUT -> out.writeBytes(frame.body());
        case Frame.ERR -> err.writeBytes(frame.body());
        case Frame.WANT_INPUT -> input.sendMore();
        case Frame.WANT_MESSAGES -> relay().attach(link);
        case Frame.ANSWER -> print(MessageReply.from(frame));
        case Frame.EXIT -> {
          // A process that is ending holds the link until it has let go of the home.
          link.awaitEnd();
          return Byte.toUnsignedInt(frame.body()[0]);
        }
        default -> throw new IOException("unknown frame " + frame.kind());
      }
    }
    return 0;
  }

  private void print(MessageReply answer) {
    relay().settle(answer);
    if (answer.number() != MessageReply.UNPROMPTED) {
      losses = 0;
    }
    if (!answer.line().isEmpty()) {
      out.writeBytes((answer.line() + "\n").getBytes(UTF_8));
    }
  }

  private InputRelay relay() {
    if (relay == null) {
      relay = InputRelay.reading(in);
    }
    return relay;
  }
}
