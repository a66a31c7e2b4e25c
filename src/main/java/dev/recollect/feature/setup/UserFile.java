package dev.recollect.feature.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.BoundedReads;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.TextFiles;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Another program's settings file as it was read, which is written back in the same encoding. */
final class UserFile {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final Path path;
  private final byte @Nullable [] bytes;

  private UserFile(Path path, byte @Nullable [] bytes) {
    this.path = path;
    this.bytes = bytes;
  }

  static UserFile read(Path path) throws IOException {
    return new UserFile(
        path, Files.exists(path, LinkOption.NOFOLLOW_LINKS) ? BoundedReads.bytes(path) : null);
  }

  boolean exists() {
    return bytes != null;
  }

  /** Empty for a missing file. */
  String text() {
    return bytes == null ? "" : TextFiles.decode(bytes);
  }

  /** Copies the file into a folder, under a name that differs for each content. */
  Path backUpIn(Path folder) throws IOException {
    byte[] content = requireNonNull(bytes);
    Path copy = folder.resolve(Hashes.hex(Hashes.of(content)) + "-" + path.getFileName());
    TextFiles.write(copy, content);
    return copy;
  }

  void write(String text) throws IOException {
    if (bytes == null) {
      TextFiles.write(path, text.getBytes(UTF_8));
    } else if (!TextFiles.isExact(bytes)) {
      throw new RecollectException("it is not UTF-8 text");
    } else if (Files.isWritable(path)) {
      Charset charset = TextFiles.charsetOf(bytes);
      boolean marked = new String(bytes, charset).startsWith(BYTE_ORDER_MARK);
      TextFiles.write(path, ((marked ? BYTE_ORDER_MARK : "") + text).getBytes(charset));
    } else {
      throw new AccessDeniedException(path.toString());
    }
    if (text.startsWith("#!") && !path.toFile().setExecutable(true)) {
      throw new AccessDeniedException(path.toString());
    }
  }

  /** Why a file was left alone, in words that quote nothing from it. */
  static String reason(Exception failure) {
    return switch (failure) {
      case RecollectException ours -> String.valueOf(ours.getMessage());
      case AccessDeniedException _ -> "permission was denied";
      case NoSuchFileException _ -> "it is a link to nothing";
      default -> "it could not be read or written (" + failure.getMessage() + ")";
    };
  }
}
