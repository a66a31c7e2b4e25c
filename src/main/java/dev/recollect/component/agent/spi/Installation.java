package dev.recollect.component.agent.spi;

import dev.recollect.base.config.Environment;
import dev.recollect.base.model.Agent;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * The copy of Recollect that is being wired in, and the ways to start it.
 *
 * @param tools the MCP tool set
 * @param permitted whether the user has agreed that the tools which only read run unasked
 */
public record Installation(
    Environment environment, Path launcher, String tools, boolean permitted) {
  /** Agents filter the environment, and these decide which daemon a command reaches. */
  private static final List<String> CARRIED = List.of("RECOLLECT_HOME", "XDG_CACHE_HOME");

  public boolean isOnWindows() {
    return launcher.toString().toLowerCase(Locale.ROOT).endsWith(".cmd");
  }

  /**
   * What starts Recollect without a shell. With {@code call} first, cmd leaves the path's quotes
   * alone.
   */
  public List<String> program() {
    return isOnWindows()
        ? List.of("cmd", "/d", "/c", "call", launcher.toString())
        : List.of(launcher.toString());
  }

  public boolean hasCoreTools() {
    return tools.equals("core");
  }

  public String serverCommand() {
    return program().getFirst();
  }

  public List<String> serverArguments() {
    return Stream.concat(
            program().stream().skip(1),
            hasCoreTools() ? Stream.of("mcp") : Stream.of("mcp", "--tools", tools))
        .toList();
  }

  /** The usual entry for an MCP server, with {@code command}, {@code args} and {@code env}. */
  public ObjectNode serverEntry() {
    ObjectNode entry = Json.MAPPER.createObjectNode();
    serverArguments().forEach(entry.put("command", serverCommand()).putArray("args")::add);
    variables().forEach((name, value) -> entry.withObjectProperty("env").put(name, value));
    return entry;
  }

  public ObjectNode serverEntry(String type) {
    return Json.MAPPER.createObjectNode().put("type", type).setAll(serverEntry());
  }

  /** For a POSIX shell, or on Windows for PowerShell. */
  public String hookCommand(Agent agent, HookEvent event) {
    return launch() + hookArguments(agent, event);
  }

  /**
   * As {@link #hookCommand}, for an agent that takes a deleted launcher's failure for a refusal.
   */
  public String unfailingHookCommand(Agent agent, HookEvent event) {
    String command = hookCommand(agent, event);
    return isOnWindows()
        ? "try { " + command + " } catch { '{}' }; exit 0"
        : command + " 2>/dev/null || echo '{}'";
  }

  /**
   * For an agent that on Windows may use cmd or PowerShell. Neither's way to set a variable suits
   * the other.
   */
  public String hookCommandForAnyShell(Agent agent, HookEvent event) {
    return isOnWindows()
        ? "cmd /d /c call \"" + launcher + "\"" + hookArguments(agent, event)
        : hookCommand(agent, event);
  }

  /** The start of a shell command that runs Recollect. */
  public String launch() {
    if (isOnWindows()) {
      return variables().entrySet().stream()
              .map(one -> "$env:" + one.getKey() + "=" + powerShellWord(one.getValue()) + "; ")
              .collect(Collectors.joining())
          + "& "
          + powerShellWord(launcher.toString());
    }
    StringBuilder line = new StringBuilder(variables().isEmpty() ? "" : "env ");
    variables()
        .forEach(
            (name, value) ->
                line.append(name).append('=').append(Texts.shellWord(value)).append(' '));
    return line.append(Texts.shellWord(launcher.toString())).toString();
  }

  public Map<String, String> variables() {
    Map<String, String> variables = new TreeMap<>();
    CARRIED.forEach(
        name -> environment.path(name).ifPresent(path -> variables.put(name, path.toString())));
    return variables;
  }

  private static String hookArguments(Agent agent, HookEvent event) {
    return " hook " + event.label() + " --agent " + agent.label();
  }

  /** PowerShell takes curly quotes for straight ones. */
  private static String powerShellWord(String text) {
    return "'" + text.replaceAll("['\\u2018-\\u201B]", "$0$0") + "'";
  }
}
