package dev.recollect.feature.setup;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.config.Environment;
import dev.recollect.base.util.Choices;
import dev.recollect.component.transcript.LogRoots;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A program that Recollect can be wired into, and where it keeps its settings. */
public enum AgentApp {
  CLAUDE("Claude Code", "claude"),
  CODEX("Codex", "codex"),
  GEMINI("Gemini CLI", "gemini"),
  COPILOT("Copilot CLI", "copilot"),
  CURSOR("Cursor", "cursor-agent", "cursor"),
  OPENCODE("OpenCode", "opencode"),
  VSCODE("VS Code", "code");

  private final String title;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> commands;

  AgentApp(String title, String... commands) {
    this.title = title;
    this.commands = List.of(commands);
  }

  public static AgentApp parse(String text) {
    return Choices.parse("agent", text, AgentApp.class);
  }

  @JsonValue
  public String label() {
    return Choices.label(this);
  }

  public String title() {
    return title;
  }

  String command() {
    return commands.getFirst();
  }

  Path folder(Environment environment) {
    Path home = environment.userHome();
    Path settings = environment.path("XDG_CONFIG_HOME").orElse(home.resolve(".config"));
    return switch (this) {
      case CLAUDE -> environment.path("CLAUDE_CONFIG_DIR").orElse(home.resolve(".claude"));
      case CODEX -> environment.path("CODEX_HOME").orElse(home.resolve(".codex"));
      case GEMINI -> environment.path("GEMINI_CLI_HOME").orElse(home).resolve(".gemini");
      case COPILOT -> environment.path("COPILOT_HOME").orElse(home.resolve(".copilot"));
      case CURSOR -> environment.path("CURSOR_CONFIG_DIR").orElse(home.resolve(".cursor"));
      case OPENCODE -> settings.resolve("opencode");
      case VSCODE -> {
        Path onMac = home.resolve("Library/Application Support");
        yield (Files.isDirectory(onMac) ? onMac : settings).resolve("Code/User");
      }
    };
  }

  /** All but Claude Code share one folder; a second copy in their own would draw a warning. */
  Path skills(Environment environment) {
    return switch (this) {
      case CLAUDE -> folder(environment).resolve("skills");
      case GEMINI -> folder(environment).resolveSibling(".agents/skills");
      case CODEX, COPILOT, CURSOR, OPENCODE, VSCODE ->
          environment.userHome().resolve(".agents/skills");
    };
  }

  /** The file that holds its hooks; for OpenCode, which has none, the wrapper. */
  Path hooksFile(Environment environment) {
    return switch (this) {
      case CLAUDE, GEMINI -> folder(environment).resolve("settings.json");
      case CODEX, CURSOR -> folder(environment).resolve("hooks.json");
      case COPILOT, VSCODE -> COPILOT.folder(environment).resolve("hooks/recollect.json");
      case OPENCODE -> wrapper(environment);
    };
  }

  Path wrapper(Environment environment) {
    return environment.dataHome().resolve("bin").resolve(command());
  }

  boolean hasCommand(Environment environment) {
    return commands.stream()
        .flatMap(environment::programs)
        .anyMatch(found -> !found.equals(wrapper(environment)));
  }

  boolean hasLogs(Environment environment) {
    return LogRoots.defaults(environment).stream()
        .anyMatch(root -> root.agent().label().equals(label()) && Files.isDirectory(root.folder()));
  }
}
