package dev.recollect.component.transcript;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.component.transcript.ReadPosition.Restart;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Collects what a reader finds in one log, hands on each turn, and knows where to restart. */
public final class TurnCollector {
  /** A shorter id, such as a counter, may recur in another conversation. */
  private static final int UNIQUE_ID_LENGTH = 20;

  private static final int MAX_SKIP_REASONS = 50;
  private static final int MAX_TITLE = 500;
  private static final Pattern TYPE_NAME = Pattern.compile("[A-Za-z][A-Za-z_./-]{0,48}\\d{0,2}");

  private final LogFile file;
  private final Consumer<Turn> consumer;
  private final long countFrom;
  private final boolean sawBeginning;
  private final List<Long> context;
  private final Map<String, Integer> skipped = new HashMap<>();
  private final Map<String, SessionTitle> titles = new LinkedHashMap<>();
  private final List<TurnBuilder> beside = new ArrayList<>();
  private @Nullable TurnBuilder open;
  private Restart restart;
  private int position;
  private long time;
  private long recordOffset;
  private long timeBeforeRecord;
  private long stateBeforeRecord;
  private boolean needsEarlierRecords;

  /** Takes the offset before which an earlier read has counted the skipped records. */
  TurnCollector(LogFile file, Consumer<Turn> consumer, Restart restart, long countFrom) {
    this.file = file;
    this.consumer = consumer;
    this.restart = restart;
    this.countFrom = countFrom;
    this.sawBeginning = restart.offset() == 0;
    this.context = new ArrayList<>(restart.context());
    this.position = restart.position();
    this.time = restart.time();
  }

  /** Whether an id names a turn by itself. Otherwise its conversation and position do. */
  public static boolean isUnique(String recordId) {
    return recordId.length() >= UNIQUE_ID_LENGTH;
  }

  void startRecord(long offset, long readerState) {
    recordOffset = offset;
    timeBeforeRecord = time;
    stateBeforeRecord = readerState;
  }

  /** For a source without offsets, whose records are numbered from 1 instead. */
  public void nextRecord() {
    recordOffset++;
  }

  public long records() {
    return recordOffset;
  }

  /** Sets the clock. A record without a usable time keeps that of the one before. */
  public void at(RecordValue timestamp) {
    long millis = Timestamps.of(timestamp);
    if (millis != Timestamps.UNKNOWN) {
      time = millis;
    }
  }

  public long time() {
    return time;
  }

  /** Has the current record recalled on a restart, in place of the last one in this slot. */
  public void remember(int slot) {
    while (context.size() <= slot) {
      context.add(-1L);
    }
    context.set(slot, recordOffset);
  }

  /** The open turn, if there is one. */
  public @Nullable TurnBuilder peek() {
    return open;
  }

  /** The open turn, which the current record extends, or a new one without a prompt. */
  public TurnBuilder current(String recordId, TurnContext turnContext) {
    return open == null ? open(recordId, turnContext) : open.touch(time);
  }

  /** Closes the open turn, and opens one at the current record. */
  public TurnBuilder open(String recordId, TurnContext turnContext) {
    close();
    restart =
        new Restart(
            recordOffset, position, timeBeforeRecord, stateBeforeRecord, List.copyOf(context));
    return replace(recordId, turnContext);
  }

  /** Opens a turn in place of the open one, which proved to be a false start. */
  public TurnBuilder replace(String recordId, TurnContext turnContext) {
    open = draft(recordId, turnContext, position);
    return open;
  }

  /** Opens a subagent's turn that runs inside the open one, and closes with it. */
  public TurnBuilder openBeside(String recordId, TurnContext subagent) {
    TurnBuilder draft = draft(recordId, subagent, 0);
    beside.add(draft);
    return draft;
  }

  public void title(String session, String title) {
    if (!title.isBlank()) {
      String line = Texts.oneLine(Truncation.ends(title, MAX_TITLE, 0));
      titles.put(session, new SessionTitle(session, line));
    }
  }

  public void skip(String reason) {
    if (recordOffset >= countFrom) {
      boolean hasRoom = skipped.size() < MAX_SKIP_REASONS || skipped.containsKey(reason);
      skipped.merge(hasRoom ? reason : "other", 1, Integer::sum);
    }
  }

  /** The type is named only if it looks like a name, since reasons are logged and shown. */
  public void skipUnknown(String type) {
    skip(
        TYPE_NAME.matcher(type).matches()
            ? "unknown record type '" + type + "'"
            : "record without a known type");
  }

  /** Whether every earlier record was seen. If not, this read ends and the log is read whole. */
  public boolean requireBeginning() {
    needsEarlierRecords = !sawBeginning;
    return sawBeginning;
  }

  boolean needsEarlierRecords() {
    return needsEarlierRecords;
  }

  Restart restart() {
    return restart;
  }

  public ReadResult finish(String checkpoint, boolean resumed) {
    close();
    return new ReadResult(checkpoint, resumed, skipped, List.copyOf(titles.values()));
  }

  private TurnBuilder draft(String recordId, TurnContext turnContext, int number) {
    String agent = file.agent().label();
    ItemId id =
        isUnique(recordId)
            ? ItemId.of(SourceType.AGENT_TURN, agent, recordId)
            : ItemId.of(
                SourceType.AGENT_TURN,
                agent,
                turnContext.session(),
                Objects.requireNonNullElse(turnContext.subagent(), ""),
                Integer.toString(number));
    return new TurnBuilder(id, turnContext, number).touch(time);
  }

  private void close() {
    if (open != null && emit(open)) {
      position++;
    }
    beside.forEach(this::emit);
    beside.clear();
    open = null;
  }

  private boolean emit(TurnBuilder draft) {
    boolean worthKeeping = draft.isWorthKeeping();
    if (worthKeeping) {
      // A program's notice that led to nothing still takes a position, which ids may depend on.
      Turn turn = ProgramText.removedFrom(draft.toTurn(file));
      if (!turn.isEmpty()) {
        consumer.accept(turn);
      }
    }
    return worthKeeping;
  }
}
