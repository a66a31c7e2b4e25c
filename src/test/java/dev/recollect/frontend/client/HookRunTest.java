package dev.recollect.frontend.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.recollect.base.util.Json;
import dev.recollect.base.wire.HomeFiles;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A hook's promise, kept by the real launcher whatever state the daemon is in. */
final class HookRunTest {
  private static final Product.Outcome SILENCE = new Product.Outcome(0, "{}\n", "");

  @Test
  void aHungDaemonCostsTheAgentOnlyTheDeadline(@TempDir Path scratch) throws IOException {
    try (Product product = new Product(scratch)) {
      product.run("--version");
      HomeFiles home = new HomeFiles(product.dataHome());
      home.create();
      try (var hung = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
        hung.bind(UnixDomainSocketAddress.of(home.socket()));
        assertThat(hook(product, "{}", "prompt")).isEqualTo(SILENCE);
        assertThat(hook(product, "{\"cursor_version\": \"3\"}", "prompt").out())
            .isEqualTo("{\"continue\":true}\n");
      }
      assertThat(home.hookErrors()).content().hasLineCount(2).contains("prompt: the daemon");
    }
  }

  @Test
  void aHomeThatCannotBeMadeIsSilence(@TempDir Path scratch) throws IOException {
    try (Product product = new Product(scratch)) {
      product.set(
          "RECOLLECT_HOME", Files.createFile(scratch.resolve("file")).resolve("home").toString());
      assertThat(hook(product, "{}", "prompt")).isEqualTo(SILENCE);
    }
  }

  @Test
  void aColdDaemonIsStartedAndThenAnswers(@TempDir Path scratch) {
    try (Product product = new Product(scratch)) {
      String problem =
          "The quokka exporter drops invoices whose memo holds a newline, so reconciliation fails";
      new TestConversation(product.home(), "old", product.home())
          .asks(problem)
          .answers("Quote the memo.")
          .save();
      assertThat(product.run("hook", "--help")).contains("session-start");
      assertThat(hook(product, "{}", "prompt")).isEqualTo(SILENCE);
      Product.eventually("the daemon outlives the hook", () -> product.daemon().isPresent());
      product.run("index");
      product.set("RECOLLECT_HOOK_TIMEOUT_MS", "60000");
      String large =
          Json.MAPPER.writeValueAsString(
              Map.of("session_id", "new", "padding", "é".repeat(200_000), "prompt", problem));
      assertThat(hook(product, large, "prompt").out()).contains("Quote the memo.");
      assertThat(hook(product, "{}", "--no-such-option")).isEqualTo(SILENCE);
      assertThat(product.run("injected")).contains("new  prompt", "quokka");

      // With this variable the launcher passes Perl over, as it does on a system without it.
      product.set("PERL5OPT", "-w");
      assertThat(hook(product, large.replace("\"new\"", "\"newer\""), "prompt").out())
          .contains("Quote the memo.");
    }
  }

  @Test
  void aRunningDaemonIsReachedWithoutJava(@TempDir Path scratch) throws IOException {
    assumeTrue(Files.isExecutable(Path.of("/usr/bin/perl")), "this system has no Perl");
    try (Product product = new Product(scratch).set("RECOLLECT_HOOK_TIMEOUT_MS", "60000")) {
      product.run("index");
      String script = Path.of("scripts/hook-client.pl").toAbsolutePath().toString();

      Product.Outcome outcome =
          product.execute(
              product.home(),
              "{}",
              "/usr/bin/perl",
              script,
              "recollect",
              "",
              "no-java",
              "hook",
              "prompt");

      assertThat(outcome).isEqualTo(SILENCE);
    }
  }

  private static Product.Outcome hook(Product product, String input, String event) {
    return product.callIn(product.home(), input, "hook", event);
  }
}
