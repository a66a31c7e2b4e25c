package dev.recollect.frontend.cli;

import dev.recollect.host.daemon.DaemonControl;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
    name = "daemon",
    description = "Look at or stop the background process. It starts by itself when needed.",
    footer = "%nExample:%n  recollect daemon status",
    subcommands = {DaemonCommand.Status.class, DaemonCommand.Stop.class})
final class DaemonCommand {
  record State(boolean running, @Nullable Long pid) {}

  private DaemonCommand() {}

  @Command(
      name = "status",
      description = "Say whether the daemon runs. Starts nothing.",
      footer = "%nExample:%n  recollect daemon status --json")
  static final class Status extends Reporting {
    @Override
    public void run(Console console) {
      Optional<DaemonControl> daemon = console.call.daemon();
      console.report(
          json,
          new State(daemon.isPresent(), daemon.map(DaemonControl::pid).orElse(null)),
          state ->
              state.running()
                  ? "The daemon is running (pid " + state.pid() + ")."
                  : "The daemon is not running.");
    }
  }

  @Command(
      name = "stop",
      description = "Stop the daemon. Unfinished work goes on at its next start.",
      footer = "%nExample:%n  recollect daemon stop")
  static final class Stop extends Reporting {
    @Override
    public void run(Console console) {
      Optional<DaemonControl> daemon = console.call.daemon();
      daemon.ifPresent(DaemonControl::stop);
      console.report(
          json,
          new State(false, daemon.map(DaemonControl::pid).orElse(null)),
          state ->
              state.pid() == null
                  ? "The daemon is not running."
                  : "Stopped the daemon (pid " + state.pid() + ").");
    }
  }
}
