package dev.recollect.component.transcript;

import com.github.luben.zstd.ZstdIOException;
import dev.recollect.base.model.Turn;
import dev.recollect.component.transcript.ReadPosition.Restart;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;

/** One read of one file: decides where to start, and feeds the records to the agent's reader. */
public final class LogReading {
  public static final String INVALID = "invalid JSON";

  /** Reads a log that has no records to resume at. */
  public interface WholeReader {
    void read(TurnCollector turns) throws IOException;
  }

  private final LogFile file;
  private final String checkpoint;
  private final ReadContext context;
  private final Consumer<Turn> consumer;

  public LogReading(LogFile file, String checkpoint, ReadContext context, Consumer<Turn> consumer) {
    this.file = file;
    this.checkpoint = checkpoint;
    this.context = context;
    this.consumer = consumer;
  }

  public Path path() {
    return file.path();
  }

  public ReadContext context() {
    return context;
  }

  /** A SQLite file of many conversations, of which only those that changed are read. */
  public ReadResult database(Function<ForeignDatabase, ConversationStore> store)
      throws IOException {
    return withProgress(DatabaseReading.read(file, checkpoint, store, consumer));
  }

  /** A log that is read from its start each time. */
  public ReadResult whole(WholeReader reader) throws IOException {
    TurnCollector turns = new TurnCollector(file, consumer, Restart.BEGINNING, 0);
    reader.read(turns);
    return withProgress(turns.finish(ReadPosition.NOT_RESUMABLE, false));
  }

  /** A log whose conversation is read from somewhere else. */
  public ReadResult nothing() {
    return withProgress(new ReadResult("", false, Map.of(), List.of()));
  }

  private ReadResult withProgress(ReadResult result) {
    context.bytesRead().accept(file.size());
    return result;
  }

  /**
   * JSON Lines, which are resumed at the checkpoint, or one JSON document with a list of messages.
   */
  public ReadResult records(Function<TurnCollector, LogReader> readers) throws IOException {
    try (LogBytes bytes = new LogBytes(file.path(), context.bytesRead())) {
      if (isDocument()) {
        TurnCollector turns = new TurnCollector(file, consumer, Restart.BEGINNING, 0);
        readDocument(bytes, readers.apply(turns), turns);
        return turns.finish(ReadPosition.NOT_RESUMABLE, false);
      }
      ReadPosition last = ReadPosition.parse(checkpoint).orElse(null);
      if (last != null
          && bytes.isSeekable()
          && bytes.fingerprint(last.end()) == last.fingerprint()) {
        TurnCollector turns = new TurnCollector(file, consumer, last.restart(), last.end());
        long end = readLines(bytes, readers.apply(turns), turns, last.restart());
        if (!turns.needsEarlierRecords()) {
          return finish(bytes, turns, end, true);
        }
      }
      TurnCollector turns = new TurnCollector(file, consumer, Restart.BEGINNING, 0);
      return finish(
          bytes, turns, readLines(bytes, readers.apply(turns), turns, Restart.BEGINNING), false);
    }
  }

  /**
   * Like {@link #records}, for a log whose later records change earlier ones. It is read from its
   * start each time, and {@code atEnd} is told when the reader has seen them all.
   */
  public <R extends LogReader> ReadResult journal(
      Function<TurnCollector, R> readers, Consumer<R> atEnd) throws IOException {
    TurnCollector turns = new TurnCollector(file, consumer, Restart.BEGINNING, 0);
    R reader = readers.apply(turns);
    try (LogBytes bytes = new LogBytes(file.path(), context.bytesRead())) {
      if (isDocument()) {
        readDocument(bytes, reader, turns);
      } else {
        readLines(bytes, reader, turns, Restart.BEGINNING);
      }
    }
    atEnd.accept(reader);
    return turns.finish(ReadPosition.NOT_RESUMABLE, false);
  }

  private boolean isDocument() {
    return LogNames.inLowerCase(file.path()).endsWith(".json");
  }

  private static ReadResult finish(LogBytes bytes, TurnCollector turns, long end, boolean resumed)
      throws IOException {
    String checkpoint =
        bytes.isSeekable()
            ? new ReadPosition(end, bytes.fingerprint(end), turns.restart()).encode()
            : ReadPosition.NOT_RESUMABLE;
    return turns.finish(checkpoint, resumed);
  }

  /** Returns the offset after the last whole record. */
  private static long readLines(
      LogBytes bytes, LogReader reader, TurnCollector turns, Restart restart) throws IOException {
    restore(reader, bytes, restart);
    long end = restart.offset();
    try (InputStream in = bytes.from(end)) {
      LineSplitter lines = new LineSplitter(in, end);
      while (!turns.needsEarlierRecords() && lines.advance()) {
        RecordValue record = lines.parse(reader.parser());
        if (!lines.isTerminated() && !record.exists()) {
          break; // It is still being written.
        }
        turns.startRecord(lines.offset(), reader.state());
        if (lines.isTooLong()) {
          turns.skip("line over " + (LineSplitter.MAX_BYTES >> 20) + " MB");
        } else if (!lines.isBlank()) {
          deliver(record, reader, turns);
        }
        end = lines.nextOffset();
      }
    } catch (ZstdIOException _) {
      turns.skip("damaged compressed data");
    }
    return end;
  }

  private static void restore(LogReader reader, LogBytes bytes, Restart restart)
      throws IOException {
    for (long offset : new TreeSet<>(restart.context()).subSet(0L, restart.offset())) {
      try (InputStream in = bytes.from(offset)) {
        LineSplitter lines = new LineSplitter(in, offset);
        if (lines.advance()) {
          reader.recall(lines.parse(reader.parser()));
        }
      }
    }
    reader.restore(restart.state());
  }

  private static void deliver(RecordValue record, LogReader reader, TurnCollector turns) {
    if (record.isObject()) {
      reader.accept(record);
    } else {
      turns.skip(record.exists() ? "not a JSON object" : INVALID);
    }
  }

  private static void readDocument(LogBytes bytes, LogReader reader, TurnCollector turns)
      throws IOException {
    try (JsonDocumentLog document = new JsonDocumentLog(bytes.whole(), reader.parser())) {
      for (RecordValue record = document.next(); record != null; record = document.next()) {
        deliver(record, reader, turns);
      }
      if (document.isDamaged()) {
        turns.skip(INVALID);
      }
    }
  }
}
