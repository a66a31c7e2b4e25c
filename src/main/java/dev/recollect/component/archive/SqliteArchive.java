package dev.recollect.component.archive;

import dev.recollect.base.error.RecollectException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** The archive of one machine: one SQLite file with a write-ahead log. */
public final class SqliteArchive extends SqlArchive {
  private static final int BUSY_MILLIS = 30_000;

  private final Path file;
  private final ReentrantLock writing = new ReentrantLock(true);
  private final Queue<Sql> idleReaders = new ConcurrentLinkedQueue<>();
  private final Sql writer;
  private final Supplier<Sql> connect;
  private volatile boolean closed;

  private SqliteArchive(Path file, Sql writer, Supplier<Sql> connect) {
    this.writer = writer;
    this.connect = connect;
    this.file = file;
  }

  /**
   * Has the driver unpack its native library into the cache, since the system's temporary folder
   * may forbid running code. If the cache cannot be written, that folder has to do.
   */
  public static void unpackDriverIn(Path cache) {
    Path folder = cache.resolve("native/sqlite");
    if ((folder.toFile().mkdirs() || Files.isDirectory(folder)) && Files.isWritable(folder)) {
      System.setProperty("org.sqlite.tmpdir", folder.toString());
    }
  }

  /** Opens or creates the file, and migrates it. The caller must be its only writer. */
  public static Archive open(Path file) {
    Sql writer = connect(file, "", false);
    try {
      int version = Migrations.versionOf(writer, file);
      // Larger pages waste less on turns of a few kilobytes. It applies to a new file only.
      writer.execute("PRAGMA page_size = 16384");
      writer.execute("PRAGMA journal_mode = WAL");
      writer.execute("PRAGMA synchronous = FULL");
      writer.execute("PRAGMA cache_size = -16384");
      writer.execute("PRAGMA journal_size_limit = 8388608");
      Migrations.apply(writer, version);
    } catch (RuntimeException e) {
      writer.close();
      throw e;
    }
    return new SqliteArchive(file, writer, () -> connect(file, "", true));
  }

  /** Opens the file beside its writer, or in a folder that cannot be written. */
  public static Archive openReadOnly(Path file) {
    if (!Files.exists(file)) {
      throw new RecollectException(
          "nothing is indexed yet, and %s cannot be written from here; run `recollect index` outside the sandbox"
              .formatted(file));
    }
    // SQLite cannot create its shared-memory file in a read-only folder. With no log, nobody is
    // writing.
    boolean frozen =
        !Files.isWritable(file.toAbsolutePath().resolveSibling("."))
            && !Files.exists(Path.of(file + "-wal"));
    Supplier<Sql> connect = () -> connect(file, frozen ? "?immutable=1" : "", true);
    Sql first = connect.get();
    try {
      if (Migrations.versionOf(first, file) < Migrations.latest()) {
        throw new RecollectException(
            "%s needs an upgrade, which cannot be written from here; run `recollect index` outside the sandbox"
                .formatted(file));
      }
    } catch (RuntimeException e) {
      first.close();
      throw e;
    }
    return new SqliteArchive(file, first, connect);
  }

  /** Deleted rows linger in free space and in the log, so both are written anew. */
  @Override
  public void scrub() {
    asWriter(
        sql -> {
          sql.execute("VACUUM");
          if (sql.first("PRAGMA wal_checkpoint(TRUNCATE)", row -> row.getBoolean(1)).orElse(true)) {
            throw new RecollectException(
                "another program is reading %s, so its log could not be erased; close that program and run the command again"
                    .formatted(file));
          }
        });
  }

  @Override
  public void close() {
    closed = true;
    closeIdleReaders();
    asWriter(Sql::close);
  }

  @Override
  void asWriter(Consumer<Sql> work) {
    writing.lock();
    try {
      work.accept(writer);
    } finally {
      writing.unlock();
    }
  }

  @Override
  <T> T read(Function<Sql, T> query) {
    Sql idle = idleReaders.poll();
    Sql sql = idle != null ? idle : connect.get();
    try {
      return query.apply(sql);
    } finally {
      idleReaders.add(sql);
      if (closed) {
        closeIdleReaders();
      }
    }
  }

  private void closeIdleReaders() {
    for (Sql reader = idleReaders.poll(); reader != null; reader = idleReaders.poll()) {
      reader.close();
    }
  }

  private static Sql connect(Path file, String parameters, boolean readOnly) {
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(readOnly);
    config.setBusyTimeout(BUSY_MILLIS);
    config.setGetGeneratedKeys(false);
    try {
      return new Sql(
          config.createConnection("jdbc:sqlite:" + file.toUri().toASCIIString() + parameters),
          "BEGIN",
          e -> explain(file, e));
    } catch (SQLException e) {
      throw explain(file, e);
    }
  }

  private static RecollectException explain(Path file, SQLException cause) {
    String problem =
        switch (cause instanceof SQLDataException
            ? SQLiteErrorCode.SQLITE_CORRUPT
            : SQLiteErrorCode.getErrorCode(cause.getErrorCode() & 0xFF)) {
          case SQLITE_FULL -> "cannot grow because the disk is full; free some space and try again";
          case SQLITE_CORRUPT, SQLITE_NOTADB ->
              "is damaged; run `recollect restore` with a backup, or move it aside to start again from the logs that still exist";
          case SQLITE_READONLY, SQLITE_CANTOPEN, SQLITE_PERM ->
              "cannot be opened for this; check the permissions of it and its folder";
          case SQLITE_BUSY, SQLITE_LOCKED ->
              "is locked by another program; close that program and try again";
          case SQLITE_IOERR -> "could not be read or written; check the disk and its free space";
          default -> "failed: " + cause.getMessage();
        };
    return new RecollectException("the archive %s %s".formatted(file, problem), cause);
  }
}
