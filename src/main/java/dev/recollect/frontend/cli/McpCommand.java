package dev.recollect.frontend.cli;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.recollect.base.concurrent.Background;
import dev.recollect.base.concurrent.BackgroundJob;
import dev.recollect.base.config.Environment;
import dev.recollect.base.config.Settings;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import dev.recollect.compat.fusional.tool.RegistryTools;
import dev.recollect.compat.phren.tool.FullTools;
import dev.recollect.feature.maintenance.WarmUpOperation;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.operation.Notices;
import dev.recollect.feature.operation.OperationRunner;
import dev.recollect.frontend.mcp.StdioSession;
import dev.recollect.frontend.mcp.ToolEffect;
import dev.recollect.frontend.mcp.tool.CoreTools;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

record McpCommand(
    @Default("core") @Help("core (the default); full, which adds phren's tools; or registry")
        String tools,
    @Help("Offer no tool that writes") boolean readOnly,
    @Help("Print how to register this server, and exit") boolean printConfig,
    @Help("With --print-config: claude, codex or gemini; default all") @Nullable String client) {

  enum ToolSet {
    CORE,
    FULL,
    REGISTRY
  }

  enum Client {
    CLAUDE,
    CODEX,
    GEMINI
  }

  record Server(String command, List<String> args) {}

  record Servers(@JsonProperty("mcpServers") Map<String, Server> servers) {}

  static CliCommand define(CliCommand command) {
    return command
        .help(
            "Serve the Model Context Protocol on standard input and output.",
            "--print-config --client codex")
        .withoutJson()
        .does(McpCommand.class, McpCommand::run);
  }

  private void run(Console console) {
    ToolSet set = Choices.parse("tool set", tools, ToolSet.class);
    if (printConfig) {
      printConfig(console, set);
      return;
    }
    if (client != null) {
      throw new UsageException("--client goes with --print-config");
    }

    Background.PROCESS.start(
        BackgroundJob.WARM_UP, () -> warmUp(console.runner, console.call.environment()));
    StdioSession.serve(
        console.call,
        console.runner,
        set == ToolSet.REGISTRY ? RegistryTools.INSTRUCTIONS : CoreTools.INSTRUCTIONS,
        (switch (set) {
              case CORE -> CoreTools.all();
              case FULL -> FullTools.all();
              case REGISTRY -> RegistryTools.all();
            })
            .stream().filter(tool -> !readOnly || tool.effect() == ToolEffect.READ).toList());
  }

  /**
   * The handshake waits for none of this. Whatever fails here fails again, visibly, in the first
   * call.
   */
  private static void warmUp(OperationRunner runner, Environment environment) {
    Environment atProject =
        environment.path("CLAUDE_PROJECT_DIR").map(environment::in).orElse(environment);
    runner.run(
        new Caller(Settings.of(atProject), Caller.Patience.AGENT, new Notices(), ""),
        new WarmUpOperation());
  }

  private void printConfig(Console console, ToolSet set) {
    List<String> args = new ArrayList<>(List.of("mcp"));
    if (set != ToolSet.CORE) {
      args.addAll(List.of("--tools", Choices.label(set)));
    }
    if (readOnly) {
      args.add("--read-only");
    }
    Server server = new Server(console.call.launcher().toString(), args);
    List<Client> clients =
        client == null
            ? List.of(Client.values())
            : List.of(Choices.parse("client", client, Client.class));
    console.printAsIs(
        clients.stream()
            .map(one -> snippet(one, server, client == null))
            .collect(Collectors.joining("\n\n")));
  }

  private static String snippet(Client client, Server server, boolean labelled) {
    String label =
        switch (client) {
          case CLAUDE -> "# Claude Code: run\n";
          case CODEX -> "# Codex: add to ~/.codex/config.toml\n";
          case GEMINI -> "# Gemini CLI: merge into ~/.gemini/settings.json\n";
        };
    return (labelled ? label : "")
        + switch (client) {
          case CLAUDE ->
              "claude mcp add --scope user recollect -- "
                  + Texts.shellWord(server.command())
                  + " "
                  + String.join(" ", server.args());
          // The first start from a checkout builds the program, which takes longer than Codex waits
          // by default.
          case CODEX ->
              "[mcp_servers.recollect]\ncommand = %s\nargs = %s\nstartup_timeout_sec = 60"
                  .formatted(
                      Json.MAPPER.writeValueAsString(server.command()),
                      Json.MAPPER.writeValueAsString(server.args()));
          case GEMINI ->
              Json.MAPPER
                  .writerWithDefaultPrettyPrinter()
                  .writeValueAsString(new Servers(Map.of("recollect", server)));
        };
  }
}
