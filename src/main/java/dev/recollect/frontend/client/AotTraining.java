package dev.recollect.frontend.client;

import dev.recollect.base.wire.Frame;
import dev.recollect.base.wire.FrameChannel;
import dev.recollect.base.wire.HomeFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.util.List;

/**
 * The training run for the client's AOT cache: a command and a hook against a stand-in daemon. The
 * launcher runs it once per build and JDK, with {@code RECOLLECT_HOME} set to a scratch folder.
 */
public final class AotTraining {
  private AotTraining() {}

  public static void main(String[] args) throws IOException {
    Client.skipProviderSearch();
    Invocation invocation = Invocation.of("search");
    HomeFiles home = invocation.home();
    home.create();
    try (var server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      server.bind(UnixDomainSocketAddress.of(home.socket()));
      OutputStream nowhere = OutputStream.nullOutputStream();
      for (Invocation one : List.of(invocation, Invocation.of("hook", "session-start"))) {
        Thread.ofPlatform().daemon().start(() -> answer(server));
        new Client(one, InputStream.nullInputStream(), nowhere, nowhere).run();
      }
    }
    Client.main(new String[] {"--version"});
  }

  private static void answer(ServerSocketChannel server) {
    try (FrameChannel link = FrameChannel.over(server.accept())) {
      link.receive();
      link.send(new Frame(Frame.ACCEPTED));
      link.send(new Frame(Frame.WANT_INPUT));
      link.receive();
      link.send(new Frame(Frame.OUT, (byte) '\n'));
      link.send(new Frame(Frame.EXIT, (byte) 0));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
