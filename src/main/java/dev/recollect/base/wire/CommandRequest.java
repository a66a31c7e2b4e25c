package dev.recollect.base.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A command, with everything about its caller that can affect it.
 *
 * @param build the stamp of the build that the client would start; a daemon with an earlier one
 *     retires. Empty when any daemon will do.
 * @param clientId random, and the same when the client reconnects
 */
public record CommandRequest(
    String build,
    String clientId,
    String launcher,
    String directory,
    TerminalInfo terminal,
    List<String> args,
    Map<String, String> variables) {

  /** The protocol's version. It opens every request, so that any two builds can compare theirs. */
  public static final int PROTOCOL = 1;

  public static int protocolOf(Frame frame) throws IOException {
    if (frame.kind() != Frame.REQUEST || frame.body().length < Integer.BYTES) {
      throw new IOException("the client did not open with a request");
    }
    return ByteBuffer.wrap(frame.body()).getInt();
  }

  /** The reply to a request in an earlier protocol. */
  public static Frame refusal() {
    String remedy = "Recollect was upgraded; restart this command, or the agent that runs it";
    return new Frame(Frame.REFUSED, remedy.getBytes(UTF_8));
  }

  public Frame toFrame() throws IOException {
    var bytes = new ByteArrayOutputStream();
    var out = new DataOutputStream(bytes);
    out.writeInt(PROTOCOL);
    writeText(out, build);
    writeText(out, clientId);
    writeText(out, launcher);
    writeText(out, directory);
    out.writeBoolean(terminal.in());
    out.writeBoolean(terminal.out());
    out.writeBoolean(terminal.err());
    out.writeInt(terminal.columns());
    out.writeInt(args.size());
    for (String arg : args) {
      writeText(out, arg);
    }
    out.writeInt(variables.size());
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      writeText(out, variable.getKey());
      writeText(out, variable.getValue());
    }
    return new Frame(Frame.REQUEST, bytes.toByteArray());
  }

  public static CommandRequest from(Frame frame) throws IOException {
    var in = new DataInputStream(new ByteArrayInputStream(frame.body()));
    in.skipNBytes(Integer.BYTES);
    String build = readText(in);
    String clientId = readText(in);
    String launcher = readText(in);
    String directory = readText(in);
    var terminal =
        new TerminalInfo(in.readBoolean(), in.readBoolean(), in.readBoolean(), in.readInt());
    List<String> args = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      args.add(readText(in));
    }
    Map<String, String> variables = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      variables.put(readText(in), readText(in));
    }
    return new CommandRequest(
        build, clientId, launcher, directory, terminal, List.copyOf(args), variables);
  }

  // DataOutput.writeUTF stops at 64 KB, and an argument or a variable can be longer.
  private static void writeText(DataOutputStream out, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static String readText(DataInputStream in) throws IOException {
    int length = in.readInt();
    if (length < 0 || length > in.available()) {
      throw new IOException("the request is cut short");
    }
    return new String(in.readNBytes(length), UTF_8);
  }
}
