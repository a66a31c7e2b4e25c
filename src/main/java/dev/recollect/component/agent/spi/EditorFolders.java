package dev.recollect.component.agent.spi;

import dev.recollect.base.config.Environment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Where VS Code, and the editors made from it, keep a user's settings and state. */
public final class EditorFolders {
  private EditorFolders() {}

  /** The {@code User} folders of an editor on Linux, macOS and Windows, below a user's home. */
  public static List<Path> inHome(Path home, String editor) {
    return Stream.of(".config", "Library/Application Support", "AppData/Roaming")
        .map(base -> home.resolve(base).resolve(editor + "/User"))
        .toList();
  }

  /** Those of {@link #inHome}, and those that variables choose. */
  public static List<Path> all(Environment environment, String editor) {
    return Stream.concat(
            inHome(environment.userHome(), editor).stream(),
            Stream.of("XDG_CONFIG_HOME", "APPDATA")
                .flatMap(name -> environment.path(name).stream())
                .map(base -> base.resolve(editor + "/User")))
        .distinct()
        .toList();
  }

  /** The one that the editor uses on this system. */
  public static Path current(Environment environment, String editor) {
    Path home = environment.userHome();
    return environment
        .path("APPDATA")
        .or(
            () ->
                Optional.of(home.resolve("Library/Application Support")).filter(Files::isDirectory))
        .or(() -> environment.path("XDG_CONFIG_HOME"))
        .orElse(home.resolve(".config"))
        .resolve(editor + "/User");
  }

  /** The {@code User} folders of VS Code's builds, its remote server, and editors made from it. */
  public static List<Path> ofVsCodeAnd(Environment environment, String... others) {
    return Stream.concat(
            Stream.concat(Stream.of("Code", "Code - Insiders", "VSCodium"), Stream.of(others))
                .flatMap(editor -> all(environment, editor).stream()),
            Stream.of(".vscode-server/data/User", ".local/share/code-server/User")
                .map(environment.userHome()::resolve))
        .toList();
  }
}
