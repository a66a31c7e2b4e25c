package dev.recollect.base.wire;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** One unit of the protocol: a kind, and a body whose shape the kind decides. */
public final class Frame {
  /**
   * From the client, first: a {@link CommandRequest}. This kind and the next three can never
   * change.
   */
  public static final byte REQUEST = 'Q';

  /** The command is about to run. Until this arrives, sending the request again is safe. */
  public static final byte ACCEPTED = 'A';

  /** The daemon is older than the client's build and is making way. */
  public static final byte RETIRING = 'R';

  /** The client is too old to be served. The body says so in words. */
  public static final byte REFUSED = 'N';

  public static final byte OUT = 'O';
  public static final byte ERR = 'E';

  /** Asks the client for one {@link #INPUT}. */
  public static final byte WANT_INPUT = 'W';

  /** From the client: some of its standard input, or nothing when that has ended. */
  public static final byte INPUT = 'I';

  /** Asks the client to send its standard input as {@link InputMessage}s from now on. */
  public static final byte WANT_MESSAGES = 'L';

  public static final byte MESSAGE = 'M';

  /** An {@link MessageReply} to a message. */
  public static final byte ANSWER = 'S';

  /** The exit code, in one byte. The client leaves when the link then closes. */
  public static final byte EXIT = 'X';

  /** The most output or input that one frame carries. */
  public static final int CHUNK_BYTES = 64 * 1024;

  private static final int MAX_BYTES = 64 * 1024 * 1024;

  private final byte kind;
  private final byte[] body;

  public Frame(byte kind, byte... body) {
    this.kind = kind;
    this.body = body;
  }

  public byte kind() {
    return kind;
  }

  public byte[] body() {
    return body;
  }

  static Frame readFrom(DataInputStream in) throws IOException {
    byte kind = in.readByte();
    int length = in.readInt();
    if (length < 0 || length > MAX_BYTES) {
      throw new IOException("the peer does not speak Recollect's protocol");
    }
    byte[] body = new byte[length];
    in.readFully(body);
    return new Frame(kind, body);
  }

  void writeTo(DataOutputStream out) throws IOException {
    out.writeByte(kind);
    out.writeInt(body.length);
    out.write(body);
  }
}
