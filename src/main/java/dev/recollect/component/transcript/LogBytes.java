package dev.recollect.component.transcript;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.TextFiles;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.LongConsumer;

/** An open log as UTF-8 bytes, however it is stored. */
final class LogBytes implements Closeable {
  static final int MARK_LENGTH = 3;

  private static final byte[] MARK = "\uFEFF".getBytes(UTF_8);
  private static final int HEAD_BYTES = 4096;
  private static final int TAIL_BYTES = 256;

  private final FileChannel channel;
  private final boolean compressed;
  private final LongConsumer progress;
  private long reported;

  LogBytes(Path path, LongConsumer progress) throws IOException {
    this.channel = FileChannel.open(path);
    this.compressed = LogNames.inLowerCase(path).endsWith(".zst");
    this.progress = progress;
  }

  static boolean hasByteOrderMark(byte[] bytes, int start, int end) {
    return Arrays.equals(bytes, start, Math.min(end, start + MARK_LENGTH), MARK, 0, MARK_LENGTH);
  }

  /** Whether offsets in the stream are offsets in the file. Other files are not appended to. */
  boolean isSeekable() throws IOException {
    return !compressed && TextFiles.utf16(bytesAt(0, 8)).isEmpty();
  }

  /** A hash of the file's head and of what comes just before this offset. */
  long fingerprint(long end) throws IOException {
    int tail = (int) Math.min(end, TAIL_BYTES);
    return 31 * Hashes.of(bytesAt(0, (int) Math.min(end, HEAD_BYTES)))
        + Hashes.of(bytesAt(end - tail, tail));
  }

  /** The stream from this offset, which must be 0 unless the log is seekable. */
  InputStream from(long offset) throws IOException {
    InputStream stored = new Stored(offset);
    if (compressed) {
      return new ZstdInputStreamNoFinalizer(stored);
    }
    Optional<Charset> utf16 = TextFiles.utf16(bytesAt(0, 8));
    return utf16.isPresent() ? new Recoded(new InputStreamReader(stored, utf16.get())) : stored;
  }

  /** The whole stream, without its byte order mark. */
  InputStream whole() throws IOException {
    InputStream in = new BufferedInputStream(from(0));
    in.mark(MARK_LENGTH);
    if (!Arrays.equals(in.readNBytes(MARK_LENGTH), MARK)) {
      in.reset();
    }
    return in;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private byte[] bytesAt(long offset, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    int count = 0;
    while (bytes.hasRemaining() && count >= 0) {
      count = channel.read(bytes, offset + bytes.position());
    }
    return Arrays.copyOf(bytes.array(), bytes.position());
  }

  private abstract static class BulkStream extends InputStream {
    @Override
    public abstract int read(byte[] target, int start, int length) throws IOException;

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }
  }

  private final class Stored extends BulkStream {
    /** The channel keeps a native buffer as large as the largest read, for each thread. */
    private static final int MAX_READ = 1 << 18;

    private long position;

    Stored(long position) {
      this.position = position;
    }

    @Override
    public int read(byte[] target, int start, int length) throws IOException {
      int count =
          channel.read(ByteBuffer.wrap(target, start, Math.min(length, MAX_READ)), position);
      position += Math.max(count, 0);
      if (position > reported) {
        progress.accept(position - reported);
        reported = position;
      }
      return count;
    }
  }

  private static final class Recoded extends BulkStream {
    private final Reader reader;
    private final char[] chars = new char[8192];
    private ByteBuffer encoded = ByteBuffer.allocate(0);

    Recoded(Reader reader) {
      this.reader = reader;
    }

    @Override
    public int read(byte[] target, int start, int length) throws IOException {
      if (!encoded.hasRemaining()) {
        int count = reader.read(chars, 0, chars.length - 1);
        if (count < 0) {
          return -1;
        }
        if (Character.isHighSurrogate(chars[count - 1]) && reader.read(chars, count, 1) > 0) {
          count++;
        }
        encoded = ByteBuffer.wrap(new String(chars, 0, count).getBytes(UTF_8));
      }
      int count = Math.min(length, encoded.remaining());
      encoded.get(target, start, count);
      return count;
    }
  }
}
