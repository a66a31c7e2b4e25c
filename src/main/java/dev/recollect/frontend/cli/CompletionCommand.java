package dev.recollect.frontend.cli;

import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.operation.CommandLineField.Positional;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;

record CompletionCommand(@Positional("SHELL") @Help("bash, zsh or fish") String shell) {
  enum Shell {
    BASH,
    ZSH,
    FISH
  }

  static CliCommand define(CliCommand command) {
    return command
        .help("Print a shell's completion script.", "source <(recollect completion bash)")
        .withoutJson()
        .does(CompletionCommand.class, CompletionCommand::run);
  }

  private void run(Console console) {
    CommandLine root = CommandCatalog.parser("");
    console.printAsIs(
        switch (Choices.parse("shell", shell, Shell.class)) {
          // The one script serves both; under zsh it loads bashcompinit itself.
          case BASH, ZSH -> AutoComplete.bash("recollect", root);
          case FISH -> fish(root, List.of()).collect(Collectors.joining("\n"));
        });
  }

  private static Stream<String> fish(CommandLine command, List<String> path) {
    String here =
        path.isEmpty()
            ? "__fish_use_subcommand"
            : path.stream()
                .map(name -> "__fish_seen_subcommand_from " + name)
                .collect(Collectors.joining("; and "));
    String start = "complete -c recollect -n " + fishQuote(here);
    Stream<String> options =
        command.getCommandSpec().options().stream()
            .map(
                option ->
                    start
                        + (option.longestName().startsWith("--") ? " -l " : " -s ")
                        + option.longestName().replaceFirst("^-+", "")
                        + (option.arity().max() > 0 ? " -r" : "")
                        + " -d "
                        + fishQuote(String.join(" ", option.description())));
    Stream<String> below =
        command.getSubcommands().entrySet().stream()
            .flatMap(
                sub ->
                    Stream.concat(
                        Stream.of(
                            start
                                + " -f -a "
                                + sub.getKey()
                                + " -d "
                                + fishQuote(
                                    Texts.firstLine(
                                        String.join(
                                            "\n",
                                            sub.getValue()
                                                .getCommandSpec()
                                                .usageMessage()
                                                .description())))),
                        fish(
                            sub.getValue(),
                            Stream.concat(path.stream(), Stream.of(sub.getKey())).toList())));
    return Stream.concat(options, below);
  }

  private static String fishQuote(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }
}
