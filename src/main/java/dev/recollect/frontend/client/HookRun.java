package dev.recollect.frontend.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.wire.Frame;
import dev.recollect.base.wire.FrameChannel;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Delivers an agent's hook. Whatever becomes of the daemon, the agent gets valid output in time and
 * no failure: the work is done on a thread that is simply left behind at the deadline.
 */
final class HookRun implements Runnable {
  /** A tool's whole output can be in the payload. */
  private static final int LONGEST_INPUT = 16 << 20;

  private final Invocation invocation;
  private final InputStream in;
  private final String event;
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile byte[] input = {};
  private volatile byte @Nullable [] reply;
  private volatile String trouble = "the agent did not finish its input in time";

  HookRun(Invocation invocation, InputStream in) {
    this.invocation = invocation;
    this.in = in;
    this.event = invocation.args().size() > 1 ? invocation.args().get(1) : "";
  }

  /** What to print. */
  byte[] answer() {
    // scripts/hook-client.pl has tried already, and leaves the failure's report to this.
    String earlier = System.getProperty("recollect.hook.trouble");
    if (earlier != null) {
      return giveUp(earlier);
    }
    Thread worker = new Thread(this, "hook");
    worker.setDaemon(true);
    worker.start();
    try {
      boolean _ = ended.await(deadlineMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    byte[] answered = reply;
    return answered != null ? answered : giveUp(trouble);
  }

  private byte[] giveUp(String reason) {
    invocation.home().logHookError(event, reason);
    boolean cursor =
        invocation.args().contains("cursor")
            || new String(input, UTF_8).contains("\"cursor_version\"");
    return (cursor && event.equals("prompt") ? "{\"continue\":true}\n" : "{}\n").getBytes(UTF_8);
  }

  @Override
  public void run() {
    try {
      if (!invocation.terminal().in()) {
        // Through a buffer, since FileInputStream's own readNBytes seeks, which a pipe refuses.
        InputStream buffered = new BufferedInputStream(in);
        input = buffered.readNBytes(LONGEST_INPUT);
        buffered.transferTo(OutputStream.nullOutputStream());
      }
      trouble = "the daemon was starting or busy, and did not accept in time";
      FrameChannel link = new Connector(invocation, ExecutionMode.HOOK).open();
      trouble = "the daemon did not answer in time";
      reply = exchange(link);
    } catch (ClientFailure e) {
      trouble = String.valueOf(e.getMessage());
    } catch (IOException | RuntimeException | Error e) {
      trouble = "the exchange with the daemon failed: " + e;
    } finally {
      ended.countDown();
    }
  }

  private byte[] exchange(FrameChannel link) throws IOException, ClientFailure {
    var out = new ByteArrayOutputStream();
    int sent = 0;
    while (true) {
      Frame frame = link.receive();
      if (frame.kind() == Frame.OUT) {
        out.writeBytes(frame.body());
      } else if (frame.kind() == Frame.WANT_INPUT) {
        int end = Math.min(input.length, sent + Frame.CHUNK_BYTES);
        link.send(new Frame(Frame.INPUT, Arrays.copyOfRange(input, sent, end)));
        sent = end;
      } else if (frame.kind() == Frame.EXIT) {
        if (frame.body()[0] != 0) {
          throw new ClientFailure("the daemon failed; see its log");
        }
        return out.toByteArray();
      }
    }
  }

  /** With this process's own start, a prompt stays within one second. */
  private long deadlineMillis() {
    String given = invocation.variables().get("RECOLLECT_HOOK_TIMEOUT_MS");
    if (given != null && given.matches("\\d{1,9}")) {
      return Long.parseLong(given);
    }
    return switch (event) {
      case "session-start" -> 4000;
      case "stop" -> 3000;
      default -> 800;
    };
  }
}
