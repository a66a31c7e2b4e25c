package dev.recollect.frontend.cli;

import dev.recollect.feature.operation.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Describes one command: its help, the record that its options come from, and its subcommands. */
final class CliCommand {
  private final String name;
  private final List<String> aliases;
  private final List<CliCommand> subcommands = new ArrayList<>();
  private String description = "";
  private List<String> examples = List.of();
  private boolean printsJson = true;
  private @Nullable Function<CommandSpec, Consumer<Console>> binder;

  CliCommand(String name, String... aliases) {
    this.name = name;
    this.aliases = List.of(aliases);
  }

  static CliCommand named(String name, String description, String... examples) {
    return new CliCommand(name).help(description, examples);
  }

  /** An example is what follows the command's name. The description's first line is its summary. */
  CliCommand help(String description, String... examples) {
    this.description = description;
    this.examples = examples.length == 0 ? List.of("") : List.of(examples);
    return this;
  }

  CliCommand with(CliCommand... more) {
    subcommands.addAll(List.of(more));
    return this;
  }

  CliCommand withoutJson() {
    printsJson = false;
    return this;
  }

  /** Runs the operation, and prints its result as JSON or as this text. */
  <Q extends Record & Operation<R>, R> CliCommand runs(
      Class<Q> operation, Function<R, String> text) {
    return does(operation, (request, console) -> console.report(console.run(request), text));
  }

  /** Like {@link #runs}, for an operation that returns a list; see {@link Console#list}. */
  <Q extends Record & Operation<List<E>>, E> CliCommand lists(
      Class<Q> operation, String key, String none, Function<E, String> line) {
    return does(
        operation, (request, console) -> console.list(key, console.run(request), none, line));
  }

  /** For a command that is more than one operation and its text. */
  <Q extends Record> CliCommand does(Class<Q> options, BiConsumer<Q, Console> action) {
    binder =
        spec -> {
          RecordOptions<Q> fields = new RecordOptions<>(options, spec);
          return console -> action.accept(fields.read(console), console);
        };
    return this;
  }

  /** A parser for one use. Its user object is its {@link Action}. */
  CommandLine build(String parent) {
    String path = parent + " " + name;
    Action action = new Action();
    CommandSpec spec =
        CommandSpec.wrapWithoutInspection(action)
            .name(name)
            .aliases(aliases.toArray(String[]::new));
    spec.usageMessage()
        .description(description.lines().toArray(String[]::new))
        .footer(
            "%nExample:"
                + examples.stream()
                    .map(
                        example ->
                            "%n  "
                                + (example.contains("recollect ") ? example : path + " " + example)
                                    .strip())
                    .collect(Collectors.joining()));
    CommandLine parser = new CommandLine(spec);
    subcommands.forEach(subcommand -> parser.addSubcommand(subcommand.build(path)));
    if (binder != null) {
      action.work = binder.apply(spec);
      if (printsJson) {
        spec.addOption(
            OptionSpec.builder("--json")
                .type(boolean.class)
                .description("Print the result as JSON.")
                .build());
      }
    }
    return parser;
  }

  /** What a parsed command does; nothing, if it only groups others. */
  static final class Action {
    @Nullable Consumer<Console> work;
  }
}
