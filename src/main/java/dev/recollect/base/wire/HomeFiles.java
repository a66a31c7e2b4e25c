package dev.recollect.base.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files in a data home by which processes find and exclude each other. */
public record HomeFiles(Path folder) {
  /** A socket's address holds 104 bytes on macOS and 108 on Linux. */
  private static final int MAX_SOCKET_PATH_BYTES = 100;

  private static final long LONGEST_HOOK_LOG = 256 << 10;

  /** The daemon's socket, or a link to it when this path is too long for a socket. */
  public Path socket() {
    return run().resolve("daemon.sock");
  }

  /** Locked by the one process that may write to the home. */
  public Path writerLock() {
    return run().resolve("writer.lock");
  }

  /** Locked by a daemon from its start to its end, so that a successor knows to wait for it. */
  public Path daemonLock() {
    return run().resolve("daemon.lock");
  }

  /** Locked by the client that is starting a daemon, so that the others need not. */
  public Path starterLock() {
    return run().resolve("starter.lock");
  }

  public Path logs() {
    return folder.resolve("logs");
  }

  /** What the latest daemon printed outside its log, such as the JVM's reason for not starting. */
  public Path console() {
    return logs().resolve("console.log");
  }

  /** What went wrong in hooks, which may say nothing to their agent: a dated line each. */
  public Path hookErrors() {
    return logs().resolve("hook-errors.log");
  }

  /** Adds a line to {@link #hookErrors}, if it can. A full log replaces the one before it. */
  public void logHookError(String hook, String message) {
    try {
      create();
      Path log = hookErrors();
      if (log.toFile().length() > LONGEST_HOOK_LOG) {
        Files.move(
            log, log.resolveSibling("hook-errors.old.log"), StandardCopyOption.REPLACE_EXISTING);
      }
      String line =
          (Instant.now() + " " + hook + ": " + message).replaceAll("\\p{Cntrl}+", " ") + "\n";
      try (SeekableByteChannel file =
          Files.newByteChannel(
              log,
              Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND),
              permissions("rw-------"))) {
        file.write(ByteBuffer.wrap(line.getBytes(UTF_8)));
      }
    } catch (IOException _) {
      // There is nowhere left to say it.
    }
  }

  /** Creates whatever folders are missing, private to the user. */
  public void create() throws IOException {
    for (Path needed : List.of(folder, run(), logs())) {
      if (Files.isDirectory(needed)) {
        continue;
      }
      Files.createDirectories(needed, permissions("rwx------"));
    }
    // The client makes these two, before any daemon has set a private umask.
    for (Path needed : List.of(starterLock(), console())) {
      if (Files.notExists(needed)) {
        Files.newByteChannel(
                needed,
                Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE),
                permissions("rw-------"))
            .close();
      }
    }
  }

  private FileAttribute<?>[] permissions(String posix) {
    return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(posix))
        }
        : new FileAttribute<?>[0];
  }

  public static boolean fitsSocketAddress(Path path) {
    return path.toString().getBytes(UTF_8).length <= MAX_SOCKET_PATH_BYTES;
  }

  /**
   * Connects to the daemon, or returns null if none listens.
   *
   * @throws IOException if this process cannot use the socket, as in a sandbox
   */
  public @Nullable FrameChannel connect() throws IOException {
    try {
      Path address = socket();
      if (Files.isSymbolicLink(address) || !fitsSocketAddress(address)) {
        address = address.toRealPath();
        // A link can outlive its target, whose name in a shared folder is then anyone's to take.
        if (!Files.getOwner(address).equals(Files.getOwner(socket(), LinkOption.NOFOLLOW_LINKS))) {
          return null;
        }
      }
      return FrameChannel.over(SocketChannel.open(UnixDomainSocketAddress.of(address)));
    } catch (ConnectException | NoSuchFileException _) {
      return null;
    } catch (SocketException e) {
      // Java has no type for this error. Its text is stable, as the launcher fixes the locale.
      if (String.valueOf(e.getMessage()).contains("No such file")
          || (File.separatorChar != '/' && Files.notExists(socket(), LinkOption.NOFOLLOW_LINKS))) {
        return null;
      }
      throw e;
    }
  }

  private Path run() {
    return folder.resolve("run");
  }
}
