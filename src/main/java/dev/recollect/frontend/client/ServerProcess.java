package dev.recollect.frontend.client;

/** The process of {@code serve}. A signal to the client is passed on, and waited out. */
final class ServerProcess {
  private static volatile boolean signalled;

  private ServerProcess() {}

  static void stopWithClient(Process server) {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  signalled = true;
                  // Process.destroy would also close the streams that it is still answering on.
                  server.toHandle().destroy();
                  server.onExit().join();
                  Runtime.getRuntime().halt(0);
                }));
  }

  /** The exit code once the server's process is gone without having sent one. */
  static int ended() throws ClientFailure {
    if (!signalled) {
      throw new ClientFailure(
          "the server's process was ended from outside; acknowledged writes are safe, so start it again");
    }
    return 0;
  }
}
