package dev.recollect.base.wire;

/** How the client starts the full program, and what an early exit of it means. */
public final class Startup {
  /** The first argument for a daemon. The home and the build's stamp follow. */
  public static final String DAEMON = "daemon";

  /** The only argument for a process that serves one request on its standard streams. */
  public static final String ONE_COMMAND = "one-command";

  /** Another daemon already serves the home. */
  public static final int ALREADY_SERVED = 70;

  /** No daemon can serve the home now: a command holds its lock, or the socket is forbidden. */
  public static final int CANNOT_SERVE = 71;

  private Startup() {}
}
