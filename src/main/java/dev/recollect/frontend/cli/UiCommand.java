package dev.recollect.frontend.cli;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Help;
import dev.recollect.feature.maintenance.WarmUpOperation;
import dev.recollect.frontend.web.LocalPage;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

record UiCommand(
    @Help("The port; default 3499, or any free one if that is taken. 0 takes any free one")
        @Nullable Integer port,
    @Help("Print the address, and start no browser") boolean noOpen) {
  private static final int USUAL_PORT = 3499;
  private static final Duration GLANCE = Duration.ofMillis(250);

  static CliCommand define(CliCommand command) {
    return command
        .help(
            "Open the web page, and serve it on this machine until stopped.",
            "--port 3499 --no-open")
        .withoutJson()
        .does(UiCommand.class, UiCommand::run);
  }

  private void run(Console console) {
    console.run(new WarmUpOperation());
    try (LocalPage page = listen(console)) {
      console.printAsIs(page.address().toString());
      console.flush();
      if (!noOpen && !openBrowser(page.singleUseAddress(), console.call.environment())) {
        console.notice("no browser could be started, so open that address yourself");
      }
      console.notice("the page is served until you press Ctrl-C");
      while (!console.isCancelled()) {
        LockSupport.parkNanos(GLANCE.toNanos());
      }
    }
  }

  private LocalPage listen(Console console) {
    IntFunction<LocalPage> on =
        number ->
            new LocalPage(
                console.runner, console.call.environment(), console.call.launcher(), number);
    try {
      return on.apply(requireNonNullElse(port, USUAL_PORT));
    } catch (RecollectException taken) {
      if (port != null) {
        throw taken;
      }
      return on.apply(0);
    }
  }

  /** The browser gets the user's own variables, which name their display; the daemon's may not. */
  private static boolean openBrowser(URI address, Environment environment) {
    String opener =
        environment
            .variable("BROWSER")
            .orElse(System.getProperty("os.name").startsWith("Mac") ? "open" : "xdg-open");
    // A shell looks along the user's PATH, and reads options in BROWSER.
    ProcessBuilder builder =
        new ProcessBuilder(
                File.separatorChar == '/'
                    ? List.of(
                        "/bin/sh", "-c", opener + " \"$1\" </dev/null", "sh", address.toString())
                    : List.of("rundll32", "url.dll,FileProtocolHandler", address.toString()))
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    builder.environment().clear();
    builder.environment().putAll(environment.variables());
    try {
      Process browser = builder.start();
      return !browser.waitFor(Duration.ofSeconds(2)) || browser.exitValue() == 0;
    } catch (IOException _) {
      return false;
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
