package dev.recollect.base.util;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Reads and writes text as people really save it. */
public final class TextFiles {

  private TextFiles() {}

  /** The file's text without its byte order mark. Line ends are kept. */
  public static String read(Path file) throws IOException {
    return decode(BoundedReads.bytes(file));
  }

  /** Empty for a missing file. Any other failure is explained to the user. */
  public static String readIfPresent(Path file) {
    try {
      return Files.exists(file) ? read(file) : "";
    } catch (IOException e) {
      throw RecollectException.cannot("read", file, e);
    }
  }

  /** Streams a file of any size as UTF-8 or UTF-16, without its byte order mark. */
  public static BufferedReader open(Path file) throws IOException {
    return open(Files.newInputStream(file));
  }

  /** The first bytes are waited for, so this blocks on a silent pipe. */
  public static BufferedReader open(InputStream bytes) throws IOException {
    BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(bytes)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    return new BufferedReader(
        new InputStreamReader(
            in, Charset.forName(requireNonNullElse(in.getBOMCharsetName(), "UTF-8"))));
  }

  /**
   * The next line, or null at the end. Of a line over the limit, one character too many is kept.
   */
  public static @Nullable String readLine(BufferedReader reader, int longest) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = reader.read(); next != '\n'; next = reader.read()) {
      if (next < 0) {
        return line.isEmpty() ? null : line.toString();
      }
      if (line.length() <= longest) {
        line.append((char) next);
      } else {
        skipToLineEnd(reader);
      }
    }
    return line.toString();
  }

  /** Passes over a block of the line at once, and leaves its line break to be read. */
  private static void skipToLineEnd(BufferedReader reader) throws IOException {
    char[] block = new char[8192];
    reader.mark(block.length);
    int end = new String(block, 0, Math.max(0, reader.read(block))).indexOf('\n');
    if (end >= 0) {
      reader.reset();
      long _ = reader.skip(end);
    }
  }

  public static String decode(byte[] bytes) {
    String text = new String(bytes, charsetOf(bytes));
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** Like {@link #read}, for a file whose every character matters. */
  public static String readExactly(Path file) throws IOException {
    byte[] bytes = BoundedReads.bytes(file);
    if (!isExact(bytes)) {
      throw new RecollectException(file + " is not UTF-8 text; save it as UTF-8, and try again");
    }
    return decode(bytes);
  }

  /** Whether decoding these bytes loses nothing. */
  public static boolean isExact(byte[] bytes) {
    return Arrays.equals(new String(bytes, charsetOf(bytes)).getBytes(charsetOf(bytes)), bytes);
  }

  /** UTF-8, unless a byte order mark says UTF-16. */
  public static Charset charsetOf(byte[] bytes) {
    return utf16(bytes).orElse(UTF_8);
  }

  /** The kind of UTF-16 that the byte order mark names, if it names one. */
  public static Optional<Charset> utf16(byte[] start) {
    return Stream.of(ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
        .filter(mark -> Arrays.equals(mark.getBytes(), Arrays.copyOf(start, 2)))
        .findFirst()
        .map(mark -> Charset.forName(mark.getCharsetName()));
  }

  /** Replaces the file in one step and flushes it. A link is followed, and permissions are kept. */
  public static void write(Path file, byte[] content) throws IOException {
    boolean exists = Files.exists(file);
    Path target = exists ? file.toRealPath() : file.toAbsolutePath();
    Path folder = Files.createDirectories(requireNonNull(target.getParent()));
    Path temporary = Files.createTempFile(folder, target.getFileName() + ".tmp", "");
    try {
      try (FileChannel channel = FileChannel.open(temporary, StandardOpenOption.WRITE)) {
        for (ByteBuffer rest = ByteBuffer.wrap(content); rest.hasRemaining(); ) {
          channel.write(rest);
        }
        channel.force(false);
      }
      if (exists && folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(target));
      }
      Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }
}
