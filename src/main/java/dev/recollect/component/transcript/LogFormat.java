package dev.recollect.component.transcript;

import dev.recollect.base.config.Environment;
import dev.recollect.base.model.Turn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Where one agent keeps its logs, which files there are logs, and how one is read. */
public interface LogFormat {
  /** The documented places, whether or not they exist. A variable replaces its agent's places. */
  List<Path> defaultFolders(Environment environment);

  /** The log folders in a folder that a user named: a user's home, the agent's, or its logs'. */
  default List<Path> foldersIn(Path named) {
    return List.of(named);
  }

  /** The one log that the agent keeps inside a project, if that is where it keeps them. */
  default Optional<Path> logIn(Path project) {
    return Optional.empty();
  }

  boolean isLog(Path root, Path file);

  /** Whether a folder below the root is worth entering. */
  default boolean mayHoldLogs(Path root, Path folder) {
    return true;
  }

  /** How many levels of folders below the root are worth watching. */
  default int depth(Path root) {
    return Integer.MAX_VALUE;
  }

  /** Another file whose change means that this log has grown. */
  default Optional<Path> companionOf(Path log) {
    return Optional.empty();
  }

  /** Equal for copies of one log, of which only the best is read. */
  default String identity(Path log) {
    return log.getParent() + "/" + LogNames.stem(log);
  }

  /** Chooses one of {@link LogReading}'s ways to read. */
  ReadResult read(LogReading reading) throws IOException;

  /** Tidies a turn of this agent's, also one that was stored long ago. */
  default Turn tidied(Turn turn) {
    return turn;
  }

  /** {@link #foldersIn} for an agent whose own folder is {@code homeName} in the user's home. */
  static List<Path> foldersIn(Path named, String homeName, String... logFolders) {
    boolean isUsersHome = Files.isDirectory(named.resolve(homeName));
    Path home = isUsersHome ? named.resolve(homeName) : named;
    List<Path> inside = Stream.of(logFolders).map(home::resolve).toList();
    return isUsersHome || named.endsWith(homeName) || inside.stream().anyMatch(Files::isDirectory)
        ? inside
        : List.of(named);
  }
}
