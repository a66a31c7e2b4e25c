package dev.recollect.host.daemon;

import static java.util.Objects.requireNonNull;

import dev.recollect.base.wire.FrameChannel;
import dev.recollect.base.wire.HomeFiles;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The daemon's socket. Only the holder of the home's daemon lock may make one. */
final class Listener {
  private static final Logger LOG = Logger.getLogger(Listener.class.getName());
  private static final String FOLDER_PREFIX = "recollect-";
  private static final int BACKLOG = 256;

  private final Path published;
  private final Path address;
  private final ServerSocketChannel channel;

  Listener(HomeFiles home) throws IOException {
    published = home.socket();
    if (Files.isSymbolicLink(published)) {
      removeShortFolder(Files.readSymbolicLink(published));
    }
    Files.deleteIfExists(published);
    channel = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    Path inHome =
        requireNonNull(published.getParent()).toRealPath().resolve(published.getFileName());
    address =
        HomeFiles.fitsSocketAddress(inHome)
            ? inHome
            : Files.createTempDirectory(FOLDER_PREFIX).resolve(published.getFileName());
    channel.bind(UnixDomainSocketAddress.of(address), BACKLOG);
    if (!address.equals(inHome)) {
      Files.createSymbolicLink(published, address);
    }
  }

  FrameChannel accept() throws IOException {
    return FrameChannel.over(channel.accept());
  }

  boolean isOpen() {
    return channel.isOpen();
  }

  /** False if the socket was deleted, as a cleaner of temporary files may do. */
  boolean isReachable() {
    // Windows cannot follow a socket's file, which is a reparse point there.
    return Files.exists(published, LinkOption.NOFOLLOW_LINKS)
        && Files.exists(address, LinkOption.NOFOLLOW_LINKS);
  }

  /** The file in the home stays, since by now it may be a successor's. It refuses connections. */
  void close() {
    try {
      channel.close();
    } catch (IOException e) {
      LOG.log(Level.WARNING, "cannot close the socket", e);
    }
    removeShortFolder(address);
  }

  private static void removeShortFolder(Path socket) {
    Path folder = socket.getParent();
    if (folder != null && String.valueOf(folder.getFileName()).startsWith(FOLDER_PREFIX)) {
      try {
        Files.deleteIfExists(socket);
        Files.deleteIfExists(folder);
      } catch (IOException e) {
        LOG.log(Level.WARNING, "cannot remove the socket's folder", e);
      }
    }
  }
}
