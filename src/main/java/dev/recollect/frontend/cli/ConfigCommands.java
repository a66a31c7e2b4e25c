package dev.recollect.frontend.cli;

import static dev.recollect.frontend.cli.CliCommand.named;

import dev.recollect.base.config.ConfigFile;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.admin.Policies;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.operation.Telemetry;
import dev.recollect.feature.setup.ConfigOperations;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The {@code config} command. */
final class ConfigCommands {
  private ConfigCommands() {}

  record Unset(@Positional("KEY") @Help("The setting") String key) {}

  record Policy(
      @Positional("DOMAIN")
          @Help(
              "proactivity, taskMode, findingSensitivity, retention, workflow, access, index or topic")
          @Nullable String domain,
      @Positional("KEY=VALUE")
          @Default("")
          @Help("A value is a word, a number or a list such as [one, two]")
          List<String> changes,
      @Nullable String project) {}

  static CliCommand config(CliCommand command) {
    return command
        .help("Show or change the settings.", "set model none")
        .runs(ConfigOperations.ListAll.class, listing -> table(listing.settings()))
        .with(
            named("show", "List every setting, and where its value comes from.")
                .runs(ConfigOperations.ListAll.class, listing -> table(listing.settings())),
            named("get", "Print one setting's value.", "model")
                .runs(
                    ConfigOperations.Get.class,
                    found ->
                        found.value() instanceof List<?> values
                            ? Table.lines(values, "", String::valueOf)
                            : found.value().toString()),
            named("set", "Change a setting in config.toml.", "claude_logs /mnt/box/.claude")
                .runs(ConfigOperations.Change.class, value -> table(List.of(value))),
            named("unset", "Return a setting to its default.", "model")
                .does(
                    Unset.class,
                    (unset, console) ->
                        console.report(
                            console.run(new ConfigOperations.Change(unset.key(), List.of())),
                            value -> table(List.of(value)))),
            named("path", "Print where config.toml is.", "$EDITOR \"$(recollect config path)\"")
                .does(DaemonCommands.NoOptions.class, (_, console) -> locate(console)),
            named(
                    "policy",
                    "Show or change the settings that are kept in the knowledge store.",
                    "retention ttlDays=180 decay.d90=0.7")
                .does(Policy.class, ConfigCommands::policy),
            named(
                    "telemetry",
                    "Count the commands and tools that you use, in a local file. Off by default.",
                    "on")
                .runs(Telemetry.Request.class, ConfigCommands::counts));
  }

  private static String table(List<ConfigOperations.Value> values) {
    return Table.of(
        values, "", value -> List.of(value.key() + " = " + value.text(), "# " + value.origin()));
  }

  private static void locate(Console console) {
    String file = ConfigFile.pathIn(console.call.environment().dataHome()).toString();
    console.report(Map.of("file", file), _ -> file);
  }

  private static void policy(Policy request, Console console) {
    if (request.domain() != null && !request.changes().isEmpty()) {
      ObjectNode settings = JsonAndYaml.JSON.createObjectNode();
      for (String change : request.changes()) {
        String[] pair = change.split("=", 2);
        if (pair.length < 2) {
          throw new UsageException(
              "a change is KEY=VALUE, not '%s'".formatted(Texts.cut(change, 60)));
        }
        int dot = pair[0].indexOf('.');
        (dot < 0 ? settings : settings.withObjectProperty(pair[0].substring(0, dot)))
            .set(
                pair[0].substring(dot + 1),
                pair[1].startsWith("*")
                    ? settings.stringNode(pair[1])
                    : JsonAndYaml.parse("the value of " + pair[0], pair[1]));
      }
      console.run(new Policies.Change(request.domain(), settings, request.project()));
    }
    console.report(
        console.run(new Policies.Get(request.domain(), request.project())),
        values ->
            values.properties().stream()
                .filter(group -> !group.getKey().equals("schema"))
                .flatMap(
                    group ->
                        group.getValue().properties().stream()
                            .map(
                                value ->
                                    group.getKey() + " " + value.getKey() + "=" + value.getValue()))
                .collect(Collectors.joining("\n")));
  }

  private static String counts(Telemetry.Report report) {
    return !report.enabled()
        ? "Telemetry is off."
        : ("Counting in "
                + report.file()
                + "; nothing is sent anywhere.\n"
                + Table.of(
                    report.uses(),
                    "",
                    use ->
                        List.of(
                            use.name(),
                            Texts.count(use.calls(), "call"),
                            use.failures() + " failed",
                            "last " + use.last())))
            .strip();
  }
}
