package dev.recollect.base.util;

import dev.recollect.base.error.TooLargeException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The only place that reads a whole file, stream or line, so that none can fill the heap. */
public final class BoundedReads {
  /** As bytes and then as text, this much still fits in the heap. */
  public static final int LIMIT = 128 << 20;

  private BoundedReads() {}

  public static byte[] bytes(Path file) throws IOException {
    if (Files.size(file) > LIMIT) {
      throw new TooLargeException("it", LIMIT);
    }
    // A pipe or a device has no size.
    try (InputStream in = Files.newInputStream(file)) {
      return bytes(in);
    }
  }

  public static byte[] bytes(InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(LIMIT + 1);
    if (bytes.length > LIMIT) {
      throw new TooLargeException("it", LIMIT);
    }
    return bytes;
  }

  /** The next line without its ending, which may be any system's, or null at the end. */
  public static @Nullable String line(BufferedReader reader) throws IOException {
    StringBuilder line = new StringBuilder();
    char[] block = new char[512];
    while (line.length() <= LIMIT) {
      reader.mark(block.length);
      int length = reader.read(block);
      if (length < 0) {
        return line.isEmpty() ? null : line.toString();
      }

      for (int i = 0; i < length; i++) {
        if (block[i] == '\n' || block[i] == '\r') {
          reader.reset();
          return line.append(reader.readLine()).toString();
        }
      }
      line.append(block, 0, length);
    }
    throw new TooLargeException("a line", LIMIT);
  }
}
