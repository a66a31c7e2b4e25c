package dev.recollect.frontend.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.McpSession;
import dev.recollect.testing.Product;
import dev.recollect.testing.Product.Outcome;
import dev.recollect.testing.ToyCheckout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class BuildsTest {
  private ToyCheckout checkout;
  private Product product;

  @BeforeEach
  void checkOut(@TempDir Path scratch) throws IOException {
    checkout = new ToyCheckout(scratch);
    product = checkout.product(scratch);
  }

  @AfterEach
  void endProcesses() {
    product.close();
  }

  @Test
  void racingLaunchersBuildOnceAndUnchangedSourcesNeverAgain() throws IOException {
    List<Process> racers =
        Stream.generate(() -> product.start(product.home(), "--version")).limit(3).toList();
    for (Process racer : racers) {
      assertThat(Product.exitCode(racer)).isZero();
      assertThat(racer.inputReader().lines()).singleElement().asString().startsWith("recollect ");
    }
    checkout.edit("first");
    assertThat(product.call("--version").err()).isEmpty();
    assertThat(checkout.mavenRuns()).isEqualTo(1);
  }

  @Test
  void newBuildRetiresTheDaemonAndAnOldSessionCarriesOn() throws IOException {
    try (McpSession session = product.mcp(product.home())) {
      ProcessHandle old = product.daemon().orElseThrow();
      checkout.edit("second");
      String successor = product.run("pid");
      assertThat(successor).isNotEqualTo(Long.toString(old.pid()));
      Product.eventually("the old daemon ends", () -> Product.hasEnded(old));
      assertThat(session.text("recall", Map.of("text", "still here"))).isEqualTo("still here");
      assertThat(product.run("pid")).isEqualTo(successor);
    }
  }

  @Test
  void failedBuildIsReportedWhileAgentsKeepTheLastGoodOne() throws IOException {
    product.run("--version");
    checkout.edit("broken");
    try (McpSession session = product.mcp(product.home())) {
      assertThat(checkout.mavenRuns()).isEqualTo(1);
      Outcome outcome = product.call("pid");
      assertThat(outcome.code()).isEqualTo(1);
      assertThat(outcome.out()).isEmpty();
      assertThat(outcome.err()).contains("Source.java is broken", "build.log");
      assertThat(session.text("recall", Map.of("text", "fine"))).isEqualTo("fine");
    }
    checkout.edit("first");
  }

  @Test
  void hookWithNoBuildIsSilent() throws IOException {
    assertThat(product.call("hook", "prompt")).isEqualTo(new Outcome(0, "", ""));
    assertThat(checkout.mavenRuns()).isZero();
  }

  @Test
  void oldBuildsArePrunedUnlessInUse() throws IOException {
    product.run("pid");
    Path inUse = checkout.builds().resolve("current").toRealPath();
    Path unused = Files.createDirectory(checkout.builds().resolve("20000101-000000-1"));
    for (String source : List.of("second", "third")) {
      checkout.edit(source);
      product.run("--version");
    }
    assertThat(checkout.mavenRuns()).isEqualTo(3);
    assertThat(inUse).exists();
    assertThat(unused).doesNotExist();
  }

  @Test
  void lockOfADeadBuildIsTakenOver() throws IOException {
    String deadPid = product.execute(product.home(), "", "sh", "-c", "printf $$").out();
    Files.createSymbolicLink(
        Files.createDirectories(checkout.builds()).resolve("lock"), Path.of(deadPid));
    assertThat(product.run("--version")).startsWith("recollect ");
  }
}
