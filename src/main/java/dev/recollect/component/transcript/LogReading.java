package dev.recollect.component.transcript;

import com.github.luben.zstd.ZstdIOException;
import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.TextFiles;
import dev.recollect.component.transcript.ReadPosition.Restart;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;

/** One read of one file: decides where to start, and feeds the records to the agent's reader. */
final class LogReading {
  static final String INVALID = "invalid JSON";

  private final LogFile file;
  private final ReadContext context;
  private final Consumer<Turn> consumer;

  LogReading(LogFile file, ReadContext context, Consumer<Turn> consumer) {
    this.file = file;
    this.context = context;
    this.consumer = consumer;
  }

  ReadResult from(String checkpoint) throws IOException {
    if (ForeignDatabase.isNamedLikeOne(file.path())) {
      return withProgress(DatabaseReading.read(file, checkpoint, consumer));
    }
    TurnCollector whole = new TurnCollector(file, consumer, Restart.BEGINNING, 0);
    boolean isText = LogNames.inLowerCase(file.path()).endsWith(".txt");
    if (file.agent() == Agent.OPENCODE) {
      OpenCodeTree.read(file.path(), whole);
    } else if (file.agent() == Agent.CURSOR && CursorProject.isInDatabase(file.path())) {
      return withProgress(new ReadResult("", false, Map.of(), List.of()));
    } else if (isText && file.size() > LineSplitter.MAX_BYTES) {
      whole.skip("text transcript over " + (LineSplitter.MAX_BYTES >> 20) + " MB");
    } else if (isText) {
      try (BufferedReader lines = TextFiles.open(file.path())) {
        cursorReader(whole).acceptText(lines);
      }
    } else {
      return readJson(checkpoint);
    }
    return withProgress(whole.finish(ReadPosition.NOT_RESUMABLE, false));
  }

  private ReadResult withProgress(ReadResult result) {
    context.bytesRead().accept(file.size());
    return result;
  }

  private CursorReader cursorReader(TurnCollector turns) {
    return new CursorReader(CursorProject.turnContext(file.path(), context), turns);
  }

  private ReadResult readJson(String checkpoint) throws IOException {
    try (LogBytes bytes = new LogBytes(file.path(), context.bytesRead())) {
      if (LogNames.inLowerCase(file.path()).endsWith(".json")) {
        return readDocument(bytes);
      }
      ReadPosition last = ReadPosition.parse(checkpoint).orElse(null);
      if (last != null
          && bytes.isSeekable()
          && bytes.fingerprint(last.end()) == last.fingerprint()) {
        TurnCollector turns = new TurnCollector(file, consumer, last.restart(), last.end());
        long end = readLines(bytes, turns, last.restart());
        if (!turns.needsEarlierRecords()) {
          return finish(bytes, turns, end, true);
        }
      }
      TurnCollector turns = new TurnCollector(file, consumer, Restart.BEGINNING, 0);
      return finish(bytes, turns, readLines(bytes, turns, Restart.BEGINNING), false);
    }
  }

  private LogReader readerFor(TurnCollector turns) {
    return switch (file.agent()) {
      case CLAUDE -> new ClaudeReader(file.path(), turns);
      case CODEX -> new CodexReader(file.path(), turns);
      case GEMINI -> new GeminiReader(new GeminiProject(file.path(), context), turns);
      case COPILOT -> new CopilotReader(file.path(), turns);
      case CURSOR -> cursorReader(turns);
      case OPENCODE -> throw new AssertionError("OpenCode keeps no log of records");
    };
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
  private long readLines(LogBytes bytes, TurnCollector turns, Restart restart) throws IOException {
    LogReader reader = readerFor(turns);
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

  private ReadResult readDocument(LogBytes bytes) throws IOException {
    TurnCollector turns = new TurnCollector(file, consumer, Restart.BEGINNING, 0);
    LogReader reader = readerFor(turns);
    try (JsonDocumentLog document = new JsonDocumentLog(bytes.whole(), reader.parser())) {
      for (RecordValue record = document.next(); record != null; record = document.next()) {
        deliver(record, reader, turns);
      }
      if (document.isDamaged()) {
        turns.skip(INVALID);
      }
    }
    return turns.finish(ReadPosition.NOT_RESUMABLE, false);
  }
}
