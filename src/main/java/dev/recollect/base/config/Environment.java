package dev.recollect.base.config;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Texts;
import dev.recollect.base.wire.Locations;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The variables and working directory of the process that made a request. */
public final class Environment {
  private final Map<String, String> variables;
  private final Path directory;

  public Environment(Map<String, String> variables, Path directory) {
    this.variables = File.separatorChar == '/' ? Map.copyOf(variables) : inAnyCase(variables);
    this.directory = directory;
  }

  /** Windows has {@code Path} for {@code PATH}. */
  private static Map<String, String> inAnyCase(Map<String, String> variables) {
    Map<String, String> copy = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    copy.putAll(variables);
    return Collections.unmodifiableMap(copy);
  }

  /** A command line for the system's shell. */
  public static List<String> inShell(String line) {
    return File.separatorChar == '/'
        ? List.of("/bin/sh", "-c", line)
        : List.of("cmd.exe", "/c", line);
  }

  /** A variable that is set to nothing counts as unset. */
  public Optional<String> variable(String name) {
    return Optional.ofNullable(variables.get(name)).filter(value -> !value.isBlank());
  }

  /** All variables, for a child process that acts for the user. */
  public Map<String, String> variables() {
    return variables;
  }

  public Path directory() {
    return directory;
  }

  public Environment in(Path otherDirectory) {
    return new Environment(variables, otherDirectory);
  }

  public Path userHome() {
    return Locations.userHome(variables);
  }

  public Path dataHome() {
    return Locations.dataHome(variables, directory);
  }

  /** Where downloaded models and unpacked native libraries go. */
  public Path cache() {
    return Locations.cache(variables);
  }

  /** A path as a user wrote it: relative to the working directory, or starting with {@code ~}. */
  public Path resolve(String path) {
    try {
      return Locations.resolve(path, variables, directory);
    } catch (InvalidPathException e) {
      throw new UsageException(
          "'%s' is not a path: %s".formatted(Texts.cut(path, 80), e.getReason()));
    }
  }

  public Optional<Path> path(String variable) {
    return variable(variable).map(this::resolve);
  }

  /** The programs of this name, in the order in which a shell would try them. */
  public Stream<Path> programs(String name) {
    return Stream.of(variable("PATH").orElse("").split(File.pathSeparator, -1))
        .filter(folder -> !folder.isEmpty())
        .flatMap(
            folder ->
                (File.separatorChar == '/' ? Stream.of("") : Stream.of(".exe", ".cmd"))
                    .map(ending -> resolve(folder).resolve(name + ending)))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file));
  }

  public ZoneId zone() {
    try {
      return variable("TZ")
          .map(name -> ZoneId.of(name.replaceFirst("^:", "")))
          .orElseGet(ZoneId::systemDefault);
    } catch (DateTimeException _) {
      return ZoneId.systemDefault();
    }
  }
}
