package dev.recollect.host.daemon;

import dev.recollect.base.wire.Frame;
import dev.recollect.base.wire.FrameChannel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** The client's standard input, fetched a chunk at a time as it is read. */
final class ClientInput extends InputStream {
  private final FrameChannel link;
  private final FrameReceiver receiver;
  private ByteBuffer chunk = ByteBuffer.allocate(0);
  private boolean ended;

  ClientInput(FrameChannel link, FrameReceiver receiver) {
    this.link = link;
    this.receiver = receiver;
  }

  @Override
  public int read() throws IOException {
    return fetch() ? Byte.toUnsignedInt(chunk.get()) : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    if (!fetch()) {
      return -1;
    }
    int count = Math.min(length, chunk.remaining());
    chunk.get(into, offset, count);
    return count;
  }

  @Override
  public int available() {
    return chunk.remaining();
  }

  private boolean fetch() throws IOException {
    if (!chunk.hasRemaining() && !ended) {
      link.send(new Frame(Frame.WANT_INPUT));
      // Half an input must not pass for a whole one, so a lost client is an error, not an end.
      Frame frame = receiver.take().orElseThrow(() -> new IOException("the client has gone"));
      chunk = ByteBuffer.wrap(frame.body());
      ended = !chunk.hasRemaining();
    }
    return !ended;
  }
}
