package dev.recollect.frontend.cli;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.admin.Policies;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.operation.Telemetry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

/** The parts of {@code config} that are not kept in {@code config.toml}. */
final class PolicyCommands {
  private PolicyCommands() {}

  @Command(
      name = "policy",
      description = "Show or change the settings that are kept in the knowledge store.",
      footer = "%nExample:%n  recollect config policy retention ttlDays=180 decay.d90=0.7")
  static final class InStore extends Reporting {
    @Parameters(
        index = "0",
        arity = "0..1",
        paramLabel = "DOMAIN",
        description =
            "proactivity, taskMode, findingSensitivity, retention, workflow, access, index or topic.")
    @Nullable String domain;

    @Parameters(
        index = "1..*",
        paramLabel = "KEY=VALUE",
        description = "A value is a word, a number or a list such as [ana, bo].")
    Map<String, String> changes = new LinkedHashMap<>();

    @Mixin ProjectOption project = new ProjectOption();

    @Override
    public void run(Console console) {
      Policies policies = console.desk().policies();
      if (domain != null && !changes.isEmpty()) {
        ObjectNode settings = JsonAndYaml.JSON.createObjectNode();
        changes.forEach(
            (key, value) -> {
              int dot = key.indexOf('.');
              (dot < 0 ? settings : settings.withObjectProperty(key.substring(0, dot)))
                  .set(
                      key.substring(dot + 1),
                      value.startsWith("*")
                          ? settings.stringNode(value)
                          : JsonAndYaml.parse("the value of " + key, value));
            });
        policies.set(new Policies.Change(domain, settings, project.name));
      }
      console.report(
          json,
          policies.get(new Policies.Get(domain, project.name)),
          values ->
              values.properties().stream()
                  .filter(group -> !group.getKey().equals("schema"))
                  .flatMap(
                      group ->
                          group.getValue().properties().stream()
                              .map(
                                  value ->
                                      group.getKey()
                                          + " "
                                          + value.getKey()
                                          + "="
                                          + value.getValue()))
                  .collect(Collectors.joining("\n")));
    }
  }

  @Command(
      name = "telemetry",
      description = "Count the commands and tools that you use, in a local file. Off by default.",
      footer = "%nExample:%n  recollect config telemetry on")
  static final class Counts extends Reporting {
    enum Switch {
      ON,
      OFF,
      RESET
    }

    @Parameters(
        arity = "0..1",
        paramLabel = "on|off|reset",
        description = "Leave it out to see the counts.")
    @Nullable Switch change;

    @Override
    public void run(Console console) {
      Telemetry telemetry = Telemetry.of(console.call.environment());
      if (change == Switch.RESET && telemetry.report().enabled()) {
        telemetry.turn(false);
        telemetry.turn(true);
      } else if (change != null) {
        telemetry.turn(change == Switch.ON);
      }
      console.report(
          json,
          telemetry.report(),
          report ->
              !report.enabled()
                  ? "Telemetry is off."
                  : ("Counting in "
                          + report.file()
                          + "; nothing is sent anywhere.\n"
                          + Table.of(
                              report.uses().stream()
                                  .map(
                                      use ->
                                          List.of(
                                              use.name(),
                                              Texts.count(use.calls(), "call"),
                                              use.failures() + " failed",
                                              "last " + use.last()))
                                  .toList()))
                      .strip());
    }
  }
}
