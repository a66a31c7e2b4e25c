package dev.recollect.component.transcript;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.Agent;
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
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One walk over a root, which keeps the best copy of each log. */
final class LogFinder extends SimpleFileVisitor<Path> {
  private static final Pattern GEMINI_SESSION =
      Pattern.compile("session-\\d{4}-\\d\\d-\\d\\dT[\\d-]+-\\p{XDigit}{8}");
  private static final BinaryOperator<LogFile> BETTER =
      BinaryOperator.maxBy(
          Comparator.comparing(
                  (LogFile file) -> LogNames.inLowerCase(file.path()).endsWith(".jsonl"))
              .thenComparingLong(LogFile::modifiedMillis)
              .thenComparingLong(LogFile::size)
              .thenComparing(LogFile::path));

  private static final Set<String> COPILOT_EXTRAS =
      Set.of("files", "checkpoints", "rewind-snapshots");
  private static final Set<String> CURSOR_EXTRAS = Set.of("agent-tools", "terminals", "mcps");

  private final LogRoot root;
  private final Map<String, LogFile> best = new HashMap<>();
  private final Map<Path, LogListing.Gap> gaps = new TreeMap<>();

  private LogFinder(LogRoot root) {
    this.root = root;
  }

  static LogListing find(LogRoot root) {
    LogFinder finder = new LogFinder(root);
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
    String name = LogNames.of(folder);
    boolean irrelevant =
        switch (root.agent()) {
          case CLAUDE, CODEX, GEMINI -> name.equals("tool-results");
          case COPILOT -> COPILOT_EXTRAS.contains(name);
          case CURSOR ->
              CURSOR_EXTRAS.contains(name)
                  || root.folder().relativize(folder).getNameCount() > root.depth();
          case OPENCODE ->
              !folder.startsWith(root.folder().resolve("storage/session"))
                  && !name.equals("storage");
        };
    return folder.equals(root.folder()) || !(irrelevant || name.equals("node_modules"));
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
      best.merge(identity(path), new LogFile(root.agent(), path, size, modified), BETTER);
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
  static List<Path> children(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (IOException | UncheckedIOException _) {
      return List.of();
    }
  }

  /** The other file whose change means that this log has grown. */
  private Optional<Path> companionOf(Path log) {
    if (ForeignDatabase.isNamedLikeOne(log)) {
      return Optional.of(ForeignDatabase.logOf(log));
    }
    return root.agent() == Agent.OPENCODE ? OpenCodeTree.lastMessage(log) : Optional.empty();
  }

  private boolean isLog(Path path) {
    String name = LogNames.inLowerCase(path);
    boolean lines = name.endsWith(".jsonl") || name.endsWith(".jsonl.zst");
    boolean json = lines || name.endsWith(".json");
    // macOS leaves a "._" twin of each file on foreign disks and in archives.
    return !name.startsWith("._")
        && switch (root.agent()) {
          case CLAUDE -> lines && isClaudeLog(path, name);
          case CODEX -> json && name.startsWith("rollout-");
          case GEMINI -> json && GeminiProject.folderOf(path).isPresent();
          case COPILOT ->
              name.equals("events.jsonl") || (lines && root.folder().equals(path.getParent()));
          case CURSOR ->
              name.equals(CursorDatabase.NAME)
                  || ((lines || name.endsWith(".txt")) && CursorProject.folderOf(path).isPresent());
          case OPENCODE ->
              (name.startsWith("opencode") && name.endsWith(".db")) || OpenCodeTree.isSession(path);
        };
  }

  private boolean isClaudeLog(Path path, String name) {
    String inside = "/" + root.folder().relativize(path).toString().replace('\\', '/');
    if (root.folder().endsWith(LogRoots.DESKTOP_SESSIONS)
        && !inside.contains("/.claude/projects/")) {
      return false;
    }
    return name.startsWith("agent-") || !inside.contains("/subagents/");
  }

  /** Equal for copies of one log. Gemini CLI copied whole folders when it renamed them. */
  private String identity(Path path) {
    String stem = LogNames.stem(path);
    return root.agent() == Agent.GEMINI && GEMINI_SESSION.matcher(stem).matches()
        ? stem
        : path.getParent() + "/" + stem;
  }
}
