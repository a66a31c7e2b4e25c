package dev.recollect.frontend.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.concurrent.Threads;
import dev.recollect.base.config.Settings;
import dev.recollect.base.util.Help;
import dev.recollect.compat.fusional.tool.RegistryTools;
import dev.recollect.frontend.web.TeamPage;
import dev.recollect.host.server.ServerConfig;
import dev.recollect.host.server.ServerLog;
import dev.recollect.host.server.TeamServer;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

record ServeCommand(
    @Help("The address to listen on; default 127.0.0.1") @Nullable String host,
    @Help("The port; default 8107, and 0 takes any free one") @Nullable Integer port,
    @Help("If there has never been a token, make an admin's and print it") boolean firstToken,
    @Help("Without tokens, let everyone who can reach it read and write everything")
        boolean unprotected) {
  private static final Duration GLANCE = Duration.ofMillis(100);
  private static final Duration SHUTDOWN_LIMIT = Duration.ofSeconds(25);

  static CliCommand define(CliCommand command) {
    return command
        .help(
            "Serve a team's solved issues over HTTP, until stopped. Its data is in server/ under the home.",
            "--host 0.0.0.0 --first-token")
        .withoutJson()
        .does(ServeCommand.class, ServeCommand::run);
  }

  private void run(Console console) {
    Settings settings = Settings.of(console.call.environment());
    settings.file().warnings().forEach(console::notice);
    ServerConfig config = ServerConfig.of(settings, host, port, unprotected);
    // The process is the server's own, so the log goes straight to its standard error.
    ServerLog log = new ServerLog(line -> System.err.writeBytes((line + "\n").getBytes(UTF_8)));
    log.captureLogging();
    CountDownLatch signalled = new CountDownLatch(1);
    CountDownLatch stopped = new CountDownLatch(1);
    Threads.onShutdown(
        () -> {
          signalled.countDown();
          await(stopped, SHUTDOWN_LIMIT);
        });
    try {
      try (TeamServer server = TeamServer.open(config, log)) {
        if (firstToken) {
          server
              .createFirstToken()
              .ifPresent(
                  issued -> {
                    console.printAsIs(
                        "The first admin token, shown only this once:\n"
                            + issued.token()
                            + "\n"
                            + ServerCommands.AFTER_THE_FIRST);
                    console.flush();
                  });
        }
        server.listen(
            Stream.concat(Stream.of(RegistryTools.route(server)), TeamPage.routes(server).stream())
                .toList());
        boolean stop = false;
        while (!stop) {
          stop = await(signalled, GLANCE) || console.isCancelled();
        }
      }
      log.info("stopped", "every acknowledged write is on disk");
    } finally {
      stopped.countDown();
    }
  }

  private static boolean await(CountDownLatch latch, Duration limit) {
    try {
      return latch.await(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return true;
    }
  }
}
