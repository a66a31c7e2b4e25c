package dev.recollect.base.util;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.recollect.base.error.RecollectException;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads and writes text as people really save it. */
public final class TextFiles {
  private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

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
    BufferedInputStream in = new BufferedInputStream(bytes);
    in.mark(8);
    byte[] start = new byte[8];
    int length = Math.max(0, in.read(start));
    in.reset();
    BufferedReader reader =
        new BufferedReader(
            new InputStreamReader(in, utf16(Arrays.copyOf(start, length)).orElse(UTF_8)));
    reader.mark(1);
    if (reader.read() != '\uFEFF') {
      reader.reset();
    }
    return reader;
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

  /**
   * UTF-16 by its mark or its zero bytes, else UTF-8 if the bytes are valid in it, else
   * Windows-1252.
   */
  public static Charset charsetOf(byte[] bytes) {
    return utf16(bytes).orElseGet(() -> isUtf8(bytes) ? UTF_8 : WINDOWS_1252);
  }

  /** The kind of UTF-16 that a file with this start is in, if it is. */
  public static Optional<Charset> utf16(byte[] start) {
    if (start.length < 2) {
      return Optional.empty();
    }
    int first = ((start[0] & 0xFF) << 8) | (start[1] & 0xFF);
    if (first == 0xFFFE || alternatesWithZero(start, 1)) {
      return Optional.of(StandardCharsets.UTF_16LE);
    }
    return first == 0xFEFF || alternatesWithZero(start, 0)
        ? Optional.of(StandardCharsets.UTF_16BE)
        : Optional.empty();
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

  private static boolean alternatesWithZero(byte[] start, int zeroAt) {
    if (start.length < 8) {
      return false;
    }
    return IntStream.range(0, 8).allMatch(i -> i % 2 == zeroAt ? start[i] == 0 : start[i] >= '\t');
  }

  private static boolean isUtf8(byte[] bytes) {
    try {
      UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes));
      return true;
    } catch (CharacterCodingException _) {
      return false;
    }
  }
}
