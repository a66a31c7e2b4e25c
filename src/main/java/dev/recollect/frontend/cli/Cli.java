package dev.recollect.frontend.cli;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Spelling;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.operation.Notices;
import dev.recollect.feature.operation.OperationRunner;
import dev.recollect.feature.operation.Telemetry;
import dev.recollect.frontend.client.ExecutionMode;
import dev.recollect.frontend.hook.HookHandler;
import dev.recollect.host.daemon.Application;
import dev.recollect.host.daemon.ClientCall;
import dev.recollect.host.daemon.DaemonControl;
import dev.recollect.host.daemon.LazyServices;
import dev.recollect.host.daemon.Logs;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Runs one command line, and turns whatever goes wrong into a line or two and an exit code. */
public final class Cli implements Application {
  private static final Logger LOG = Logger.getLogger(Cli.class.getName());
  private static final int FAILURE = 1;
  private static final int WRONG_USAGE = 2;

  private final LazyServices services;

  public Cli(LazyServices services) {
    this.services = services;
  }

  @Override
  public int run(ClientCall call) {
    Console console = new Console(call, new OperationRunner(services));
    try {
      return run(call, console);
    } catch (CommandLine.ParameterException e) {
      console.error(usageMessage(e));
      return WRONG_USAGE;
    } catch (RecollectException e) {
      console.error(requireNonNullElse(e.getMessage(), e.toString()));
      return e instanceof UsageException ? WRONG_USAGE : FAILURE;
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError | LinkageError e) {
      LOG.log(Level.SEVERE, "A command failed", e);
      console.error(Logs.unexpected(e, call.environment()));
      return FAILURE;
    } finally {
      // A restore closes the services for good.
      if (services.isClosed()) {
        call.daemon().ifPresent(DaemonControl::stop);
      }
    }
  }

  @Override
  public boolean busy() {
    return services.isBusy();
  }

  @Override
  public void clientsConnected(int count) {
    services.clientsConnected(count);
  }

  @Override
  public void close() {
    services.close();
  }

  private static int run(ClientCall call, Console console) {
    List<String> args = new ArrayList<>(call.args());
    if (ExecutionMode.of(args) == ExecutionMode.HOOK) {
      console.printAsIs(
          HookHandler.answer(
              args.subList(1, args.size()),
              call.in(),
              call.environment(),
              new Notices(call::isCancelled),
              console.runner));
      return 0;
    }
    if (args.indexOf("help") == 0) {
      args.removeFirst();
      args.add("--help");
    }
    CommandLine root = CommandCatalog.parser(args.isEmpty() ? "" : args.getFirst());
    root.setOut(call.out())
        .setErr(call.err())
        .setColorScheme(
            CommandLine.Help.defaultColorScheme(
                console.isColourful() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF));
    CommandLine.ParseResult parsed = root.parseArgs(args.toArray(String[]::new));
    Integer helped = CommandLine.executeHelpRequest(parsed);
    if (helped != null) {
      return helped;
    }
    CommandLine chosen = parsed.asCommandLineList().getLast();
    handDown(parsed);
    if (chosen.getCommand() instanceof CliCommand.Action action && action.work != null) {
      CommandLine.Model.OptionSpec json = chosen.getCommandSpec().findOption("--json");
      console.json(json != null && Boolean.TRUE.equals(json.getValue()));
      InitCommand.afterUpgrade(args.getFirst(), console);
      boolean succeeded = false;
      try {
        action.work.accept(console);
        succeeded = true;
      } finally {
        Telemetry.of(call.environment()).count(chosen.getCommandSpec().qualifiedName(), succeeded);
      }
      console.clearProgress();
      return 0;
    }
    if (chosen.getParent() == null) {
      root.usage(call.out());
      return 0;
    }
    throw new CommandLine.ParameterException(
        chosen, "say which: " + String.join(", ", chosen.getSubcommands().keySet()));
  }

  /**
   * In {@code task -p shop add TEXT}, the option is parsed as one of {@code task}, but meant for
   * {@code add}.
   */
  private static void handDown(CommandLine.ParseResult parent) {
    for (CommandLine.ParseResult child : parent.subcommands()) {
      for (CommandLine.Model.ArgSpec given : parent.matchedArgs()) {
        CommandLine.Model.OptionSpec own =
            given instanceof CommandLine.Model.OptionSpec option
                ? child.commandSpec().findOption(option.longestName())
                : null;
        if (own == null) {
          throw new CommandLine.ParameterException(
              child.commandSpec().commandLine(),
              "%s does not go with %s"
                  .formatted(
                      given instanceof CommandLine.Model.OptionSpec option
                          ? option.longestName()
                          : given.paramLabel(),
                      child.commandSpec().name()));
        }
        if (!child.hasMatchedOption(own)) {
          own.setValue(given.getValue());
        }
      }
      handDown(child);
    }
  }

  private static String usageMessage(CommandLine.ParameterException e) {
    CommandSpec command = e.getCommandLine().getCommandSpec();
    String message =
        Texts.cut(requireNonNullElse(e.getMessage(), "").replaceFirst("^Error: ", ""), 300);
    if (e instanceof CommandLine.UnmatchedArgumentException unmatched) {
      String first = unmatched.getUnmatched().getFirst();
      message =
          unmatched.isUnknownOption()
              ? "there is no option '%s'".formatted(first)
              : command.subcommands().isEmpty()
                  ? "unexpected argument '%s'".formatted(first)
                  : "there is no command '%s'".formatted(first);
      message +=
          Spelling.nearest(
                  first,
                  unmatched.isUnknownOption()
                      ? command.optionsMap().keySet()
                      : command.subcommands().keySet())
              .or(() -> unmatched.getSuggestions().stream().findFirst())
              .map(suggestion -> "; did you mean " + suggestion + "?")
              .orElse("");
    }
    return message + "\nSee `" + command.qualifiedName() + " --help`.";
  }
}
