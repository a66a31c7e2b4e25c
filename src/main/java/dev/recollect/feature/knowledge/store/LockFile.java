package dev.recollect.feature.knowledge.store;

import static java.util.Objects.requireNonNull;

import dev.recollect.base.util.TextFiles;
import dev.recollect.base.util.Texts;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;

/**
 * phren's lock on one file: {@code <file>.lock}, made exclusively, with the owner's pid and the
 * time.
 */
record LockFile(Path path) implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final Duration POLL = Duration.ofMillis(20);
  private static final Duration STALE = Duration.ofSeconds(3);

  static LockFile take(Path file) throws IOException {
    Path lock = file.resolveSibling(file.getFileName() + ".lock");
    Files.createDirectories(requireNonNull(file.getParent()));
    for (Instant deadline = Instant.now().plus(PATIENCE); Instant.now().isBefore(deadline); ) {
      try {
        Files.writeString(
            lock,
            ProcessHandle.current().pid() + "\n" + System.currentTimeMillis(),
            StandardOpenOption.CREATE_NEW);
        return new LockFile(lock);
      } catch (FileAlreadyExistsException _) {
        if (isAbandoned(lock)) {
          Files.deleteIfExists(lock);
        } else {
          LockSupport.parkNanos(POLL.toNanos());
        }
      } catch (IOException e) {
        // On a full disk the file is made but not filled, and would keep everyone out.
        lock.toFile().delete();
        throw e;
      }
    }
    throw new KnowledgeException(
        KnowledgeException.Code.TIMEOUT,
        "another program is writing %s; try again, or delete %s if none is running"
            .formatted(file, lock.getFileName()));
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(path);
  }

  /** Its owner is dead. A lock that names none may be half written, so it gets some time. */
  private static boolean isAbandoned(Path lock) throws IOException {
    try {
      String owner = Texts.firstLine(TextFiles.read(lock));
      Instant settled = Files.getLastModifiedTime(lock).toInstant().plus(STALE);
      if (!owner.matches("\\d{1,18}")) {
        return settled.isBefore(Instant.now());
      }
      // After a restart of the machine, its number may be a younger process's.
      return ProcessHandle.of(Long.parseLong(owner))
          .filter(process -> process.info().startInstant().filter(settled::isBefore).isEmpty())
          .isEmpty();
    } catch (NoSuchFileException _) {
      return false;
    }
  }
}
