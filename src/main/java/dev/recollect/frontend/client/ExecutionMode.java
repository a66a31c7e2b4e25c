package dev.recollect.frontend.client;

import java.util.List;

/** Where a command may run, as far as its arguments tell. */
public enum ExecutionMode {
  /** Answered by the client itself. */
  VERSION,
  /** Asks about the daemon, so it neither starts nor retires one. */
  ANY_DAEMON,
  /** Needs no data: a running daemon is quicker, but none is started. */
  RUNNING_DAEMON,
  /** The team server, which runs in a process of its own until it is stopped. */
  SERVER,
  /** Starts the daemon if need be. */
  STARTED_DAEMON,
  /** Starts the daemon too, but has a deadline and never fails. */
  HOOK;

  public static ExecutionMode of(List<String> args) {
    if (args.isEmpty()) {
      return RUNNING_DAEMON;
    }
    int end = args.indexOf("--");
    List<String> options = end < 0 ? args : args.subList(0, end);
    boolean help = options.contains("--help") || options.contains("-h");
    return switch (args.getFirst()) {
      case "--version", "-V" -> VERSION;
      case "daemon" -> ANY_DAEMON;
      case "hook" -> help ? RUNNING_DAEMON : HOOK;
      case "serve" -> help ? RUNNING_DAEMON : SERVER;
      case "token", "cluster" -> RUNNING_DAEMON;
      case "team" ->
          help || options.contains("adopt") || options.contains("audit")
              ? RUNNING_DAEMON
              : STARTED_DAEMON;
      case "import", "export" ->
          help || options.contains("--server") ? RUNNING_DAEMON : STARTED_DAEMON;
      case "help", "completion" -> RUNNING_DAEMON;
      case "mcp" -> help || options.contains("--print-config") ? RUNNING_DAEMON : STARTED_DAEMON;
      default -> help ? RUNNING_DAEMON : STARTED_DAEMON;
    };
  }
}
