package dev.recollect.component.transcript;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Splits a stream into lines inside one buffer, without copying or decoding them. CR and LF each
 * end a line, so CRLF adds a blank one.
 */
public final class LineSplitter {
  public static final int MAX_BYTES = 64 << 20;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;

  private final InputStream in;
  private byte[] buffer = new byte[1 << 16];
  private long bufferOffset;
  private int filled;
  private int start;
  private int end;
  private int next;
  private long offset;
  private boolean terminated;
  private boolean tooLong;

  /** Takes a stream that stands at this offset of its file. */
  LineSplitter(InputStream in, long offset) {
    this.in = in;
    this.bufferOffset = offset;
  }

  boolean advance() throws IOException {
    start = next;
    offset = bufferOffset + start;
    tooLong = false;
    end = lineEndFrom(start);
    while (end == filled) {
      makeRoom();
      int scanned = filled;
      int count = in.read(buffer, filled, buffer.length - filled);
      if (count < 0) {
        end = filled;
        break;
      }
      filled += count;
      end = lineEndFrom(scanned);
    }
    terminated = end < filled;
    next = terminated ? end + 1 : end;
    boolean found = next > start;
    trim();
    return found;
  }

  /** Where the line starts in the file. */
  long offset() {
    return offset;
  }

  long nextOffset() {
    return bufferOffset + next;
  }

  boolean isTerminated() {
    return terminated;
  }

  boolean isTooLong() {
    return tooLong;
  }

  boolean isBlank() {
    return start == end && !tooLong;
  }

  RecordValue parse(RecordParser parser) {
    return tooLong ? RecordValue.MISSING : parser.parse(buffer, start, end);
  }

  private void makeRoom() {
    if (filled - start == MAX_BYTES) {
      tooLong = true;
      start = filled;
    }
    if (start > 0) {
      System.arraycopy(buffer, start, buffer, 0, filled - start);
      bufferOffset += start;
      filled -= start;
      start = 0;
    } else if (filled == buffer.length) {
      buffer = Arrays.copyOf(buffer, Math.min(MAX_BYTES, buffer.length * 4));
    }
  }

  /** Tests eight bytes at a time. */
  private int lineEndFrom(int from) {
    int at = from;
    for (; at + Long.BYTES <= filled; at += Long.BYTES) {
      long word = (long) LONGS.get(buffer, at);
      long ends = firstMatch(word, '\n') | firstMatch(word, '\r');
      if (ends != 0) {
        return at + Long.numberOfTrailingZeros(ends) / Byte.SIZE;
      }
    }
    while (at < filled && buffer[at] != '\n' && buffer[at] != '\r') {
      at++;
    }
    return at;
  }

  /**
   * Zero unless a byte of the word is this character; then its lowest set bit is in the first such
   * byte.
   */
  private static long firstMatch(long word, char wanted) {
    long differences = word ^ (ONES * wanted);
    return (differences - ONES) & ~differences & (ONES << 7);
  }

  /** Drops a byte order mark, white space, and the zeros that a crash leaves in a file. */
  private void trim() {
    if (LogBytes.hasByteOrderMark(buffer, start, end)) {
      start += LogBytes.MARK_LENGTH;
    }
    while (start < end && (buffer[start] & 0xFF) <= ' ') {
      start++;
    }
    while (start < end && (buffer[end - 1] & 0xFF) <= ' ') {
      end--;
    }
  }
}
