package dev.recollect.base.wire;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The folders that the client and the daemon must agree on, from a process's variables. */
public final class Locations {
  private Locations() {}

  /** Java's {@code user.home} ignores {@code HOME}, so it is only the last resort. */
  public static Path userHome(Map<String, String> variables) {
    String home = variable(variables, "HOME");
    if (home == null) {
      home = variable(variables, "USERPROFILE");
    }
    return Path.of(home != null ? home : System.getProperty("user.home")).toAbsolutePath();
  }

  public static Path dataHome(Map<String, String> variables, Path directory) {
    String home = variable(variables, "RECOLLECT_HOME");
    return home != null
        ? resolve(home, variables, directory)
        : userHome(variables).resolve(".recollect");
  }

  public static Path cache(Map<String, String> variables) {
    String caches = variable(variables, "XDG_CACHE_HOME");
    return (caches != null
            ? Path.of(caches).toAbsolutePath()
            : userHome(variables).resolve(".cache"))
        .resolve("recollect");
  }

  /**
   * Expands a leading {@code ~}, which no shell has seen when the path comes from a settings file.
   */
  public static Path resolve(String path, Map<String, String> variables, Path directory) {
    if (path.equals("~") || path.startsWith("~/")) {
      return Path.of(userHome(variables).toString(), path.substring(1)).normalize();
    }
    return directory.resolve(path).normalize();
  }

  private static @Nullable String variable(Map<String, String> variables, String name) {
    String value = variables.get(name);
    return value == null || value.isBlank() ? null : value;
  }
}
