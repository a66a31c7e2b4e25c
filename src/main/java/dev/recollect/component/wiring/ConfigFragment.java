package dev.recollect.component.wiring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.BoundedReads;
import dev.recollect.base.util.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One thing that {@code init} puts into one file. */
public sealed interface ConfigFragment {
  String SERVER = "recollect";

  /** The MCP tool that answers a hook. It is not listed, since no model is to call it. */
  String HOOK_TOOL = "hook";

  /** Stands in every file that is ours as a whole. */
  String MARK = "Written by `recollect init`, and removed by `recollect uninstall`.";

  Path file();

  String label();

  /** In words, what {@link #addTo} did to this text. */
  default String action(String before) {
    return "add " + label();
  }

  /** The text with this part in it: the same text, if it already is. */
  String addTo(String text);

  /** A resource beside {@code owner}, with {@code @MARK@} filled in. */
  static String template(Class<?> owner, String name) {
    try (InputStream in = requireNonNull(owner.getResourceAsStream(name))) {
      return new String(BoundedReads.bytes(in), UTF_8).replace("@MARK@", MARK);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** An MCP server under {@code key}. What the user added to the entry stays. */
  record JsonServer(Path file, String key, JsonNode entry) implements ConfigFragment {
    @Override
    public String label() {
      return "the MCP server";
    }

    @Override
    public String addTo(String text) {
      JsonText json = new JsonText(text);
      if (!json.get(List.of(key, SERVER)).isObject()) {
        return json.put(List.of(key, SERVER), entry).text();
      }
      for (Map.Entry<String, JsonNode> field : entry.properties()) {
        if (field.getValue().isObject()) {
          for (Map.Entry<String, JsonNode> variable : field.getValue().properties()) {
            json =
                json.put(
                    List.of(key, SERVER, field.getKey(), variable.getKey()), variable.getValue());
          }
        } else {
          json = json.put(List.of(key, SERVER, field.getKey()), field.getValue());
        }
      }
      return json.text();
    }
  }

  record TomlServer(Path file, String command, List<String> args, Map<String, String> variables)
      implements ConfigFragment {
    @Override
    public String label() {
      return "the MCP server";
    }

    @Override
    public String addTo(String text) {
      if (TomlText.server(text, SERVER).filter(this::isCurrent).isPresent()) {
        return text;
      }
      StringJoiner table = new StringJoiner("\n");
      table.add("[mcp_servers." + SERVER + "]");
      table.add("command = " + Json.MAPPER.writeValueAsString(command));
      table.add("args = " + Json.MAPPER.writeValueAsString(args));
      // A first start may have to build the program, and a first search to read every log.
      table.add("startup_timeout_sec = 60").add("tool_timeout_sec = 120");
      variables.forEach(
          (name, value) ->
              table.add("env." + name + " = " + Json.MAPPER.writeValueAsString(value)));
      return TomlText.append(TomlText.cut(text, SERVER).rest(), table.toString());
    }

    private boolean isCurrent(TomlTable table) {
      return command.equals(table.get("command"))
          && table.get("args") instanceof TomlArray given
          && given.toList().equals(args)
          && variables.entrySet().stream()
              .allMatch(one -> one.getValue().equals(table.get(List.of("env", one.getKey()))));
    }
  }

  /**
   * An entry under {@code hooks} for each event. One that already has the right command and matcher
   * is left as the user tuned it: Codex asks for trust again after any change.
   */
  record JsonHooks(Path file, Map<String, JsonNode> byEvent, boolean versioned)
      implements ConfigFragment {
    @Override
    public String label() {
      return "hooks";
    }

    @Override
    public String addTo(String text) {
      JsonText json = new JsonText(text);
      if (versioned && json.get(List.of("version")).isMissingNode()) {
        json = json.put(List.of("version"), Json.MAPPER.valueToTree(1));
      }
      for (Map.Entry<String, JsonNode> hook : byEvent.entrySet()) {
        List<String> path = List.of("hooks", hook.getKey());
        if (!ours(json.get(path).valueStream()).equals(ours(Stream.of(hook.getValue())))) {
          json =
              InstalledTool.RECOLLECT
                  .withoutHooks(json, path, _ -> {})
                  .append(path, hook.getValue());
        }
      }
      return json.text();
    }

    @Override
    public String action(String before) {
      boolean had =
          new JsonText(before)
              .get(List.of("hooks"))
              .valueStream()
              .anyMatch(entries -> !ours(entries.valueStream()).isEmpty());
      return (had ? "update " : "add ") + label();
    }

    private static List<String> ours(Stream<JsonNode> entries) {
      return entries
          .flatMap(
              entry ->
                  InstalledTool.RECOLLECT.commandsIn(entry).stream()
                      .map(command -> entry.path("matcher").asString("") + " " + command))
          .toList();
    }
  }

  /** Claude Code's rules that let tools run without asking. */
  record AllowedTools(Path file, List<String> rules) implements ConfigFragment {
    public static final String LABEL = "the rule that lets the read-only tools run unasked";

    static final List<String> PATH = List.of("permissions", "allow");

    @Override
    public String label() {
      return LABEL;
    }

    @Override
    public String addTo(String text) {
      JsonText json = new JsonText(text);
      for (String rule : rules) {
        JsonNode value = Json.MAPPER.valueToTree(rule);
        if (json.get(PATH).valueStream().noneMatch(value::equals)) {
          json = json.append(PATH, value);
        }
      }
      return json.text();
    }
  }

  /** Takes out what an earlier {@code init} put into a file, and is no longer wanted there. */
  record Obsolete(Path file, String label) implements ConfigFragment {
    @Override
    public String action(String before) {
      return "remove " + label;
    }

    @Override
    public String addTo(String text) {
      String without = InstalledTool.RECOLLECT.takeFrom(file, text, _ -> {});
      return without.equals(text) || !InstalledTool.isJson(file)
          ? without
          : InstalledTool.withoutLeftovers(without, "{}");
    }
  }

  /** A file that is ours alone. */
  record OwnFile(Path file, String label, String content) implements ConfigFragment {
    @Override
    public String addTo(String text) {
      if (!text.isBlank() && !text.contains(MARK)) {
        throw new RecollectException("it was not written by Recollect");
      }
      return content;
    }
  }

  /** An MCP server among Goose's extensions. The user may change all of it but {@code launch}. */
  record YamlServer(Path file, ObjectNode defaults, ObjectNode launch) implements ConfigFragment {
    @Override
    public String label() {
      return "the MCP server";
    }

    @Override
    public String addTo(String text) {
      JsonNode present = YamlText.extension(text, SERVER);
      ObjectNode entry = (present instanceof ObjectNode own ? own : defaults).deepCopy();
      launch.forEachEntry(
          (key, value) -> {
            if (value instanceof ObjectNode variables && entry.get(key) instanceof ObjectNode own) {
              own.setAll(variables);
            } else {
              entry.set(key, value);
            }
          });
      return entry.equals(present) ? text : YamlText.put(text, SERVER, entry);
    }
  }
}
