package dev.recollect.host.daemon;

import dev.recollect.base.concurrent.Background;
import dev.recollect.base.concurrent.BackgroundJob;
import dev.recollect.base.wire.Frame;
import dev.recollect.base.wire.FrameChannel;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Receives a client's frames as they come, so that its leaving is noticed at once. */
final class FrameReceiver {
  private final BlockingQueue<Optional<Frame>> frames = new LinkedBlockingQueue<>();
  private volatile boolean clientGone;

  static FrameReceiver of(FrameChannel link) {
    var receiver = new FrameReceiver();
    Background.PROCESS.start(BackgroundJob.SERVING, () -> receiver.fill(link));
    return receiver;
  }

  boolean clientGone() {
    return clientGone;
  }

  /** Waits for a frame. Empty once the client has gone or {@link #close} was called. */
  Optional<Frame> take() {
    try {
      Optional<Frame> frame = frames.take();
      if (frame.isEmpty()) {
        close();
      }
      return frame;
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }

  void close() {
    frames.add(Optional.empty());
  }

  private void fill(FrameChannel link) {
    try {
      while (true) {
        frames.add(Optional.of(link.receive()));
      }
    } catch (IOException _) {
      clientGone = true;
      close();
    }
  }
}
