package dev.recollect.component.transcript;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How far a log was read.
 *
 * @param end the offset up to which records were read and counted
 * @param fingerprint of the bytes before {@code end}, to notice a rewritten file
 * @param restart where the next read starts
 */
public record ReadPosition(long end, long fingerprint, Restart restart) {
  /** Raise it when the readers change what they keep: every log is then read from its start. */
  public static final String VERSION = "3";

  private static final int RADIX = 36;
  private static final int FIXED_FIELDS = 6;

  /** For a file that is always read whole. */
  static final String NOT_RESUMABLE = VERSION;

  /**
   * The state of a read just before the record that opened a turn.
   *
   * @param position the number of turns before it
   * @param time the last time seen, in epoch milliseconds, or {@link Timestamps#UNKNOWN}
   * @param state the reader's {@link LogReader#state}
   * @param context by slot, the offsets of the records to show the reader again; -1 for none
   */
  record Restart(long offset, int position, long time, long state, List<Long> context) {
    static final Restart BEGINNING = new Restart(0, 0, Timestamps.UNKNOWN, 0, List.of());
  }

  /** Empty for text that this version did not write. */
  static Optional<ReadPosition> parse(String text) {
    List<String> fields = List.of(text.split(":"));
    if (fields.size() <= FIXED_FIELDS || !fields.getFirst().equals(VERSION)) {
      return Optional.empty();
    }
    try {
      List<Long> numbers =
          fields.stream().skip(1).map(field -> Long.parseLong(field, RADIX)).toList();
      Restart restart =
          new Restart(
              numbers.get(2),
              numbers.get(3).intValue(),
              numbers.get(4),
              numbers.get(5),
              numbers.subList(FIXED_FIELDS, numbers.size()));
      return Optional.of(new ReadPosition(numbers.get(0), numbers.get(1), restart))
          .filter(checkpoint -> 0 <= restart.offset && restart.offset <= checkpoint.end);
    } catch (NumberFormatException _) {
      return Optional.empty();
    }
  }

  String encode() {
    Stream<Long> fixed =
        Stream.of(
            end, fingerprint, restart.offset, (long) restart.position, restart.time, restart.state);
    return Stream.concat(fixed, restart.context.stream())
        .map(number -> Long.toString(number, RADIX))
        .collect(Collectors.joining(":", VERSION + ":", ""));
  }
}
