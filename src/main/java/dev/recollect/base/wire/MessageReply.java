package dev.recollect.base.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/**
 * Settles a {@link InputMessage}. The reply travels in the same frame, so a daemon's death can
 * never leave a message answered but unsettled.
 *
 * @param number the message's, or {@link #UNPROMPTED}
 * @param keep whether the message must be replayed to any later daemon
 * @param line what the client prints; empty for nothing
 */
public record MessageReply(long number, boolean keep, String line) {
  public static final long UNPROMPTED = 0;

  private static final int HEADER_BYTES = Long.BYTES + 1;

  public Frame toFrame() {
    byte[] text = line.getBytes(UTF_8);
    ByteBuffer body = ByteBuffer.allocate(HEADER_BYTES + text.length).putLong(number);
    return new Frame(Frame.ANSWER, body.put((byte) (keep ? 1 : 0)).put(text).array());
  }

  public static MessageReply from(Frame frame) {
    ByteBuffer body = ByteBuffer.wrap(frame.body());
    return new MessageReply(body.getLong(), body.get() != 0, UTF_8.decode(body).toString());
  }
}
