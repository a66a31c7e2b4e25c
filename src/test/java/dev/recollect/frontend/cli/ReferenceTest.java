package dev.recollect.frontend.cli;

import dev.recollect.base.config.Options;
import dev.recollect.base.config.Setting;
import dev.recollect.base.util.Choices;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.frontend.mcp.Tool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

/** Makes the pages under docs/reference. */
final class ReferenceTest {
  private static StringBuilder page(String title, String introduction) {
    return new StringBuilder(
        "# " + title + "\n\nGenerated from the code by `./dev generate`. " + introduction + "\n");
  }

  private static String row(String... cells) {
    return Stream.of(cells)
        .map(cell -> cell.replace("|", "\\|").replace("<", "&lt;").replace('\n', ' '))
        .collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  @Test
  void commands() throws IOException {
    StringBuilder page =
        page("Commands", "Exit code 0 is success, 1 is failure and 2 is wrong usage.");
    Generated.commands()
        .filter(command -> !command.getCommandSpec().usageMessage().hidden())
        .forEach(
            command ->
                page.append(
                    "\n## %s\n\n```\n%s\n```\n"
                        .formatted(
                            command.getCommandSpec().qualifiedName(),
                            command
                                .setUsageHelpWidth(100)
                                .getUsageMessage(CommandLine.Help.Ansi.OFF)
                                .strip())));
    Generated.check(Path.of("docs/reference/cli.md"), page.toString());
  }

  @Test
  void tools() throws IOException {
    StringBuilder page =
        page(
            "MCP tools",
            "Choose a set with `recollect mcp --tools SET`; `full` includes `core`. Arguments in bold are required.");
    Map<String, List<Tool<?>>> sets = Generated.toolSets();
    Set<String> core = sets.get("core").stream().map(Tool::name).collect(Collectors.toSet());
    sets.forEach(
        (set, tools) -> {
          page.append("\n## ").append(set).append('\n');
          tools.stream()
              .filter(tool -> !(set.equals("full") && core.contains(tool.name())))
              .forEach(
                  tool -> {
                    page.append(
                        "\n### %s\n\n%s Effect: %s.\n"
                            .formatted(
                                tool.name(),
                                tool.description().strip(),
                                Choices.label(tool.effect())));
                    String rows = arguments("", Generated.schemaOf(tool));
                    page.append(
                        rows.isEmpty()
                            ? ""
                            : "\n| Argument | Type | Meaning |\n|---|---|---|\n" + rows);
                  });
        });
    Generated.check(Path.of("docs/reference/mcp.md"), page.toString());
  }

  private static String arguments(String owner, JsonNode schema) {
    Set<String> required =
        schema.path("required").valueStream().map(JsonNode::asString).collect(Collectors.toSet());
    return schema
        .path("properties")
        .propertyStream()
        .map(
            property -> {
              String name = owner + property.getKey();
              JsonNode value = property.getValue();
              return row(
                      (required.contains(property.getKey()) ? "**`%s`**" : "`%s`").formatted(name),
                      typeOf(value),
                      value.path("description").asString(""))
                  + arguments(name + ".", value)
                  + arguments(name + "[].", value.path("items"));
            })
        .collect(Collectors.joining());
  }

  private static String typeOf(JsonNode schema) {
    if (schema.has("enum")) {
      return schema
          .path("enum")
          .valueStream()
          .map(value -> "`" + value.asString() + "`")
          .collect(Collectors.joining(", "));
    }
    if (schema.has("anyOf")) {
      return schema
          .path("anyOf")
          .valueStream()
          .map(ReferenceTest::typeOf)
          .collect(Collectors.joining(" or "));
    }
    return schema.has("items")
        ? "list of " + typeOf(schema.path("items"))
        : schema.has("type")
            ? String.join(" or ", JsonAndYaml.strings(schema.path("type")))
            : "any";
  }

  @Test
  void settings() throws IOException {
    StringBuilder page =
        page(
            "Settings",
            "A flag comes first, then the variables in the order given, then `config.toml` in the data home, then the default. `recollect config show` says where each value came from.");
    page.append("\n| Key | Variables | Takes | Default | Meaning |\n|---|---|---|---|---|\n");
    Options.ALL.forEach(setting -> page.append(rowOf(setting)));
    page.append(
        "\n`RECOLLECT_HOME` (default `~/.recollect`) and `RECOLLECT_DAEMON=off` are read before any file, and so are variables only.\n");
    Generated.check(Path.of("docs/reference/settings.md"), page.toString());
  }

  private static <T> String rowOf(Setting<T> setting) {
    return row(
        "`" + setting.key() + "`",
        Stream.concat(
                Stream.of(setting.variable()),
                setting.inherited().stream().map(Setting.Inherited::variable))
            .collect(Collectors.joining("`, `", "`", "`")),
        setting.kind().expected(),
        "`" + setting.kind().toToml().apply(setting.fallback()) + "`",
        setting.help());
  }
}
