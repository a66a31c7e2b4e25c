package dev.recollect.frontend.client;

import dev.recollect.base.wire.Frame;
import dev.recollect.base.wire.FrameChannel;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.concurrent.Semaphore;

/** Reads standard input only as far as the command asks, on a thread that may block for ever. */
final class InputPump extends Thread {
  private final InputStream in;
  private final FrameChannel link;
  private final Semaphore wanted = new Semaphore(0);

  InputPump(InputStream in, FrameChannel link) {
    super("input");
    this.in = in;
    this.link = link;
    setDaemon(true);
  }

  void sendMore() {
    if (getState() == State.NEW) {
      start();
    }
    wanted.release();
  }

  @Override
  public void run() {
    byte[] buffer = new byte[Frame.CHUNK_BYTES];
    int count;
    do {
      wanted.acquireUninterruptibly();
      count = read(buffer);
    } while (link.offer(new Frame(Frame.INPUT, Arrays.copyOf(buffer, count))) && count > 0);
  }

  private int read(byte[] buffer) {
    try {
      return Math.max(0, in.read(buffer));
    } catch (IOException _) {
      return 0; // A closed input is an empty one.
    }
  }
}
