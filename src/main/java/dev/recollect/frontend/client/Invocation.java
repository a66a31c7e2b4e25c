package dev.recollect.frontend.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.wire.CommandRequest;
import dev.recollect.base.wire.HomeFiles;
import dev.recollect.base.wire.Locations;
import dev.recollect.base.wire.TerminalInfo;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/**
 * What the user ran, and from where.
 *
 * @param builds the folder of builds, with the link {@code current} in it
 */
record Invocation(
    List<String> args,
    Map<String, String> variables,
    Path directory,
    TerminalInfo terminal,
    String launcher,
    Path builds,
    String clientId) {

  /** The launcher moves a variable that it must override to this prefix. */
  private static final String SAVED = "RECOLLECT_SAVED_";

  private static final int DEFAULT_COLUMNS = 80;

  /** Reads this process's surroundings, and the system properties that the launcher sets. */
  static Invocation of(String... args) {
    String streams = System.getProperty("recollect.terminal", "");
    int columns = Integer.getInteger("recollect.columns", 0);
    var random = ThreadLocalRandom.current();
    Map<String, String> variables = asTheUserSetThem(System.getenv());
    String windowsLine = variables.remove(WindowsArguments.VARIABLE);
    return new Invocation(
        windowsLine == null ? List.of(args) : WindowsArguments.split(windowsLine),
        variables,
        Path.of("").toAbsolutePath(),
        new TerminalInfo(
            streams.contains("0"),
            streams.contains("1"),
            streams.contains("2"),
            columns > 0 ? columns : DEFAULT_COLUMNS),
        System.getProperty("recollect.launcher", "recollect"),
        Path.of(System.getProperty("recollect.builds", "")).toAbsolutePath(),
        // SecureRandom takes longer to start than the whole client, and the id is no secret.
        new UUID(random.nextLong(), random.nextLong()).toString());
  }

  static Map<String, String> asTheUserSetThem(Map<String, String> launched) {
    Map<String, String> variables = new HashMap<>(launched);
    for (Map.Entry<String, String> variable : launched.entrySet()) {
      if (variable.getKey().startsWith(SAVED)) {
        String name = variable.getKey().substring(SAVED.length());
        variables.remove(variable.getKey());
        if (variable.getValue().isEmpty()) {
          variables.remove(name);
        } else {
          variables.put(name, variable.getValue());
        }
      }
    }
    return variables;
  }

  HomeFiles home() {
    return new HomeFiles(Locations.dataHome(variables, directory));
  }

  boolean daemonIsOff() {
    String setting = variables.getOrDefault("RECOLLECT_DAEMON", "");
    return Set.of("off", "0", "false", "no").contains(setting.strip().toLowerCase(Locale.ROOT));
  }

  /** Looked up each time, so that a client that has outlived its build starts the current one. */
  Path currentBuild() throws ClientFailure {
    try {
      Path current = builds.resolve("current");
      // Links need a privilege on Windows, so there it is a file that names the build.
      return (Files.isRegularFile(current) ? builds.resolve(nameIn(current)) : current)
          .toRealPath();
    } catch (IOException _) {
      throw new ClientFailure("there is no build in " + builds + "; run `" + launcher + "` again");
    }
  }

  CommandRequest request(String build) {
    return new CommandRequest(
        build, clientId, launcher, directory.toString(), terminal, args, variables);
  }

  private static String nameIn(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(255), UTF_8).strip();
    }
  }
}
