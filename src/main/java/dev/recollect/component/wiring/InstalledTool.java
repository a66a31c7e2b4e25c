package dev.recollect.component.wiring;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Recognises a tool's servers, hooks and scripts in an agent's files, and takes them out. */
public enum InstalledTool {
  RECOLLECT(
      ConfigFragment.SERVER,
      "(?i)recollect(?:\\.cmd)?['\"]? hook (session-start|prompt|before-tool|tool|stop)\\b",
      Pattern.quote(ConfigFragment.MARK)),
  PHREN(
      "phren",
      "(?is)phren.*\\bhook-(session-start|prompt|tool|stop|context)\\b",
      "(?is)\\A#!.*phren.*\\bhook-session-start\\b"),
  /** It has a server, but no hooks or scripts in the agents. */
  FRIDAI("fridai", "(?!)", "(?!)");

  /** The tools that Recollect replaces. */
  public static final List<InstalledTool> REPLACED = List.of(PHREN, FRIDAI);

  private static final List<String> SERVER_KEYS = List.of("mcpServers", "servers", "mcp");
  private static final String HOOKS = "hooks";
  private static final Pattern RULE =
      Pattern.compile("\"mcp__(?:plugin_recollect_)?recollect__\\w+\"");

  private final String server;
  private final Pattern command;
  private final Pattern script;

  InstalledTool(String server, String command, String script) {
    this.server = server;
    this.command = Pattern.compile(command);
    this.script = Pattern.compile(script);
  }

  public static boolean isJson(Path file) {
    return file.toString().endsWith(".json") || file.toString().endsWith(".jsonc");
  }

  /** The file's text without this owner's entries, each of which is handed over. */
  public String takeFrom(Path file, String text, Consumer<RemovedEntry> taken) {
    if (!text.toLowerCase(Locale.ROOT).contains(server)) {
      return text;
    }
    if (isJson(file)) {
      return fromJson(new JsonText(text), taken).text();
    }
    if (file.toString().endsWith(".yaml")) {
      // The tools that Recollect replaces never registered with Goose.
      return this == RECOLLECT ? YamlText.cut(text, server) : text;
    }
    if (file.toString().endsWith(".toml")) {
      TomlText.Cut cut = TomlText.cut(text, server);
      if (!cut.tables().isEmpty()) {
        taken.accept(new RemovedEntry(RemovedEntry.Kind.TABLE, List.of(server), cut.tables()));
      }
      return cut.rest();
    }
    if (!script.matcher(text).find()) {
      return text;
    }
    taken.accept(new RemovedEntry(RemovedEntry.Kind.FILE, List.of(), text));
    return "";
  }

  /** This owner's commands in a hook, a group of hooks or a list of either. */
  List<String> commandsIn(JsonNode hooks) {
    if (hooks.isArray() || hooks.has(HOOKS)) {
      JsonNode list = hooks.isArray() ? hooks : hooks.path(HOOKS);
      return list.valueStream().flatMap(hook -> commandsIn(hook).stream()).toList();
    }
    if (hooks.path("server").asString("").equals(server)
        && hooks.path("tool").asString("").equals(ConfigFragment.HOOK_TOOL)) {
      return List.of(hooks.path("input").toString());
    }
    return Stream.of(hooks.path("command"), hooks.path("bash"), hooks.path("powershell"))
        .filter(JsonNode::isString)
        .map(JsonNode::asString)
        .filter(line -> command.matcher(line).find())
        .limit(1)
        .toList();
  }

  /** Takes this owner's hooks from one event. A group that it shares keeps the others. */
  JsonText withoutHooks(JsonText file, List<String> event, Consumer<RemovedEntry> taken) {
    JsonText json = file;
    JsonNode entries = json.get(event);
    if (entries.isObject() && !commandsIn(entries).isEmpty()) {
      taken.accept(new RemovedEntry(RemovedEntry.Kind.MEMBER, event, entries.toString()));
      return json.remove(event);
    }
    for (int i = entries.isArray() ? entries.size() - 1 : -1; i >= 0; i--) {
      JsonNode entry = entries.get(i);
      int owned = commandsIn(entry).size();
      if (owned == 0) {
        continue;
      }
      List<String> path = below(event, Integer.toString(i));
      JsonNode group = entry.path(HOOKS);
      ObjectNode gone = (ObjectNode) entry.deepCopy();
      if (owned < group.size()) {
        gone.putArray(HOOKS)
            .addAll(group.valueStream().filter(hook -> !commandsIn(hook).isEmpty()).toList());
        json = withoutHooks(json, below(path, HOOKS), _ -> {});
      } else {
        json = json.remove(path);
      }
      taken.accept(new RemovedEntry(RemovedEntry.Kind.ELEMENT, event, gone.toString()));
    }
    return json;
  }

  /** Takes out the rules for our tools, except those that were there before us. */
  public static String withoutRules(String text, String original) {
    if (!RULE.matcher(text).find()) {
      return text;
    }
    List<String> path = ConfigFragment.AllowedTools.PATH;
    JsonText json = new JsonText(text);
    JsonNode rules = json.get(path);
    for (int i = rules.isArray() ? rules.size() - 1 : -1; i >= 0; i--) {
      String rule = rules.get(i).toString();
      if (RULE.matcher(rule).matches() && !original.contains(rule)) {
        json = json.remove(below(path, Integer.toString(i)));
      }
    }
    return json.text();
  }

  /** Drops the lists and objects that held only our entries, unless they were there before us. */
  public static String withoutLeftovers(String text, String original) {
    JsonText json = new JsonText(text);
    JsonText before = new JsonText(original);
    List<List<String>> containers = new ArrayList<>();
    json.get(List.of(HOOKS))
        .propertyNames()
        .forEach(event -> containers.add(List.of(HOOKS, event)));
    containers.add(List.of(HOOKS));
    containers.add(ConfigFragment.AllowedTools.PATH);
    containers.add(ConfigFragment.AllowedTools.PATH.subList(0, 1));
    SERVER_KEYS.forEach(key -> containers.add(List.of(key)));
    for (List<String> path : containers) {
      if (json.get(path).isContainer()
          && json.get(path).isEmpty()
          && before.get(path).isMissingNode()) {
        json = json.remove(path);
      }
    }
    List<String> version = List.of("version");
    if (json.get(List.of()).size() == 1 && before.get(version).isMissingNode()) {
      json = json.remove(version);
    }
    return original.isBlank() && json.text().strip().equals("{}") ? original : json.text();
  }

  private JsonText fromJson(JsonText file, Consumer<RemovedEntry> taken) {
    JsonText json = file;
    List<List<String>> servers = new ArrayList<>();
    SERVER_KEYS.forEach(key -> servers.add(List.of(key, server)));
    if (this != RECOLLECT) {
      // `claude mcp add` registers a server for one project unless told otherwise.
      json.get(List.of("projects"))
          .propertyNames()
          .forEach(project -> servers.add(List.of("projects", project, "mcpServers", server)));
    }
    for (List<String> path : servers) {
      if (!json.get(path).isMissingNode()) {
        taken.accept(new RemovedEntry(RemovedEntry.Kind.MEMBER, path, json.get(path).toString()));
        json = json.remove(path);
      }
    }
    for (String event : file.get(List.of(HOOKS)).propertyNames()) {
      json = withoutHooks(json, List.of(HOOKS, event), taken);
    }
    return json;
  }

  private static List<String> below(List<String> path, String step) {
    return Stream.concat(path.stream(), Stream.of(step)).toList();
  }
}
