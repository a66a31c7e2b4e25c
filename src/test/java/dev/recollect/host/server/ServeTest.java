package dev.recollect.host.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import dev.recollect.component.archive.SqliteArchive;
import dev.recollect.feature.issue.Tokens;
import dev.recollect.testing.McpHttp;
import dev.recollect.testing.Product;
import dev.recollect.testing.Served;
import dev.recollect.testing.TestServer;
import dev.recollect.testing.Writers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The server and its commands as real processes. */
final class ServeTest {
  @TempDir Path scratch;

  /**
   * No Docker engine is needed: this lays out the image's files, and runs its entry point with its
   * variables.
   */
  @Test
  void imageStartsWithAFirstTokenAndStopsCleanly() throws IOException {
    List<String> dockerfile = Files.readAllLines(Path.of("Dockerfile"));
    Function<String, Stream<String>> lines =
        word ->
            dockerfile.stream()
                .filter(line -> line.startsWith(word + " "))
                .map(line -> line.replaceAll("(?<=[\" =])/(app|data)", scratch + "/$1"));
    Function<String, String[]> command =
        word ->
            Json.MAPPER.readValue(
                lines.apply(word).findFirst().orElseThrow().replaceFirst("^[^\\[]*", ""),
                String[].class);
    for (String copy : lines.apply("COPY --from=build").toList()) {
      Path target = Path.of(copy.substring(copy.lastIndexOf(' ') + 1));
      Path source = scratch.resolve("app").relativize(target).toAbsolutePath();
      Files.createDirectories(target.getParent());
      if (Files.isDirectory(source)) {
        Files.createSymbolicLink(target, source);
      } else {
        Files.copy(source, target, StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
    try (Product image = new Product(scratch, Path.of(command.apply("ENTRYPOINT")[0]))) {
      lines
          .apply("ENV")
          .map(line -> line.substring(4).split("=", 2))
          .forEach(pair -> image.set(pair[0], pair[1]));
      image.set(
          "SOLVED_ISSUES_PATH",
          Files.writeString(scratch.resolve("issues.md"), "## SI-001: Quokka\n**Fix:** f\n")
              .toString());
      Served served = Served.start(image, command.apply("CMD")).ready();
      IntSupplier healthCheck =
          () -> image.execute(scratch, "", command.apply("HEALTHCHECK")).code();
      McpHttp admin =
          new McpHttp(
              served.port(),
              served
                  .printed()
                  .lines()
                  .filter(line -> line.startsWith(Tokens.PREFIX))
                  .findFirst()
                  .orElseThrow());
      assertThat(admin.recall("quokka")).containsExactly("SI-001");
      assertThat(served.printed()).contains("on 0.0.0.0", "recollect team adopt");
      assertThat(healthCheck.getAsInt()).isZero();
      assertThat(image.call("serve", "--port", "0").err()).contains("a server is running");

      Writers writers = new Writers(4, List.of(admin));
      writers.awaitMore(10);
      assertThat(served.stop()).isZero();
      writers.stop();
      assertThat(served.printed().lines().toList().getLast()).contains("\"event\":\"stopped\"");
      assertThat(served.printed()).doesNotContain("\"status\":500");
      assertThat(healthCheck.getAsInt()).isNotZero();
    }
  }

  @Test
  void everyAcknowledgedWriteSurvivesKillNineOnce() {
    try (Product product = new Product(scratch).set("RECOLLECT_SERVER_REQUESTS_PER_MINUTE", "0")) {
      Served first = Served.start(product).ready();
      Writers writers = new Writers(8, List.of(new McpHttp(first.port(), null)));
      writers.awaitMore(40);
      first.kill();
      try (TestServer second =
          new TestServer(scratch, Map.of("RECOLLECT_SERVER_REQUESTS_PER_MINUTE", "0"))) {
        writers.stop();
        McpHttp caller = second.stranger();
        second.withArchive(
            archive -> {
              writers.check(archive, caller);
              return 0;
            });
      }
    }
  }

  @Test
  void commandsWorkBesideARunningServerAndLoadNoClusterCode() throws IOException {
    try (Product product = new Product(scratch);
        TestServer server = new TestServer(scratch)) {
      Product.Outcome created = product.call("token", "create", "Ann", "--team", "Red");
      assertThat(created.err()).contains("team adopt");
      McpHttp ann = new McpHttp(server.port(), created.out().strip());
      Files.writeString(product.home().resolve("issues.md"), "## SI-001: Quokka\n**Fix:** f\n");
      product.run(
          "import",
          "solved-issues",
          "issues.md",
          "--owner",
          "bob",
          "--team",
          "red",
          "--tier",
          "project");
      assertThat(ann.call("get", "si_id", "SI-001").path("author").asString()).isEqualTo("bob");

      assertThat(product.callIn(product.home(), created.out(), "team", "join", ann.url()).out())
          .contains("as ann of red: 1 solved issue copied");
      assertThat(product.run("search", "quokka")).contains("SI-001");
      assertThat(product.run("export", "--server")).contains("## SI-001: Quokka");
      assertThat(product.run("team", "audit")).contains("import", "create token");
      product.run("token", "revoke", "ann");
      assertThat(ann.answers("/metrics")).isFalse();

      String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
      String loaded =
          product
              .execute(
                  scratch,
                  "",
                  jcmd,
                  String.valueOf(product.daemon().orElseThrow().pid()),
                  "VM.class_hierarchy")
              .out();
      assertThat(loaded.lines().map(line -> line.replaceAll("^[-| ]*|/.*", "")))
          .contains(SqliteArchive.class.getName())
          .filteredOn(name -> name.matches(".*(Postgres|OpenSearch|org\\.opensearch|hikari).*"))
          .isEmpty();
    }
  }
}
