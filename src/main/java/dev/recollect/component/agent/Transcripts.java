package dev.recollect.component.agent;

import dev.recollect.base.model.Turn;
import dev.recollect.component.transcript.LogFile;
import dev.recollect.component.transcript.LogFinder;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.transcript.LogListing;
import dev.recollect.component.transcript.LogReading;
import dev.recollect.component.transcript.LogRoot;
import dev.recollect.component.transcript.ProgramText;
import dev.recollect.component.transcript.ReadContext;
import dev.recollect.component.transcript.ReadPosition;
import dev.recollect.component.transcript.ReadResult;
import java.io.IOException;
import java.util.function.Consumer;

/** Finds and reads the agents' logs. Safe to call from several threads. */
public final class Transcripts {
  /** Changes when the readers keep something new, so that logs which were read are read again. */
  public static final String VERSION = ReadPosition.VERSION;

  private Transcripts() {}

  public static LogListing find(LogRoot root) {
    return LogFinder.find(Agents.of(root.agent()).logs(), root);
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
    LogFormat format = Agents.of(file.agent()).logs();
    return format.read(
        new LogReading(file, checkpoint, context, turn -> turns.accept(format.tidied(turn))));
  }

  /** Brings a turn that an earlier version stored in line with what a read gives today. */
  public static Turn withoutProgramText(Turn turn) {
    return Agents.of(turn.agent()).logs().tidied(ProgramText.removedFrom(turn));
  }
}
