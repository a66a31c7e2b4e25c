package dev.recollect.base.model;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import java.util.Set;

/**
 * A repository, or a plain folder that conversations took place in.
 *
 * @param id permanent
 * @param name short and unique
 * @param aliases everything by which it has been recognised
 */
public record Project(long id, String name, Set<Alias> aliases) {
  /** The project of what belongs to none. */
  public static final long NONE = 0;

  public Project {
    aliases = Set.copyOf(aliases);
  }

  public record Alias(Kind kind, String value) {}

  /** A project, and the top folder of the copy that was worked in, as the log spells it. */
  public record Root(long project, String folder) {
    public static boolean isAbsolute(String path) {
      return path.startsWith("/") || path.startsWith(":/", 1);
    }

    public boolean holds(String path) {
      return !folder.isEmpty()
          && path.length() > folder.length() + 1
          && path.startsWith(folder + "/");
    }

    /** The path from this folder, or as it is if it lies outside. */
    public String relative(String path) {
      return holds(path) ? path.substring(folder.length() + 1) : path;
    }

    public String absolute(String path) {
      return isAbsolute(path) || folder.isEmpty() ? path : folder + "/" + path;
    }
  }

  /** The kinds of alias, strongest first. */
  public enum Kind {
    ROOT_COMMIT,
    REMOTE,
    GIT_FOLDER,
    /** The top of a work tree; it stands for everything below it too. */
    WORKTREE,
    /** A folder outside git; it stands for itself alone. */
    FOLDER;

    /** Whether it means the same on another machine. */
    public boolean isPortable() {
      return this == ROOT_COMMIT || this == REMOTE;
    }
  }

  public List<String> aliasesOf(Kind kind) {
    return aliases.stream()
        .filter(alias -> alias.kind() == kind)
        .map(Alias::value)
        .sorted()
        .toList();
  }

  /** Whether git, or a log's record of a remote, has shown it to be a repository. */
  @JsonIgnore
  public boolean isRepository() {
    return aliases.stream().anyMatch(alias -> alias.kind().compareTo(Kind.GIT_FOLDER) <= 0);
  }
}
