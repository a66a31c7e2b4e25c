package dev.recollect.component.code;

import dev.recollect.base.util.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;

/** Reads the files of a repository that are worth searching. */
public final class SourceFiles {
  private static final int LARGEST = 1 << 20;
  private static final int SNIFFED_CHARACTERS = 8_192;

  private static final Set<String> SKIPPED_EXTENSIONS =
      Set.of(
          """
          png jpg jpeg gif bmp ico icns webp tif tiff heic avif psd svg pdf ttf otf woff woff2 eot \
          mp3 mp4 m4a wav flac ogg avi mov mkv webm zip tar gz tgz bz2 xz zst 7z rar jar war aar apk \
          whl dmg iso exe dll so dylib a o lib class pyc wasm bin db sqlite parquet onnx safetensors \
          pt pkl npy npz doc docx xls xlsx ppt pptx p12 pfx jks keystore lock lockb lockfile\
          """
              .split(" "));
  private static final Set<String> LOCK_FILES =
      Set.of(
          "package-lock.json",
          "npm-shrinkwrap.json",
          "pnpm-lock.yaml",
          "packages.lock.json",
          "package.resolved",
          "go.sum",
          "go.work.sum");

  private SourceFiles() {}

  /** A file's text, or why it has none. */
  public sealed interface Read {}

  /** Decoded, with {@code \n} as the only line end. */
  public record Text(String text) implements Read {}

  /** The reason is one of a few fixed phrases, so that skips can be counted by it. */
  public record Skipped(String reason) implements Read {}

  /** Whether the name alone allows that this is text written by a person. */
  public static boolean isCandidate(String path) {
    String name = name(path);
    return !SKIPPED_EXTENSIONS.contains(extension(path))
        && !LOCK_FILES.contains(name)
        && !name.endsWith(".js.map")
        && !name.endsWith(".css.map");
  }

  public static Read read(Path root, String relativePath) {
    if (!isCandidate(relativePath)) {
      return new Skipped("lock, media or archive file");
    }
    try {
      Path file = root.resolve(relativePath).toRealPath();
      Path realRoot = root.toRealPath();
      // Git's own folder holds credentials, and is no part of what is tracked.
      if (!file.startsWith(realRoot) || file.startsWith(realRoot.resolve(".git"))) {
        return new Skipped("link that leaves the repository");
      }
      if (!Files.isRegularFile(file)) {
        return new Skipped("not a regular file");
      }
      try (InputStream stream = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
        return decode(stream.readNBytes(LARGEST + 1));
      }
    } catch (NoSuchFileException _) {
      return new Skipped("missing from the work tree");
    } catch (IOException | InvalidPathException _) {
      return new Skipped("unreadable");
    }
  }

  static String extension(String path) {
    String name = name(path);
    int dot = name.lastIndexOf('.');
    return dot < 0 ? "" : name.substring(dot + 1);
  }

  private static String name(String path) {
    return path.substring(path.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
  }

  private static Read decode(byte[] bytes) {
    if (bytes.length > LARGEST) {
      return new Skipped("larger than 1 MB");
    }
    String text = TextFiles.decode(bytes);
    if (text.indexOf(0, 0, Math.min(text.length(), SNIFFED_CHARACTERS)) >= 0) {
      return new Skipped("binary");
    }
    String unix = text.replace("\r\n", "\n");
    return new Text(unix.contains("\n") ? unix : unix.replace('\r', '\n'));
  }
}
