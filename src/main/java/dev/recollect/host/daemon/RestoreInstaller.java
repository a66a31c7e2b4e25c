package dev.recollect.host.daemon;

import dev.recollect.base.util.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.Set;

/**
 * Puts restored data in the place of a home's own. The folder's name says how far that has come, so
 * after a crash the next writer finishes it, and nobody opens a mixture of the two.
 */
public record RestoreInstaller(Path home) {
  private static final String KEPT_PREFIX = "before-restore-";
  private static final String WORK_PREFIX = "restore-";

  /**
   * The record of what {@code init} did describes this machine as it is now, so none replaces it.
   */
  private static final String SETUP = "setup";

  /** An empty folder in which to put the new data together. */
  public Path prepare() throws IOException {
    discard();
    return Files.createDirectories(step("draft").resolve("new"));
  }

  public void discard() throws IOException {
    FileTrees.delete(step("draft"));
  }

  /** Makes the prepared data the home's, and returns where the old data went, if there was any. */
  public Optional<Path> commit() throws IOException {
    Files.move(step("draft"), step("ready"), StandardCopyOption.ATOMIC_MOVE);
    return finish();
  }

  /** The caller must be the home's writer, and have nothing in it open. */
  Optional<Path> finish() throws IOException {
    if (Files.isDirectory(step("ready"))) {
      Path old = Files.createDirectories(step("ready").resolve("old"));
      FileTrees.delete(home.resolve("index"));
      for (Path entry : FileTrees.children(home)) {
        if (isReplaced(entry)) {
          moveInto(old, entry);
        }
      }
      Files.move(step("ready"), step("cleared"), StandardCopyOption.ATOMIC_MOVE);
    }
    if (!Files.isDirectory(step("cleared"))) {
      return Optional.empty();
    }
    Path old = step("cleared").resolve("old");
    for (Path entry : FileTrees.children(step("cleared").resolve("new"))) {
      Path place = home.resolve(entry.getFileName());
      if (!Files.exists(place, LinkOption.NOFOLLOW_LINKS)) {
        moveInto(home, entry);
      } else if (!entry.endsWith(SETUP)) {
        moveInto(old, place);
        moveInto(home, entry);
      }
    }
    Path kept = null;
    if (!FileTrees.children(old).isEmpty()) {
      kept = Files.move(old, free(home.resolve(KEPT_PREFIX + LocalDate.now(ZoneOffset.UTC))));
    }
    FileTrees.delete(step("cleared"));
    return Optional.ofNullable(kept);
  }

  /**
   * The data that a backup may lack. Anything else that it lacks, such as the backup itself, stays.
   */
  private static boolean isReplaced(Path entry) {
    String name = entry.getFileName().toString();
    return name.startsWith("archive.db")
        || Set.of("config.toml", "team.json", "server", "injections").contains(name)
        || (name.equals("knowledge") && !Files.isSymbolicLink(entry));
  }

  private static void moveInto(Path folder, Path entry) throws IOException {
    Files.move(entry, free(folder.resolve(entry.getFileName())), StandardCopyOption.ATOMIC_MOVE);
  }

  /** The path, with a number added if it is taken. */
  public static Path free(Path wanted) {
    Path path = wanted;
    for (int n = 2; Files.exists(path, LinkOption.NOFOLLOW_LINKS); n++) {
      path = wanted.resolveSibling(wanted.getFileName() + "-" + n);
    }
    return path;
  }

  private Path step(String name) {
    return home.resolve(WORK_PREFIX + name);
  }
}
