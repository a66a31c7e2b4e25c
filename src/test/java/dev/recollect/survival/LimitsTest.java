package dev.recollect.survival;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.McpSession;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sizes in docs/reference/limits.md, against the real daemon and its memory cap. */
final class LimitsTest {
  private static Product user;

  @BeforeAll
  static void start(@TempDir Path scratch) {
    user = new Product(scratch).patientFor(Duration.ofMinutes(20));
  }

  @AfterAll
  static void stop() {
    user.close();
  }

  private static TestConversation talk(String session) {
    return new TestConversation(user.home(), session, user.home());
  }

  private static void assertFound(String... prompts) {
    user.run("index", "--source", "agent");
    for (String prompt : prompts) {
      assertThat(user.run("search", prompt)).contains(prompt);
    }
  }

  @Test
  void linesOf50MegabytesAreRead() {
    String huge = "a line of build output, with \"quotes\" and é\n".repeat(1_100_000);
    talk("wide")
        .asks("pasted wombat " + huge)
        .save()
        .runs("make", huge)
        .save()
        .answers("The wide ocelot.")
        .save();
    assertFound("pasted wombat", "wide ocelot");
  }

  @Test
  void largeLogIsRead() throws IOException {
    TestConversation talk = talk("long").asks("the first pangolin");
    String output = "compiling one more module of the shop\n".repeat(1_000);
    for (int turn = 0; Files.size(talk.save().file()) < StressRun.LOG_BYTES; turn++) {
      talk.asks("build step " + turn)
          .runs("make", output)
          .runs("make test", output)
          .answers("Built.");
    }
    talk.asks("the last capybara").answers("Done.").save();
    assertFound("first pangolin", "last capybara");
    Files.delete(talk.file());
  }

  @Test
  void logIsFollowedPastTwoGigabytes() throws IOException {
    TestConversation talk = talk("sparse").asks("before the hole").answers("Done.").save();
    try (var file = new RandomAccessFile(talk.file().toFile(), "rw")) {
      file.setLength((1L << 31) + 9);
    }
    talk.line("").asks("the distant axolotl").answers("Done.").save();
    assertFound("distant axolotl");
    talk.asks("the further tapir").answers("Done.").save();
    assertFound("further tapir");
    assertThat(user.run("stats")).contains("line over 64 MB");
    Files.delete(talk.file());
  }

  @Test
  void deepNestingAndLongQueriesAreRefusedOneByOne() {
    String deep = "[".repeat(100_000) + "]".repeat(100_000);
    assertThat(
            user.callIn(
                    user.home(),
                    "{\"query\":"
                        + deep
                        + "}\n{\"query\":\""
                        + "x ".repeat(600_000)
                        + "\"}\n{\"query\":\"x\"}",
                    "search",
                    "--batch")
                .out()
                .lines())
        .satisfiesExactly(
            reply -> assertThat(reply).startsWith("{\"error\"").hasSizeLessThan(400),
            reply -> assertThat(reply).contains("the limit is 1,000,000"),
            reply -> assertThat(reply).startsWith("{\"hits\""));
    assertThat(user.callIn(user.home(), deep, "hook", "prompt").code()).isZero();
    user.run("finding", "search", "(".repeat(1900) + "x" + ")".repeat(1900));
    StressRun.assertExplained(user.call("finding", "search", "x".repeat(5000)), "longer than 4000");
    try (McpSession agent = user.mcp(user.home())) {
      agent.sendLine(deep);
      assertThat(agent.next().at("/error/code").asInt()).isEqualTo(-32700);
      assertThat(agent.text("recall", Map.of("query", "word ".repeat(100_000)))).isNotEmpty();
    }
  }

  @Test
  void endlessBatchLineIsRefused() throws IOException {
    Process batch = user.start(user.home(), "search", "--batch");
    try (OutputStream in = batch.getOutputStream()) {
      byte[] megabyte = "x".repeat(1 << 20).getBytes(UTF_8);
      for (int i = 0; i < 200; i++) {
        in.write(megabyte);
      }
      in.write("\n{\"query\":\"x\"}\n".getBytes(UTF_8));
    }
    assertThat(batch.inputReader(UTF_8).lines())
        .satisfiesExactly(
            reply -> assertThat(reply).contains("error", "limit"),
            reply -> assertThat(reply).startsWith("{\"hits\""));
  }

  @Test
  void oversizedKnowledgeFileCostsOnlyItself() throws IOException {
    Path file =
        Files.createDirectories(user.dataHome().resolve("knowledge/bulky")).resolve("FINDINGS.md");
    Files.writeString(file, "- one more finding\n".repeat(2_000_000));
    assertThat(user.call("search", "finding").err()).contains(file.toString(), "split it");
    StressRun.assertExplained(
        user.call("finding", "add", "-p", "bulky", "Otters hold hands"), "split it");
    Files.delete(file);
  }
}
