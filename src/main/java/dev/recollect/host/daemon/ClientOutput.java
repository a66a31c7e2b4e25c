package dev.recollect.host.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.wire.Frame;
import dev.recollect.base.wire.FrameChannel;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Arrays;

/** The client's standard output or standard error. */
final class ClientOutput extends OutputStream {
  private final FrameChannel link;
  private final byte kind;

  private ClientOutput(FrameChannel link, byte kind) {
    this.link = link;
    this.kind = kind;
  }

  static PrintWriter writer(FrameChannel link, byte kind) {
    return new PrintWriter(new ClientOutput(link, kind), false, UTF_8);
  }

  @Override
  public void write(int value) throws IOException {
    link.send(new Frame(kind, (byte) value));
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    link.send(new Frame(kind, Arrays.copyOfRange(bytes, offset, offset + length)));
  }
}
