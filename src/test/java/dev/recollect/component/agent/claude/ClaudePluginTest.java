package dev.recollect.component.agent.claude;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.config.Environment;
import dev.recollect.base.util.Json;
import dev.recollect.component.agent.spi.Installation;
import dev.recollect.frontend.mcp.ToolEffect;
import dev.recollect.frontend.mcp.tool.CoreTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/**
 * The plugin's files are what {@code init} would write. {@code -Drecollect.test.rewrite=true}
 * renews them.
 */
final class ClaudePluginTest {
  private final ClaudeWiring wiring =
      new ClaudeWiring(
          new Installation(
              new Environment(Map.of("HOME", "/"), Path.of("/")),
              Path.of("recollect"),
              "core",
              false));

  @Test
  void theServerHooksAndSkillAreThoseOfInit() throws IOException {
    assertFile(".mcp.json", json(Map.of("mcpServers", Map.of("recollect", wiring.server()))));
    ObjectNode hooks = Json.MAPPER.createObjectNode();
    wiring
        .hooks(ClaudeWiring.PLUGIN_SERVER)
        .forEach((event, group) -> hooks.putArray(event).add(group));
    assertFile("hooks/hooks.json", json(Map.of("hooks", hooks)));
    assertFile(
        "skills/recollect/SKILL.md",
        Files.readString(Path.of("src/main/resources/dev/recollect/feature/setup/SKILL.md"))
            .replace("<!-- @MARK@ -->\n", ""));
  }

  @Test
  void theRuleNamesJustTheToolsThatChangeNothing() {
    assertThat(CoreTools.all())
        .allSatisfy(
            tool ->
                assertThat(ClaudeWiring.READING_TOOLS.contains(tool.name()))
                    .as(tool.name())
                    .isEqualTo(tool.effect() == ToolEffect.READ));
  }

  private static String json(Object value) {
    return Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n";
  }

  private static void assertFile(String name, String expected) throws IOException {
    Path file = Path.of("plugin", name);
    if (Boolean.getBoolean("recollect.test.rewrite")) {
      Files.createDirectories(file.getParent());
      Files.writeString(file, expected);
    }
    assertThat(file).hasContent(expected);
  }
}
