package dev.recollect.host.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.util.FileTrees;
import dev.recollect.base.util.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** Writes a backup's entries as a gzipped tar, which needs no Recollect to be read. */
final class BackupWriter implements AutoCloseable {
  /** Locks and half-written files would mislead whoever finds them in a restored home. */
  private static final Pattern TRANSIENT = Pattern.compile(".*\\.(?:lock|tmp\\d+)");

  private final TarArchiveOutputStream tar;
  private int files;

  BackupWriter(OutputStream out, BackupManifest manifest) throws IOException {
    tar =
        new TarArchiveOutputStream(
            new GZIPOutputStream(out, 1 << 16) {
              {
                def.setLevel(Deflater.BEST_SPEED);
              }
            },
            UTF_8.name());
    tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
    tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
    tar.setAddPaxHeadersForNonAsciiNames(true);
    byte[] json = Json.MAPPER.writeValueAsBytes(manifest);
    TarArchiveEntry entry = new TarArchiveEntry(BackupManifest.NAME);
    entry.setSize(json.length);
    tar.putArchiveEntry(entry);
    tar.write(json);
    tar.closeArchiveEntry();
  }

  int files() {
    return files;
  }

  /** Adds a file, a link or a folder with its content. What vanishes meanwhile is passed over. */
  void add(String name, Path path) throws IOException {
    try {
      BasicFileAttributes kind =
          Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      if (kind.isDirectory()) {
        mark(new TarArchiveEntry(name + "/"));
        // In reverse, a repository's refs come before its objects, so none names a missing commit.
        for (Path child : FileTrees.children(path).reversed()) {
          add(name + "/" + child.getFileName(), child);
        }
      } else if (kind.isSymbolicLink()) {
        TarArchiveEntry link = new TarArchiveEntry(name, TarConstants.LF_SYMLINK);
        link.setLinkName(Files.readSymbolicLink(path).toString());
        mark(link);
      } else if (kind.isRegularFile() && !isTransient(name, path)) {
        addFile(name, path, kind.lastModifiedTime());
      }
    } catch (NoSuchFileException _) {
      // It was a temporary file.
    }
  }

  @Override
  public void close() throws IOException {
    tar.close();
  }

  /** A lock is named after its file, which tells it from a skill's {@code yarn.lock}. */
  private static boolean isTransient(String name, Path path) {
    String file = path.getFileName().toString();
    return TRANSIENT.matcher(file).matches()
        && (name.contains("/.git/")
            || Files.exists(path.resolveSibling(file.substring(0, file.lastIndexOf('.')))));
  }

  private void addFile(String name, Path path, FileTime modified) throws IOException {
    try (FileChannel file = FileChannel.open(path)) {
      TarArchiveEntry entry = new TarArchiveEntry(name);
      // Taken from the open file, which may be replaced or appended to at any moment.
      entry.setSize(file.size());
      entry.setModTime(modified);
      entry.setMode(Files.isExecutable(path) ? 0b111_000_000 : 0b110_000_000);
      tar.putArchiveEntry(entry);
      InputStream in = Channels.newInputStream(file);
      byte[] buffer = new byte[1 << 16];
      for (long left = entry.getSize(); left > 0; ) {
        int read = in.read(buffer, 0, (int) Math.min(left, buffer.length));
        if (read < 0) {
          throw new IOException(path + " was shortened while it was read");
        }
        tar.write(buffer, 0, read);
        left -= read;
      }
      tar.closeArchiveEntry();
      files++;
    }
  }

  private void mark(TarArchiveEntry entry) throws IOException {
    tar.putArchiveEntry(entry);
    tar.closeArchiveEntry();
  }
}
