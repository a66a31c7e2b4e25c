package dev.recollect.component.transcript;

import dev.recollect.base.model.Turn;
import java.io.IOException;
import java.util.function.Consumer;

/** Finds and reads the agents' logs. Safe to call from several threads. */
public final class Transcripts {
  /** Changes when the readers keep something new, so that logs which were read are read again. */
  public static final String VERSION = ReadPosition.VERSION;

  private Transcripts() {}

  public static LogListing find(LogRoot root) {
    return LogFinder.find(root);
  }

  /**
   * Hands over each turn as it closes, and the last one at the end of the file. The next read hands
   * over that last turn again, under the same id, with whatever was added to it.
   *
   * @param checkpoint empty, or what the last read of this file returned; one that no longer fits
   *     the file makes the read start over
   */
  public static ReadResult read(
      LogFile file, String checkpoint, ReadContext context, Consumer<Turn> turns)
      throws IOException {
    return new LogReading(file, context, turns).from(checkpoint);
  }
}
