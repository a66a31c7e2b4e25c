package dev.recollect.feature.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.recollect.base.config.Environment;
import dev.recollect.base.util.BoundedReads;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What each agent needs in its files.
 *
 * @param tools the MCP tool set
 */
record AgentWiring(Environment environment, Path launcher, String tools) {
  /** Far above the hooks' own deadlines; it matters only if the machine itself stalls. */
  private static final int HOOK_SECONDS = 10;

  /** Agents filter the environment, and these decide which daemon a command reaches. */
  private static final List<String> CARRIED = List.of("RECOLLECT_HOME", "XDG_CACHE_HOME");

  /** One of the agent's events, and the {@code recollect hook} that answers it. */
  private record Hook(String event, String ours, String matcher) {
    Hook(String event, String ours) {
      this(event, ours, "");
    }
  }

  List<ConfigFragment> parts(AgentApp app, boolean wrapped) {
    List<ConfigFragment> fragments = new ArrayList<>(List.of(server(app)));
    if (app != AgentApp.OPENCODE) {
      fragments.add(hooks(app == AgentApp.VSCODE ? AgentApp.COPILOT : app));
    }
    if (app == AgentApp.OPENCODE || (wrapped && app != AgentApp.VSCODE)) {
      String script =
          template("wrapper.sh")
              .replace("@AGENT@", app.label())
              .replace("@COMMAND@", app.command())
              .replace("@RECOLLECT@", launch());
      fragments.add(new ConfigFragment.OwnFile(app.wrapper(environment), "the wrapper", script));
    }
    Path skill = app.skills(environment).resolve("recollect/SKILL.md");
    fragments.add(new ConfigFragment.OwnFile(skill, "the skill", template("SKILL.md")));
    return fragments;
  }

  private ConfigFragment server(AgentApp app) {
    Path folder = app.folder(environment);
    List<String> args = tools.equals("core") ? List.of("mcp") : List.of("mcp", "--tools", tools);
    return switch (app) {
      case CLAUDE -> {
        Path state = environment.path("CLAUDE_CONFIG_DIR").orElse(environment.userHome());
        yield new ConfigFragment.JsonServer(
            state.resolve(".claude.json"), "mcpServers", entry("stdio", args));
      }
      case CODEX ->
          new ConfigFragment.TomlServer(
              folder.resolve("config.toml"), launcher.toString(), args, variables());
      case GEMINI ->
          new ConfigFragment.JsonServer(
              folder.resolve("settings.json"), "mcpServers", entry("", args));
      case COPILOT -> {
        ObjectNode entry = entry("local", args);
        entry.putArray("tools").add("*");
        entry.withObjectProperty("env").put("HOME", environment.userHome().toString());
        yield new ConfigFragment.JsonServer(folder.resolve("mcp-config.json"), "mcpServers", entry);
      }
      case CURSOR ->
          new ConfigFragment.JsonServer(folder.resolve("mcp.json"), "mcpServers", entry("", args));
      case VSCODE ->
          new ConfigFragment.JsonServer(
              folder.resolve("mcp.json"), "servers", entry("stdio", args));
      case OPENCODE -> {
        ObjectNode entry = Json.MAPPER.createObjectNode().put("type", "local");
        args.forEach(entry.putArray("command").add(launcher.toString())::add);
        variables()
            .forEach((name, value) -> entry.withObjectProperty("environment").put(name, value));
        Path commented = folder.resolve("opencode.jsonc");
        yield new ConfigFragment.JsonServer(
            Files.exists(commented) ? commented : folder.resolve("opencode.json"), "mcp", entry);
      }
    };
  }

  private ObjectNode entry(String type, List<String> args) {
    ObjectNode entry = Json.MAPPER.createObjectNode();
    if (!type.isEmpty()) {
      entry.put("type", type);
    }
    args.forEach(entry.put("command", launcher.toString()).putArray("args")::add);
    variables().forEach((name, value) -> entry.withObjectProperty("env").put(name, value));
    return entry;
  }

  private ConfigFragment hooks(AgentApp app) {
    Map<String, JsonNode> byEvent = new LinkedHashMap<>();
    events(app).forEach(hook -> byEvent.put(hook.event(), entry(app, hook)));
    return new ConfigFragment.JsonHooks(
        app.hooksFile(environment), byEvent, app == AgentApp.COPILOT || app == AgentApp.CURSOR);
  }

  private static List<Hook> events(AgentApp app) {
    return switch (app) {
      case CLAUDE ->
          List.of(
              new Hook("SessionStart", "session-start"),
              new Hook("UserPromptSubmit", "prompt"),
              new Hook("PostToolUse", "tool", "Edit|MultiEdit|Write|NotebookEdit|Bash"),
              new Hook("PostToolUseFailure", "tool", "Bash"),
              new Hook("Stop", "stop"));
      case CODEX ->
          List.of(
              new Hook("SessionStart", "session-start"),
              new Hook("UserPromptSubmit", "prompt"),
              new Hook("PostToolUse", "tool", "Bash|apply_patch"),
              new Hook("Stop", "stop"));
      case GEMINI ->
          List.of(
              new Hook("SessionStart", "session-start"),
              new Hook("BeforeAgent", "prompt"),
              new Hook("AfterTool", "tool", "run_shell_command|write_file|replace"),
              new Hook("AfterAgent", "stop"));
      case COPILOT, VSCODE ->
          List.of(
              new Hook("sessionStart", "session-start"),
              new Hook("userPromptSubmitted", "prompt"),
              new Hook("postToolUse", "tool"),
              new Hook("postToolUseFailure", "tool"),
              new Hook("agentStop", "stop"));
      case CURSOR ->
          List.of(
              new Hook("sessionStart", "session-start"),
              new Hook("beforeSubmitPrompt", "prompt"),
              new Hook("postToolUse", "tool"),
              new Hook("stop", "stop"));
      case OPENCODE -> List.of();
    };
  }

  private JsonNode entry(AgentApp app, Hook hook) {
    String command = launch() + " hook " + hook.ours() + " --agent " + app.label();
    ObjectNode entry = Json.MAPPER.createObjectNode();
    if (app == AgentApp.CURSOR) {
      return entry.put("command", command).put("timeout", HOOK_SECONDS);
    }
    if (app == AgentApp.COPILOT) {
      return entry.put("type", "command").put("bash", command).put("timeoutSec", HOOK_SECONDS);
    }
    if (!hook.matcher().isEmpty()) {
      entry.put("matcher", hook.matcher());
    }
    ObjectNode handler = entry.putArray("hooks").addObject().put("type", "command");
    if (app == AgentApp.GEMINI) {
      // Gemini CLI would take a launcher that has been deleted for a refusal of the prompt.
      handler.put("command", command + " 2>/dev/null || echo '{}'");
      handler.put("name", "recollect-" + hook.ours()).put("timeout", HOOK_SECONDS * 1000);
    } else {
      handler.put("command", command).put("timeout", HOOK_SECONDS);
    }
    return entry;
  }

  /** The start of a shell command that runs Recollect. */
  private String launch() {
    StringBuilder line = new StringBuilder(variables().isEmpty() ? "" : "env ");
    variables()
        .forEach(
            (name, value) ->
                line.append(name).append('=').append(Texts.shellWord(value)).append(' '));
    return line.append(Texts.shellWord(launcher.toString())).toString();
  }

  private Map<String, String> variables() {
    Map<String, String> variables = new TreeMap<>();
    CARRIED.forEach(
        name -> environment.path(name).ifPresent(path -> variables.put(name, path.toString())));
    return variables;
  }

  private static String template(String name) {
    try (InputStream in = requireNonNull(AgentWiring.class.getResourceAsStream(name))) {
      return new String(BoundedReads.bytes(in), UTF_8).replace("@MARK@", ConfigFragment.MARK);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
