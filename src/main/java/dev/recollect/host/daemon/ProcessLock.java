package dev.recollect.host.daemon;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** An operating system lock on a file. It ends with its process, however that ends. */
final class ProcessLock implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(20);

  private final Path file;
  private final FileChannel channel;
  private final @Nullable Object identity;

  ProcessLock(Path file) throws IOException {
    this.file = file;
    this.channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    this.identity = identity();
  }

  /** Whether the lock was taken within that time. */
  boolean acquire(Duration patience) throws IOException {
    long deadline = System.nanoTime() + patience.toNanos();
    while (channel.tryLock() == null) {
      if (System.nanoTime() - deadline >= 0) {
        return false;
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
    return true;
  }

  /** False once the file is deleted or replaced, when the lock keeps nobody out any more. */
  boolean isInPlace() {
    try {
      return Objects.equals(identity, identity());
    } catch (IOException _) {
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private @Nullable Object identity() throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
  }
}
