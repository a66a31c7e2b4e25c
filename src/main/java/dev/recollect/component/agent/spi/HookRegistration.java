package dev.recollect.component.agent.spi;

import dev.recollect.base.util.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One of an agent's events, and the {@code recollect hook} that answers it.
 *
 * @param matcher the tools that it fires for; empty for all
 */
public record HookRegistration(String event, HookEvent ours, String matcher) {
  /** Far above the hooks' own deadlines; it matters only if the machine itself stalls. */
  public static final int TIMEOUT_SECONDS = 10;

  public HookRegistration(String event, HookEvent ours) {
    this(event, ours, "");
  }

  /** The entries of a settings file, by the agent's names for their events. */
  public static Map<String, JsonNode> entries(
      List<HookRegistration> hooks, Function<HookRegistration, JsonNode> entry) {
    Map<String, JsonNode> byEvent = new LinkedHashMap<>();
    hooks.forEach(hook -> byEvent.put(hook.event(), entry.apply(hook)));
    return byEvent;
  }

  /** An entry in Claude Code's shape, which holds the matcher and a list of handlers. */
  public ObjectNode group(ObjectNode handler) {
    ObjectNode group = Json.MAPPER.createObjectNode();
    if (!matcher.isEmpty()) {
      group.put("matcher", matcher);
    }
    group.putArray("hooks").add(handler);
    return group;
  }

  public static ObjectNode commandHandler(String command) {
    return Json.MAPPER
        .createObjectNode()
        .put("type", "command")
        .put("command", command)
        .put("timeout", TIMEOUT_SECONDS);
  }
}
