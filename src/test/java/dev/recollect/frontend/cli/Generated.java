package dev.recollect.frontend.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import dev.recollect.base.util.TextFiles;
import dev.recollect.compat.fusional.tool.RegistryTools;
import dev.recollect.compat.phren.tool.FullTools;
import dev.recollect.frontend.mcp.Tool;
import dev.recollect.frontend.mcp.tool.CoreTools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

/** A file that is made from the code. {@code ./dev generate} rewrites them all. */
final class Generated {
  static final boolean REWRITE = Boolean.getBoolean("recollect.test.rewrite");

  private Generated() {}

  static void check(Path file, String fresh) throws IOException {
    if (REWRITE) {
      TextFiles.write(file, fresh.getBytes(UTF_8));
    }
    assertThat(file)
        .as("%s is stale; run ./dev generate", file)
        .usingCharset(UTF_8)
        .hasContent(fresh);
  }

  static Stream<CommandLine> commands() {
    CommandLine root = CommandCatalog.parser("");
    return Stream.concat(Stream.of(root), CommandLineTest.everyCommand(root));
  }

  /** The tool sets by name. No data is opened until a tool is called. */
  static Map<String, List<Tool<?>>> toolSets() {
    return new TreeMap<>(
        Map.of("core", CoreTools.all(), "full", FullTools.all(), "registry", RegistryTools.all()));
  }

  static JsonNode schemaOf(Tool<?> tool) {
    return Json.MAPPER.valueToTree(tool.inputSchema());
  }
}
