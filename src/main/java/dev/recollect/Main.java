package dev.recollect;

import dev.recollect.frontend.cli.Cli;
import dev.recollect.host.daemon.Host;
import dev.recollect.host.daemon.LazyServices;

/** Joins the command line to its host: the daemon, or a process that runs one command. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    Host.main(args, (home, access) -> new Cli(new LazyServices(home, access)));
  }
}
