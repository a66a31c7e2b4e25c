package dev.recollect.component.agent.claude;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.Agent;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.TextFiles;
import dev.recollect.component.agent.spi.HookEvent;
import dev.recollect.component.agent.spi.HookRegistration;
import dev.recollect.component.agent.spi.Installation;
import dev.recollect.component.wiring.ConfigFragment;
import dev.recollect.component.wiring.JsonText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What goes into Claude Code's files. The plugin in this repository is made from the same entries.
 */
record ClaudeWiring(Installation installation) {
  /** The tools of the core set that change nothing. */
  static final List<String> READING_TOOLS = List.of("recall", "get", "why", "where", "recap");

  static final String PLUGIN_SERVER = "plugin:recollect:recollect";

  private static final String SHELLS = "Bash|PowerShell";
  private static final String TOOLS = "Edit|MultiEdit|Write|NotebookEdit|" + SHELLS;

  /** No server is connected at the first of these, or still connected at the last. */
  private static final Set<String> NEEDING_A_PROCESS = Set.of("SessionStart", "SessionEnd");

  private static final String STOP_FAILURE = "StopFailure";

  private static final List<HookRegistration> HOOKS =
      List.of(
          new HookRegistration("SessionStart", HookEvent.SESSION_START),
          new HookRegistration("UserPromptSubmit", HookEvent.PROMPT),
          new HookRegistration("PreToolUse", HookEvent.BEFORE_TOOL, TOOLS),
          new HookRegistration("PostToolUse", HookEvent.TOOL, TOOLS),
          new HookRegistration("PostToolUseFailure", HookEvent.TOOL, SHELLS),
          new HookRegistration("Stop", HookEvent.STOP),
          // Stop does not fire after a rate limit or an interrupt.
          new HookRegistration(STOP_FAILURE, HookEvent.STOP),
          new HookRegistration("SessionEnd", HookEvent.STOP));

  /**
   * The first release with hooks that call an MCP tool. Earlier ones refuse a file that has any.
   */
  private static final int[] CALLS_TOOLS_SINCE = {2, 1, 118};

  List<ConfigFragment> fragments() {
    Environment environment = installation.environment();
    Path settings = ClaudeAgent.hooksPath(environment);
    Path state =
        environment
            .path("CLAUDE_CONFIG_DIR")
            .orElse(environment.userHome())
            .resolve(".claude.json");
    List<ConfigFragment> fragments = new ArrayList<>();
    fragments.add(new ConfigFragment.JsonServer(state, "mcpServers", server()));
    fragments.add(
        new ConfigFragment.JsonHooks(
            settings, isOld(state) ? commandHooks() : hooks(ConfigFragment.SERVER), false));
    if (installation.permitted()) {
      String server =
          hasPlugin(environment) ? PLUGIN_SERVER.replace(':', '_') : ConfigFragment.SERVER;
      fragments.add(
          new ConfigFragment.AllowedTools(
              settings,
              READING_TOOLS.stream().map(tool -> "mcp__" + server + "__" + tool).toList()));
    }
    return fragments;
  }

  /**
   * Tools that are always loaded need no search, and are connected by the first prompt. The full
   * set is too large.
   */
  ObjectNode server() {
    return installation.serverEntry("stdio").put("alwaysLoad", installation.hasCoreTools());
  }

  Map<String, JsonNode> hooks(String server) {
    return HookRegistration.entries(
        HOOKS,
        hook ->
            hook.group(
                NEEDING_A_PROCESS.contains(hook.event())
                    ? command(hook)
                    : toolCall(server, hook.ours())));
  }

  static boolean hasPlugin(Environment environment) {
    return read(ClaudeAgent.hooksPath(environment), "enabledPlugins")
        .propertyStream()
        .anyMatch(
            plugin ->
                plugin.getKey().startsWith("recollect@") && plugin.getValue().asBoolean(false));
  }

  private Map<String, JsonNode> commandHooks() {
    return HookRegistration.entries(
        HOOKS.stream().filter(hook -> !hook.event().equals(STOP_FAILURE)).toList(),
        hook -> hook.group(command(hook)));
  }

  private ObjectNode command(HookRegistration hook) {
    ObjectNode handler =
        HookRegistration.commandHandler(installation.hookCommand(Agent.CLAUDE, hook.ours()));
    return installation.isOnWindows() ? handler.put("shell", "powershell") : handler;
  }

  /**
   * The tool's arguments are the fields of the hook's input, each of which Claude Code fills in as
   * text.
   */
  private static ObjectNode toolCall(String server, HookEvent event) {
    ObjectNode handler =
        Json.MAPPER
            .createObjectNode()
            .put("type", "mcp_tool")
            .put("server", server)
            .put("tool", ConfigFragment.HOOK_TOOL);
    ObjectNode input = handler.putObject("input").put("event", event.label());
    String own =
        switch (event) {
          case SESSION_START -> "source";
          case PROMPT -> "prompt";
          case BEFORE_TOOL -> "tool_name tool_input";
          case TOOL -> "tool_name tool_input tool_response error is_interrupt";
          case STOP -> "last_assistant_message";
        };
    for (String field : ("hook_event_name session_id agent_id cwd " + own).split(" ", -1)) {
      input.put(field, "${" + field + "}");
    }
    return handler.put("timeout", HookRegistration.TIMEOUT_SECONDS);
  }

  /** Claude Code notes its version there when it starts in a terminal. */
  private static boolean isOld(Path state) {
    Matcher version =
        Pattern.compile("(\\d{1,6})\\.(\\d{1,6})\\.(\\d{1,6})")
            .matcher(read(state, "lastReleaseNotesSeen").asString(""));
    return version.lookingAt()
        && Arrays.compare(
                IntStream.rangeClosed(1, 3)
                    .map(part -> Integer.parseInt(version.group(part)))
                    .toArray(),
                CALLS_TOOLS_SINCE)
            < 0;
  }

  /** A file that cannot be read is reported when it is to be edited. */
  private static JsonNode read(Path file, String key) {
    try {
      return new JsonText(TextFiles.read(file)).get(List.of(key));
    } catch (IOException | RecollectException _) {
      return Json.MAPPER.missingNode();
    }
  }
}
