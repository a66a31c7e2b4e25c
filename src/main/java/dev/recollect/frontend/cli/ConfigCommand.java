package dev.recollect.frontend.cli;

import dev.recollect.base.config.ConfigFile;
import dev.recollect.base.config.Options;
import dev.recollect.base.config.Settings;
import dev.recollect.feature.setup.ConfigOperations;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "config",
    description = "Show or change the settings.",
    footer = "%nExample:%n  recollect config set model none",
    subcommands = {
      ConfigCommand.Show.class,
      ConfigCommand.Get.class,
      ConfigCommand.Assign.class,
      ConfigCommand.Unset.class,
      ConfigCommand.Locate.class,
      PolicyCommands.InStore.class,
      PolicyCommands.Counts.class
    })
final class ConfigCommand extends Reporting {
  record Listing(String file, List<ConfigOperations.Value> settings) {}

  @Override
  public void run(Console console) {
    show(console, json);
  }

  private static void show(Console console, boolean json) {
    Settings settings = console.caller().settings();
    Listing listing =
        new Listing(
            settings.file().path().toString(),
            Options.ALL.stream()
                .map(setting -> ConfigOperations.valueOf(settings, setting))
                .toList());
    console.report(
        json, listing, _ -> Table.of(listing.settings().stream().map(ConfigCommand::row).toList()));
  }

  private static List<String> row(ConfigOperations.Value value) {
    return List.of(value.key() + " = " + value.text(), "# " + value.origin());
  }

  @Command(
      name = "show",
      description = "List every setting, and where its value comes from.",
      footer = "%nExample:%n  recollect config show")
  static final class Show extends Reporting {
    @Override
    public void run(Console console) {
      show(console, json);
    }
  }

  @Command(
      name = "get",
      description = "Print one setting's value.",
      footer = "%nExample:%n  recollect config get model")
  static final class Get extends Reporting {
    @Parameters(paramLabel = "KEY", description = "The setting.")
    String key = "";

    @Override
    public void run(Console console) {
      console.report(
          json,
          ConfigOperations.valueOf(console.caller().settings(), Options.named(key)),
          found ->
              found.value() instanceof List<?> values
                  ? values.stream().map(String::valueOf).collect(Collectors.joining("\n"))
                  : found.value().toString());
    }
  }

  @Command(
      name = "set",
      description = "Change a setting in config.toml.",
      footer = "%nExample:%n  recollect config set claude_logs /mnt/box/.claude")
  static final class Assign extends Reporting {
    @Parameters(index = "0", paramLabel = "KEY", description = "The setting.")
    String key = "";

    @Parameters(
        index = "1..*",
        arity = "1..*",
        paramLabel = "VALUE",
        description = "Its value; several for a list.")
    List<String> words = new ArrayList<>();

    @Override
    public void run(Console console) {
      console.report(
          json,
          console
              .services()
              .configure
              .run(console.caller(), new ConfigOperations.Change(key, words)),
          value -> Table.of(List.of(row(value))));
    }
  }

  @Command(
      name = "unset",
      description = "Return a setting to its default.",
      footer = "%nExample:%n  recollect config unset model")
  static final class Unset extends Reporting {
    @Parameters(paramLabel = "KEY", description = "The setting.")
    String key = "";

    @Override
    public void run(Console console) {
      console.report(
          json,
          console
              .services()
              .configure
              .run(console.caller(), new ConfigOperations.Change(key, List.of())),
          value -> Table.of(List.of(row(value))));
    }
  }

  @Command(
      name = "path",
      description = "Print where config.toml is.",
      footer = "%nExample:%n  $EDITOR \"$(recollect config path)\"")
  static final class Locate extends Reporting {
    record Where(String file) {}

    @Override
    public void run(Console console) {
      console.report(
          json,
          new Where(ConfigFile.pathIn(console.call.environment().dataHome()).toString()),
          Where::file);
    }
  }
}
