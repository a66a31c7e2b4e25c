package dev.recollect.frontend.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.wire.Frame;
import dev.recollect.base.wire.FrameChannel;
import dev.recollect.base.wire.InputMessage;
import dev.recollect.base.wire.InputMessage.Delivery;
import dev.recollect.base.wire.MessageReply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Carries lines of input to whichever daemon is alive, without understanding them.
 *
 * <p>Each line is held until it is answered. A new daemon is first sent the lines that its
 * predecessors asked to have kept (the handshake), then the unanswered ones.
 */
final class InputRelay {
  /** A line that this many daemons died holding may be what kills them. */
  private static final int DELIVERIES = 3;

  private final List<InputMessage> kept = new ArrayList<>();
  private final Map<Long, InputMessage> unanswered = new LinkedHashMap<>();
  private final Map<Long, Integer> deliveries = new HashMap<>();
  private @Nullable FrameChannel link;
  private long lastNumber;
  private boolean inputEnded;

  static InputRelay reading(InputStream in) {
    var relay = new InputRelay();
    Thread.ofPlatform().name("input").daemon().start(() -> relay.read(in));
    return relay;
  }

  synchronized void attach(FrameChannel newLink) {
    link = newLink;
    for (InputMessage message : kept) {
      newLink.offer(message.toFrame());
    }
    for (InputMessage message : unanswered.values()) {
      deliver(message);
    }
    if (inputEnded) {
      newLink.offer(new Frame(Frame.INPUT));
    }
  }

  synchronized void settle(MessageReply answer) {
    InputMessage message = unanswered.remove(answer.number());
    deliveries.remove(answer.number());
    if (message != null && answer.keep()) {
      kept.add(new InputMessage(message.number(), Delivery.REPLAYED, message.line()));
    }
  }

  /**
   * After the loss of a daemon, waits until there is a reason to reach another, or none can come.
   */
  synchronized boolean awaitWork() {
    link = null;
    try {
      while (unanswered.isEmpty() && !inputEnded) {
        wait();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    return !unanswered.isEmpty();
  }

  private void read(InputStream in) {
    var line = new ByteArrayOutputStream();
    byte[] buffer = new byte[Frame.CHUNK_BYTES];
    try {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        for (int i = 0; i < count; i++) {
          if (buffer[i] == '\n') {
            add(line);
            line = new ByteArrayOutputStream();
          } else if (line.size() <= InputMessage.MAX_BYTES) {
            line.write(buffer[i]);
          }
        }
      }
    } catch (IOException _) {
      // A broken input has ended.
    }
    add(line);
    end();
  }

  private synchronized void add(ByteArrayOutputStream line) {
    InputMessage message =
        line.size() > InputMessage.MAX_BYTES
            ? new InputMessage(++lastNumber, Delivery.TOO_LONG, "")
            : new InputMessage(++lastNumber, Delivery.LIVE, line.toString(UTF_8));
    if (message.delivery() == Delivery.TOO_LONG || !message.line().isBlank()) {
      unanswered.put(message.number(), message);
      deliver(message);
      notifyAll();
    }
  }

  private synchronized void end() {
    inputEnded = true;
    if (link != null) {
      link.offer(new Frame(Frame.INPUT));
    }
    notifyAll();
  }

  private void deliver(InputMessage message) {
    if (link != null) {
      boolean hopeless = deliveries.merge(message.number(), 1, Integer::sum) > DELIVERIES;
      Delivery delivery = hopeless ? Delivery.ABANDONED : message.delivery();
      link.offer(new InputMessage(message.number(), delivery, message.line()).toFrame());
    }
  }
}
