package dev.recollect.component.transcript;

import dev.recollect.base.error.RecollectException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One walk over a root, which keeps the best copy of each log. */
public final class LogFinder extends SimpleFileVisitor<Path> {
  private static final BinaryOperator<LogFile> BETTER =
      BinaryOperator.maxBy(
          Comparator.comparing(
                  (LogFile file) -> LogNames.inLowerCase(file.path()).endsWith(".jsonl"))
              .thenComparingLong(LogFile::modifiedMillis)
              .thenComparingLong(LogFile::size)
              .thenComparing(LogFile::path));

  private final LogFormat format;
  private final LogRoot root;
  private final Map<String, LogFile> best = new HashMap<>();
  private final Map<Path, LogListing.Gap> gaps = new TreeMap<>();

  private LogFinder(LogFormat format, LogRoot root) {
    this.format = format;
    this.root = root;
  }

  public static LogListing find(LogFormat format, LogRoot root) {
    LogFinder finder = new LogFinder(format, root);
    try {
      Files.walkFileTree(
          root.folder(), Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, finder);
    } catch (IOException e) {
      throw new AssertionError("the visitor passes over every failure", e);
    }
    return new LogListing(
        finder.best.values().stream().sorted(Comparator.comparing(LogFile::path)).toList(),
        List.copyOf(finder.gaps.values()));
  }

  @Override
  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
    return mayHoldLogs(folder) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
  }

  private boolean mayHoldLogs(Path folder) {
    return folder.equals(root.folder())
        || (!folder.endsWith("node_modules") && format.mayHoldLogs(root.folder(), folder));
  }

  @Override
  public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
    if (attributes.isRegularFile() && isLog(path)) {
      long modified = attributes.lastModifiedTime().toMillis();
      long size = attributes.size();
      File companion = companionOf(path).map(Path::toFile).orElse(null);
      if (companion != null && companion.length() > 0) {
        size += companion.length();
        modified = Math.max(modified, companion.lastModified());
      }
      best.merge(format.identity(path), new LogFile(root.agent(), path, size, modified), BETTER);
    } else if (attributes.isSymbolicLink() && (isLog(path) || mayBeLogFolder(path))) {
      // Links are followed, so this one could not be: its disk may not be mounted.
      addGap(path, "the link's target is missing or closed");
    }
    return FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFileFailed(Path path, IOException failure) {
    boolean hidesNothing =
        failure instanceof NoSuchFileException
            || failure instanceof FileSystemLoopException
            || (!(failure instanceof AccessDeniedException) && !Files.exists(path));
    if (!hidesNothing && (isLog(path) || mayHoldLogs(path))) {
      // A path that cannot even be looked at lies in a folder that cannot be entered.
      Path closed = path;
      while (!Files.exists(closed) && closed.getParent() != null) {
        closed = closed.getParent();
      }
      addGap(closed, RecollectException.reasonFor(failure));
    }
    return FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure) {
    return failure == null ? FileVisitResult.CONTINUE : visitFileFailed(folder, failure);
  }

  private boolean mayBeLogFolder(Path path) {
    return path.equals(root.folder())
        || (root.folder().equals(path.getParent()) && mayHoldLogs(path));
  }

  private void addGap(Path path, String reason) {
    gaps.put(path, new LogListing.Gap(path, reason));
  }

  /** The entries of a folder in order; none if it cannot be listed. */
  public static List<Path> children(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (IOException | UncheckedIOException _) {
      return List.of();
    }
  }

  private Optional<Path> companionOf(Path log) {
    return ForeignDatabase.isNamedLikeOne(log)
        ? Optional.of(ForeignDatabase.logOf(log))
        : format.companionOf(log);
  }

  private boolean isLog(Path path) {
    // macOS leaves a "._" twin of each file on foreign disks and in archives.
    return !LogNames.of(path).startsWith("._") && format.isLog(root.folder(), path);
  }
}
