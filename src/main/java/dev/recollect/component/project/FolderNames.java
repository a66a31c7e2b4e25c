package dev.recollect.component.project;

import dev.recollect.base.util.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Folder names as logs give them. They may be another system's, so they are text, with forward
 * slashes.
 */
public final class FolderNames {
  private static final Pattern AGENT_WORKTREE =
      Pattern.compile("/\\.(?:claude|gemini)/worktrees/[^/]+|/\\.worktrees/[^/]+");

  private FolderNames() {}

  public static String of(Path path) {
    return normalise(path.toString());
  }

  /** The path from a root to a file as git spells it, with forward slashes on any system. */
  public static String relative(Path root, Path file) {
    StringJoiner names = new StringJoiner("/");
    root.relativize(file).forEach(name -> names.add(name.toString()));
    return names.toString();
  }

  public static String normalise(String folder) {
    String slashed =
        folder.length() > 1 && (folder.charAt(1) == ':' || folder.startsWith("\\\\"))
            ? folder.replace('\\', '/')
            : folder;
    return slashed.length() > 1 && slashed.endsWith("/")
        ? slashed.substring(0, slashed.length() - 1)
        : slashed;
  }

  public static boolean contains(String folder, String path) {
    return path.startsWith(folder)
        && (path.length() == folder.length()
            || folder.endsWith("/")
            || path.charAt(folder.length()) == '/');
  }

  /** A path from a log made absolute, with {@code .} and {@code ..} worked out. */
  public static String resolve(String folder, String path) {
    String slashed =
        folder.length() > 1 && folder.charAt(1) == ':' ? path.replace('\\', '/') : normalise(path);
    String whole =
        slashed.startsWith("/") || slashed.indexOf(':') == 1 ? slashed : folder + "/" + slashed;
    Deque<String> names = new ArrayDeque<>();
    for (String name : whole.split("/", -1)) {
      if (name.equals("..") && names.size() > 1) {
        names.removeLast();
      } else if (!name.equals(".") && (!name.isEmpty() || names.isEmpty())) {
        names.add(name);
      }
    }
    return String.join("/", names);
  }

  public static String parentOf(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }

  public static String nameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** The folder, then each one above it but the root. */
  public static List<String> upwards(String folder) {
    List<String> folders = new ArrayList<>();
    for (int end = folder.length(); end > 0; end = folder.lastIndexOf('/', end - 1)) {
      folders.add(folder.substring(0, end));
    }
    return folders;
  }

  /** The folder's name, then that name behind its parent's. */
  static List<String> namesFor(String folder) {
    List<String> names =
        upwards(folder).stream().limit(2).map(path -> Texts.oneLine(nameOf(path))).toList();
    return names.size() < 2
        ? List.of(names.isEmpty() ? "root" : names.getFirst())
        : List.of(names.getFirst(), names.getLast() + "-" + names.getFirst());
  }

  /** A temporary worktree that an agent made inside a repository: where both of them start. */
  public record AgentWorktree(String repository, String root) {}

  public static Optional<AgentWorktree> agentWorktree(String folder) {
    Matcher match = AGENT_WORKTREE.matcher(folder);
    return match.find()
        ? Optional.of(
            new AgentWorktree(folder.substring(0, match.start()), folder.substring(0, match.end())))
        : Optional.empty();
  }

  /** The folder on this machine, if it is there. */
  public static Optional<Path> existing(String folder) {
    try {
      return Optional.of(Path.of(folder))
          .filter(path -> path.isAbsolute() && Files.isDirectory(path));
    } catch (InvalidPathException _) {
      return Optional.empty();
    }
  }

  /** The path with links resolved, as far as it exists. */
  public static String real(String path) {
    for (String folder : upwards(path)) {
      try {
        Optional<Path> found = existing(folder);
        if (found.isPresent()) {
          return of(found.get().toRealPath()) + path.substring(folder.length());
        }
      } catch (IOException _) {
        return path;
      }
    }
    return path;
  }
}
