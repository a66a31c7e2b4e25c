package dev.recollect.frontend.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.concurrent.Threads;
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
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    description =
        "Serve a team's solved issues over HTTP, until stopped. Its data is in server/ under the home.",
    footer = "%nExample:%n  recollect serve --host 0.0.0.0 --first-token")
final class ServeCommand implements Action {
  private static final Duration GLANCE = Duration.ofMillis(100);
  private static final Duration SHUTDOWN_LIMIT = Duration.ofSeconds(25);

  @Option(
      names = "--host",
      paramLabel = "H",
      description = "The address to listen on; default 127.0.0.1.")
  @Nullable String host;

  @Option(
      names = "--port",
      paramLabel = "P",
      description = "The port; default 8107, and 0 takes any free one.")
  @Nullable Integer port;

  @Option(
      names = "--first-token",
      description = "If there has never been a token, make an admin's and print it.")
  boolean firstToken;

  @Option(
      names = "--unprotected",
      description = "Without tokens, let everyone who can reach it read and write everything.")
  boolean unprotected;

  @Override
  public void run(Console console) {
    ServerConfig config = ServerConfig.of(console.caller().settings(), host, port, unprotected);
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
              .tokens()
              .createFirst()
              .ifPresent(
                  issued -> {
                    console.printAsIs(
                        "The first admin token, shown only this once:\n"
                            + issued.token()
                            + "\n"
                            + TokenCommand.AFTER_THE_FIRST);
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
