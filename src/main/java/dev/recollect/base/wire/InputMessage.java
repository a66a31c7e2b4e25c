package dev.recollect.base.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * One line of a client's input. The client keeps it until it is answered, so that it can be sent
 * again to another daemon.
 *
 * @param number counts from 1, and stays the same when the line is sent again
 */
public record InputMessage(long number, Delivery delivery, String line) {
  /** A longer line is refused. */
  public static final int MAX_BYTES = 16 * 1024 * 1024;

  private static final int HEADER_BYTES = Long.BYTES + 1;

  /** What the receiver should do with the line. */
  public enum Delivery {
    /** Act on it and answer. */
    LIVE('l'),
    /** An earlier daemon answered it and had it kept: restore the state that it set up. */
    REPLAYED('r'),
    /** Several daemons died with it in hand: answer with an error, and do not act on it. */
    ABANDONED('a'),
    /** It was over {@link #MAX_BYTES}, and its text is left out. */
    TOO_LONG('t');

    private final byte code;

    Delivery(char code) {
      this.code = (byte) code;
    }
  }

  public Frame toFrame() {
    byte[] text = line.getBytes(UTF_8);
    ByteBuffer body = ByteBuffer.allocate(HEADER_BYTES + text.length);
    return new Frame(Frame.MESSAGE, body.putLong(number).put(delivery.code).put(text).array());
  }

  public static InputMessage from(Frame frame) throws IOException {
    byte[] body = frame.body();
    for (Delivery delivery : Delivery.values()) {
      if (body.length >= HEADER_BYTES && body[Long.BYTES] == delivery.code) {
        String line = new String(body, HEADER_BYTES, body.length - HEADER_BYTES, UTF_8);
        return new InputMessage(ByteBuffer.wrap(body).getLong(), delivery, line);
      }
    }
    throw new IOException("the message has no known delivery");
  }
}
