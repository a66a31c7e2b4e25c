package dev.recollect.host.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Json;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Unpacks a backup, and refuses one that is foreign, newer, cut short or altered. */
record BackupReader(Path file) {
  private static final int LONGEST_MANIFEST = 1 << 16;

  static boolean isBackup(Path file) {
    try (InputStream in = Files.newInputStream(file);
        var tar = new TarArchiveInputStream(new GZIPInputStream(in))) {
      TarArchiveEntry first = tar.getNextEntry();
      return first != null && first.getName().equals(BackupManifest.NAME);
    } catch (IOException _) {
      return false;
    }
  }

  BackupManifest unpack(Path folder) throws IOException {
    if (!isBackup(file)) {
      throw new RecollectException(
          Files.isReadable(file)
              ? file
                  + " was not made by `recollect backup`; for an export, use `recollect import recollect`"
              : "cannot read %s; check the path and its permissions".formatted(file));
    }
    try (InputStream gzip = new GZIPInputStream(Files.newInputStream(file), 1 << 16);
        var tar = new TarArchiveInputStream(gzip, UTF_8.name())) {
      tar.getNextEntry();
      BackupManifest manifest =
          Json.MAPPER.readValue(tar.readNBytes(LONGEST_MANIFEST), BackupManifest.class);
      if (manifest.format() > BackupManifest.FORMAT) {
        throw new RecollectException(
            "%s is from a newer Recollect (%s); upgrade Recollect to restore it"
                .formatted(file, manifest.release()));
      }
      Map<Path, Path> links = new LinkedHashMap<>();
      for (TarArchiveEntry entry = next(tar); entry != null; entry = next(tar)) {
        Path target = folder.resolve(entry.getName()).normalize();
        if (!target.startsWith(folder) || target.equals(folder)) {
          throw damaged();
        }
        Files.createDirectories(entry.isDirectory() ? target : requireNonNull(target.getParent()));
        if (entry.isSymbolicLink()) {
          links.put(target, Path.of(entry.getLinkName()));
        } else if (!entry.isDirectory()) {
          extract(tar, entry, target);
        }
      }
      // The checksum is at the very end.
      gzip.transferTo(OutputStream.nullOutputStream());
      // Links come last, so that nothing is written through one.
      for (Map.Entry<Path, Path> link : links.entrySet()) {
        Files.createSymbolicLink(link.getKey(), link.getValue());
      }
      return manifest;
    } catch (ZipException | EOFException | JacksonException | InvalidPathException _) {
      throw damaged();
    }
  }

  private @Nullable TarArchiveEntry next(TarArchiveInputStream tar) {
    try {
      return tar.getNextEntry();
    } catch (IOException _) {
      throw damaged();
    }
  }

  private static void extract(InputStream content, TarArchiveEntry entry, Path target)
      throws IOException {
    try (FileChannel out =
        FileChannel.open(target, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      content.transferTo(Channels.newOutputStream(out));
      out.force(false);
    }
    Files.setLastModifiedTime(target, entry.getLastModifiedTime());
    target.toFile().setExecutable((entry.getMode() & 0b001_000_000) != 0);
  }

  private RecollectException damaged() {
    return new RecollectException(
        file
            + " is damaged or incomplete, and nothing was changed; copy it again, or restore an earlier backup");
  }
}
