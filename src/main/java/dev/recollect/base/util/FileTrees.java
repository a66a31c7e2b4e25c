package dev.recollect.base.util;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Folders with all that is in them. Links are never followed. */
public final class FileTrees {
  private FileTrees() {}

  /** In order of name; none if the folder is missing. */
  public static List<Path> children(Path folder) throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      return children.sorted().toList();
    } catch (NoSuchFileException _) {
      return List.of();
    }
  }

  public static void delete(Path tree) throws IOException {
    if (Files.isDirectory(tree, LinkOption.NOFOLLOW_LINKS)) {
      for (Path child : children(tree)) {
        delete(child);
      }
    }
    try {
      Files.deleteIfExists(tree);
    } catch (AccessDeniedException e) {
      // Windows refuses to delete a read-only file, as git's objects are.
      if (!tree.toFile().setWritable(true)) {
        throw e;
      }
      Files.delete(tree);
    }
  }
}
