package dev.recollect.component.agent.spi;

import dev.recollect.base.config.Environment;
import dev.recollect.base.model.Agent;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.node.ObjectNode;

/**
 * The copy of Recollect that is being wired in, and the ways to start it.
 *
 * @param tools the MCP tool set
 */
public record Installation(Environment environment, Path launcher, String tools) {
  /** Agents filter the environment, and these decide which daemon a command reaches. */
  private static final List<String> CARRIED = List.of("RECOLLECT_HOME", "XDG_CACHE_HOME");

  public List<String> serverArguments() {
    return tools.equals("core") ? List.of("mcp") : List.of("mcp", "--tools", tools);
  }

  /** The usual entry for an MCP server, with {@code command}, {@code args} and {@code env}. */
  public ObjectNode serverEntry() {
    ObjectNode entry = Json.MAPPER.createObjectNode();
    serverArguments().forEach(entry.put("command", launcher.toString()).putArray("args")::add);
    variables().forEach((name, value) -> entry.withObjectProperty("env").put(name, value));
    return entry;
  }

  public ObjectNode serverEntry(String type) {
    return Json.MAPPER.createObjectNode().put("type", type).setAll(serverEntry());
  }

  public String hookCommand(Agent agent, HookEvent event) {
    return launch() + " hook " + event.label() + " --agent " + agent.label();
  }

  /** The start of a shell command that runs Recollect. */
  public String launch() {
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
}
