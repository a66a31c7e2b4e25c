package dev.recollect.frontend.cli;

import static dev.recollect.frontend.cli.CliCommand.named;

import dev.recollect.host.daemon.DaemonControl;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code daemon} command. */
final class DaemonCommands {
  private DaemonCommands() {}

  record NoOptions() {}

  record State(boolean running, @Nullable Long pid) {}

  static CliCommand daemon(CliCommand command) {
    return command
        .help("Look at or stop the background process. It starts by itself when needed.", "status")
        .with(
            named("status", "Say whether the daemon runs. Starts nothing.", "--json")
                .does(NoOptions.class, (_, console) -> status(console)),
            named("stop", "Stop the daemon. Unfinished work goes on at its next start.")
                .does(NoOptions.class, (_, console) -> stop(console)));
  }

  private static void status(Console console) {
    Optional<DaemonControl> daemon = console.call.daemon();
    console.report(
        new State(daemon.isPresent(), daemon.map(DaemonControl::pid).orElse(null)),
        state ->
            state.running()
                ? "The daemon is running (pid " + state.pid() + ")."
                : "The daemon is not running.");
  }

  private static void stop(Console console) {
    Optional<DaemonControl> daemon = console.call.daemon();
    daemon.ifPresent(DaemonControl::stop);
    console.report(
        new State(false, daemon.map(DaemonControl::pid).orElse(null)),
        state ->
            state.pid() == null
                ? "The daemon is not running."
                : "Stopped the daemon (pid " + state.pid() + ").");
  }
}
