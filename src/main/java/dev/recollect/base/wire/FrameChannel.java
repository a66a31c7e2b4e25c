package dev.recollect.base.wire;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;

/** Frames in both directions. One thread receives; any thread may send or close. */
public final class FrameChannel implements AutoCloseable {
  private final DataInputStream in;
  private final DataOutputStream out;
  private final Closeable outlet;

  public FrameChannel(InputStream in, OutputStream out) {
    this.in = new DataInputStream(new BufferedInputStream(in));
    this.out = new DataOutputStream(new BufferedOutputStream(out));
    this.outlet = out;
  }

  public static FrameChannel over(SocketChannel socket) {
    return new FrameChannel(Channels.newInputStream(socket), Channels.newOutputStream(socket));
  }

  /** Waits for the next frame; the end of the link is an {@link IOException}. */
  public Frame receive() throws IOException {
    return Frame.readFrom(in);
  }

  public synchronized void send(Frame frame) throws IOException {
    frame.writeTo(out);
    out.flush();
  }

  /** Sends unless the peer is gone, which the receiving thread finds out for itself. */
  public boolean offer(Frame frame) {
    try {
      send(frame);
      return true;
    } catch (IOException _) {
      return false;
    }
  }

  /** Returns when the peer has closed the link or died. */
  public void awaitEnd() {
    try {
      in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException _) {
      // A reset is an end too.
    }
  }

  @Override
  public void close() {
    try {
      outlet.close();
    } catch (IOException _) {
      // Every frame was flushed when it was sent, so nothing is lost.
    }
  }
}
