package dev.recollect.feature.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.config.Environment;
import dev.recollect.base.model.Agent;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.TextFiles;
import dev.recollect.component.wiring.ConfigFragment;
import dev.recollect.component.wiring.JsonText;
import dev.recollect.component.wiring.TomlText;
import dev.recollect.testing.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

final class WiringTest {
  private static final Path LAUNCHER = Path.of("/opt/Zoë's tools/recollect");
  private static final Wiring.Request ALL = request(Wiring.Others.SWITCH_OFF);

  @TempDir Path scratch;
  private Path home;
  private Environment environment;
  private Wiring wiring;

  @BeforeEach
  void makeHome() throws IOException {
    home = Files.createDirectory(scratch.resolve("home"));
    environment =
        new Environment(
            Map.of("HOME", home.toString(), "RECOLLECT_HOME", scratch.resolve("data").toString()),
            home);
    wiring = new Wiring(environment, LAUNCHER);
  }

  private static Wiring.Request request(Wiring.Others others, Agent... apps) {
    return new Wiring.Request(List.of(apps), null, false, others);
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(home.resolve(name).getParent());
    return Files.writeString(home.resolve(name), text);
  }

  private String read(String name) throws IOException {
    return TextFiles.read(home.resolve(name));
  }

  private JsonNode at(String name, String... path) throws IOException {
    return new JsonText(read(name)).get(List.of(path));
  }

  private Map<Path, String> everything() throws IOException {
    Map<Path, String> files = new TreeMap<>();
    try (Stream<Path> walk = Files.walk(home)) {
      for (Path file : walk.toList()) {
        files.put(
            file,
            Files.isDirectory(file) ? "" : HexFormat.of().formatHex(Files.readAllBytes(file)));
      }
    }
    return files;
  }

  @Test
  void everyAgentIsWiredOnceAndUnwiredWithoutATrace() throws IOException {
    Map<Path, String> empty = everything();
    Wiring.Request every = request(Wiring.Others.SWITCH_OFF, Agent.values());
    assertThat(wiring.preview(every).changes()).hasSize(20);
    assertThat(everything()).isEqualTo(empty);

    assertThat(wiring.install(every).todo()).anyMatch(step -> step.contains("/hooks"));
    assertThat(at(".claude.json", "mcpServers", "recollect", "command").asString())
        .isEqualTo(LAUNCHER.toString());
    assertThat(at(".cursor/hooks.json", "hooks", "stop", "0", "command").asString())
        .endsWith(" '/opt/Zoë'\\''s tools/recollect' hook stop --agent cursor");
    assertThat(at(".config/opencode/opencode.json", "mcp", "recollect", "command", "1").asString())
        .isEqualTo("mcp");
    assertThat(wiring.install(every).changes()).isEmpty();

    wiring.uninstall();
    assertThat(everything()).isEqualTo(empty);
  }

  @Test
  void onlyInstalledAgentsAreWired() throws IOException {
    Files.createDirectories(home.resolve(".config/Code/User"));
    assertThat(wiring.install(ALL).agents()).containsExactly(Agent.VSCODE);
    assertThat(home.resolve(".copilot/hooks/recollect.json")).exists();
    assertThat(wiring.installed()).containsExactly(Agent.VSCODE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"a\": 1}",
        "{\n  \"a\": 1 // one\n}\n",
        "{\r\n\t// mine\r\n\t\"a\": [1.50, \"}\\\"\"],\r\n}\r\n",
        "\uFEFF{\n    \"a\": 1,\n    \"hooks\": {},\n    \"mcpServers\": {\"x\": {}} /* , */\n}",
        "// top\n{\n  \"a\": 1,\n  \"hooks\": {\n    \"AfterAgent\": [\n      {\"hooks\": [{\"command\": \"say\"}]}\n    ]\n  }\n}\n"
      })
  void laterEditsAndTheFilesOwnStyleSurvive(String before) throws IOException {
    Path file = write(".gemini/settings.json", before);
    assertThat(wiring.install(ALL).problems()).isEmpty();
    assertThat(at(".gemini/settings.json", "hooks", "BeforeAgent")).hasSize(1);
    Files.writeString(file, Files.readString(file).replace("\"a\"", "\"b\""));
    wiring.uninstall();
    assertThat(Files.readString(file)).isEqualTo(before.replace("\"a\"", "\"b\""));
  }

  @Test
  void aMovedLauncherReplacesTheOldOneAndUsersAdditionsStay() throws IOException {
    Path config = write(".codex/config.toml", "# mine\r\nmodel = \"x\"\r\n");
    wiring.install(ALL);
    Files.writeString(config, "\r\n# next\r\n[other]\r\nk = 1\r\n", StandardOpenOption.APPEND);
    new Wiring(environment, Path.of("/new/recollect")).install(ALL);
    assertThat(read(".codex/config.toml") + read(".codex/hooks.json"))
        .contains("/new/recollect")
        .doesNotContain("Zoë");
    assertThat(at(".codex/hooks.json", "hooks", "Stop")).hasSize(1);
    wiring.uninstall();
    assertThat(read(".codex/config.toml"))
        .isEqualTo("# mine\r\nmodel = \"x\"\r\n\r\n# next\r\n[other]\r\nk = 1\r\n");
    assertThat(home.resolve(".codex/hooks.json")).doesNotExist();
  }

  @Test
  void filesThatCannotBeEditedSafelyAreLeftAloneAndReported() throws IOException {
    Map<String, String> broken =
        Map.of(
            ".cursor/mcp.json",
            "{\"mcpServers\": {",
            ".cursor/hooks.json",
            "{\"hooks\": []}",
            ".codex/config.toml",
            "mcp_servers = { a = { command = \"a\" } }\n",
            ".agents/skills/recollect/SKILL.md",
            "My own.");
    for (Map.Entry<String, String> file : broken.entrySet()) {
      write(file.getKey(), file.getValue());
    }
    assertThat(wiring.install(ALL).problems()).hasSize(broken.size());
    wiring.uninstall();
    broken.forEach((name, text) -> assertThat(home.resolve(name)).hasContent(text));
  }

  @Test
  void linksAndEncodingsAreKept() throws IOException {
    Path real =
        Files.write(
            home.resolve("dotfile.json"),
            "\uFEFF{\"é\": 1}".getBytes(java.nio.charset.StandardCharsets.UTF_16LE));
    Files.createSymbolicLink(
        Files.createDirectory(home.resolve(".gemini")).resolve("settings.json"), real);
    Map<Path, String> before = everything();
    wiring.install(ALL);
    assertThat(at("dotfile.json", "mcpServers").has("recollect")).isTrue();
    wiring.uninstall();
    assertThat(everything()).isEqualTo(before);
  }

  @Test
  void replacedToolsAreSwitchedOffAndBackOn() throws IOException {
    write(
        ".claude/settings.json",
        """
        {"hooks": {"Stop": [{"hooks": [{"command": "say done"}, {"command": "node /lib/@phren/cli/index.js hook-stop"}]}]}}""");
    write(
        ".claude.json",
        "{\"projects\": {\"/w\": {\"mcpServers\": {\"fridai\": {\"command\": \"fridai\"}}}}}");
    write(
        ".codex/config.toml",
        "[mcp_servers.phren]\ncommand = \"phren\"\n\n[mcp_servers.phren.env]\nA = \"b\"\n");
    Path wrapper = write(".local/bin/codex", "#!/bin/sh\nphren hook-session-start\n");
    wiring.install(ALL);
    assertThat(read(".claude/settings.json") + read(".claude.json") + read(".codex/config.toml"))
        .contains("say done")
        .doesNotContain("phren", "fridai");
    assertThat(wrapper).doesNotExist();

    wiring.install(request(Wiring.Others.RESTORE));
    assertThat(read(".claude/settings.json")).contains("hook-stop", "hook stop");
    assertThat(at(".claude.json", "projects", "/w", "mcpServers").has("fridai")).isTrue();
    assertThat(TomlText.server(read(".codex/config.toml"), "phren").orElseThrow().get("env.A"))
        .isEqualTo("b");
    assertThat(wrapper).isExecutable();
  }

  @Test
  void uninstallFindsOurEntriesWithoutItsRecord() throws IOException {
    write(".claude/settings.json", "{\"model\": \"x\"}");
    wiring.install(ALL);
    Files.delete(InstallRecord.folder(environment).resolve("installed.json"));
    wiring.uninstall();
    assertThat(read(".claude/settings.json")).isEqualTo("{\"model\": \"x\"}");
    assertThat(home.resolve(".claude.json")).doesNotExist();
  }

  @Test
  void anAgentIsFoundByItsLogsAlone() throws IOException {
    Files.createDirectories(home.resolve(".local/share/opencode"));
    assertThat(wiring.installed()).containsExactly(Agent.OPENCODE);
  }

  @Test
  void wrapperPassesOnArgumentsSignalsAndTheExitCode() throws Exception {
    Path calls = home.resolve("calls");
    Path launcher = write("my tools/recollect", "#!/bin/sh\necho \"$*\" >>\"$HOME/calls\"\n");
    Path agent =
        write(
            "bin/opencode",
            "#!/bin/sh\ntrap 'exit 7' TERM\nprintf '%s|' \"$@\" >\"$HOME/args\"\nwhile :; do sleep 0.1; done\n");
    assertThat(launcher.toFile().setExecutable(true) && agent.toFile().setExecutable(true))
        .isTrue();
    new Wiring(environment, launcher)
        .install(new Wiring.Request(List.of(Agent.OPENCODE), null, true, Wiring.Others.LEAVE));
    Path wrapper = new AgentWiring(Agent.OPENCODE, environment).wrapper();
    ProcessBuilder builder = new ProcessBuilder(wrapper.toString(), "run", "a b", "");
    builder.environment().clear();
    builder
        .environment()
        .putAll(
            Map.of(
                "HOME",
                home.toString(),
                "PATH",
                wrapper.getParent() + ":" + agent.getParent() + ":/usr/bin:/bin"));
    Process process = builder.start();
    try {
      Product.eventually("the agent starts", () -> home.resolve("args").toFile().length() > 0);
    } finally {
      process.destroy();
    }
    assertThat(Product.exitCode(process)).isEqualTo(7);
    assertThat(read("args")).isEqualTo("run|a b||");
    String expected = "hook session-start --agent opencode\nhook stop --agent opencode\n";
    Product.eventually("the stop hook runs", () -> calls.toFile().length() >= expected.length());
    assertThat(calls).hasContent(expected);
  }

  /** As the first release wrote them. */
  private void wireAsReleased() throws IOException {
    wiring.install(
        new Wiring.Request(
            List.of(Agent.CLAUDE, Agent.OPENCODE), null, false, Wiring.Others.LEAVE));
    write(
        ".claude/settings.json",
        """
        {"hooks": {"PostToolUseFailure": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "/opt/recollect hook tool --agent claude"}]}]}}""");
    Files.delete(home.resolve(".config/opencode/plugins/recollect.js"));
    write("../data/bin/opencode", "#!/bin/sh\n# " + ConfigFragment.MARK);
    Path record = InstallRecord.folder(environment).resolve("installed.json");
    Files.writeString(
        record,
        ((ObjectNode) Json.MAPPER.readTree(Files.readString(record)))
            .remove(List.of("revision", "permitted"))
            .toString());
  }

  @Test
  void anUpgradeRenewsTheWiringOnceAndGrantsNothing() throws IOException {
    wireAsReleased();
    assertThat(new Wiring(environment, Path.of("/another/recollect")).upgrade()).isEmpty();

    assertThat(wiring.upgrade().orElseThrow().problems()).isEmpty();
    assertThat(at(".claude/settings.json", "hooks", "PostToolUseFailure"))
        .singleElement()
        .satisfies(
            entry -> assertThat(entry.path("matcher").asString()).isEqualTo("Bash|PowerShell"));
    assertThat(read(".claude/settings.json")).contains("PreToolUse").doesNotContain("permissions");
    assertThat(home.resolve(".config/opencode/plugins/recollect.js")).exists();
    assertThat(scratch.resolve("data/bin/opencode")).doesNotExist();

    write(".claude/settings.json", "{}");
    assertThat(wiring.upgrade()).isEmpty();
  }

  @Test
  void aChangedMatcherIsRenewedButATunedTimeoutStays() throws IOException {
    wiring.install(request(Wiring.Others.LEAVE, Agent.CODEX));
    write(
        ".codex/hooks.json",
        read(".codex/hooks.json").replace("Bash|apply_patch", "Bash").replace(": 10", ": 25"));
    wiring.install(ALL);
    assertThat(at(".codex/hooks.json", "hooks", "PostToolUse", "0", "matcher").asString())
        .isEqualTo("Bash|apply_patch");
    assertThat(at(".codex/hooks.json", "hooks", "Stop", "0", "hooks", "0", "timeout").asInt())
        .isEqualTo(25);
  }

  @Test
  void anOldClaudeCodeGetsOnlyHooksThatItKnows() throws IOException {
    write(".claude.json", "{\"lastReleaseNotesSeen\": \"2.1.77\"}");
    wiring.install(request(Wiring.Others.LEAVE, Agent.CLAUDE));
    assertThat(read(".claude/settings.json"))
        .contains("hook prompt")
        .doesNotContain("mcp_tool", "StopFailure");
    write(".claude.json", "{\"lastReleaseNotesSeen\": \"2.1.118\"}");
    wiring.install(ALL);
    assertThat(read(".claude/settings.json"))
        .doesNotContain("hook prompt")
        .contains("mcp_tool", "StopFailure");
  }

  @Test
  void uninstallTakesBackOnlyTheRulesThatInitAdded() throws IOException {
    write(
        ".claude/settings.json",
        "{\"a\": 1, \"permissions\": {\"allow\": [\"mcp__recollect__get\"]}}");
    wiring.install(new Wiring.Request(List.of(), null, false, Wiring.Others.LEAVE, true));
    assertThat(read(".claude/settings.json"))
        .containsOnlyOnce("__get")
        .contains("__recall")
        .doesNotContain("__remember");
    write(".claude/settings.json", read(".claude/settings.json").replace("\"a\"", "\"b\""));
    wiring.uninstall();
    assertThat(read(".claude/settings.json"))
        .isEqualTo("{\"b\": 1, \"permissions\": {\"allow\": [\"mcp__recollect__get\"]}}");
  }

  @Test
  void aPreviewIsADiffWithoutTheUsersKeys() throws IOException {
    String key = "ghp_" + "a1B2c3".repeat(6);
    write(".codex/config.toml", "model = \"x\"\ntoken = \"" + key + "\"\n");
    assertThat(wiring.preview(ALL).changes().getFirst().diff())
        .startsWith("@@ -1,2 +1,")
        .contains("\n model = \"x\"\n", "\n+[mcp_servers.recollect]\n")
        .doesNotContain(key);
  }

  @Test
  void onWindowsEveryAgentGetsHooksThatItsShellCanRun() throws IOException {
    Wiring windows = new Wiring(environment, Path.of("C:\\Zoë's tools\\recollect.cmd"));
    Map<Path, String> empty = everything();
    Wiring.Request every = request(Wiring.Others.LEAVE, Agent.values());
    windows.install(every);
    String start =
        "$env:RECOLLECT_HOME='"
            + scratch.resolve("data")
            + "'; & 'C:\\Zoë''s tools\\recollect.cmd' hook ";
    JsonNode claude = at(".claude/settings.json", "hooks", "SessionStart", "0", "hooks", "0");
    assertThat(claude.path("command").asString()).isEqualTo(start + "session-start --agent claude");
    assertThat(claude.path("shell").asString()).isEqualTo("powershell");
    assertThat(
            at(".copilot/hooks/recollect.json", "hooks", "agentStop", "0", "powershell").asString())
        .isEqualTo(start + "stop --agent copilot");
    assertThat(
            at(".gemini/settings.json", "hooks", "AfterAgent", "0", "hooks", "0", "command")
                .asString())
        .isEqualTo("try { " + start + "stop --agent gemini } catch { '{}' }; exit 0");
    assertThat(at(".codex/hooks.json", "hooks", "Stop", "0", "hooks", "0", "command").asString())
        .isEqualTo("cmd /d /c call \"C:\\Zoë's tools\\recollect.cmd\" hook stop --agent codex");
    assertThat(at(".cursor/mcp.json", "mcpServers", "recollect", "args"))
        .extracting(JsonNode::asString)
        .containsExactly("/d", "/c", "call", "C:\\Zoë's tools\\recollect.cmd", "mcp");
    assertThat(windows.install(every).changes()).isEmpty();
    windows.uninstall();
    assertThat(everything()).isEqualTo(empty);
  }
}
