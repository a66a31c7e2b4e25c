package dev.recollect.host.daemon;

/** The daemon, as one call sees it. */
public final class DaemonControl {
  private volatile boolean stopAsked;

  DaemonControl() {}

  public long pid() {
    return ProcessHandle.current().pid();
  }

  /** Stops the daemon once this call is answered. Its client waits until the process has ended. */
  public void stop() {
    stopAsked = true;
  }

  boolean stopAsked() {
    return stopAsked;
  }
}
