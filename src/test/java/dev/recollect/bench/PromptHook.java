package dev.recollect.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestRepo;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * The prompt hook from spawn to exit on a large history, while its vectors are still being made.
 */
final class PromptHook {
  private static final int RUNS = 61;
  private static final String REPEATED =
      "The quokka exporter drops invoices whose memo holds a newline, so the nightly ledger reconciliation fails";

  private static final String COMMAND =
      Json.MAPPER.writeValueAsString(
          Map.of(
              "session_id",
              "tool",
              "tool_name",
              "Bash",
              "tool_input",
              Map.of("command", "make test")));

  /** The kernel keeps the peak of a process that has ended, which no sampling could catch. */
  private static final String PEAK =
      "import resource, subprocess, sys\nsubprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)\nprint(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10)";

  private PromptHook() {}

  /** Returns the median, in seconds. */
  static double measure(Bench bench, Product user, GeneratedHistory history) throws Exception {
    Path project = GeneratedHistory.projectIn(user.home(), 1);
    new TestConversation(user.home(), "repeated", project)
        .asks(REPEATED)
        .answers("Quote the memo.")
        .save();
    Path repo = TestRepo.at(user.home().resolve("shop")).root();
    user.runIn(repo, "index");
    List<Double> node = new ArrayList<>();
    List<Double> hook = new ArrayList<>();
    List<Double> beforeTool = new ArrayList<>();
    for (String query : history.queries(RUNS)) {
      node.add(
          Bench.seconds(
              () -> assertThat(user.execute(project, "", "node", "-e", "0").code()).isZero()));
      hook.add(Bench.seconds(() -> ask(user, project, query)));
      beforeTool.add(
          Bench.seconds(
              () -> assertThat(user.callIn(repo, COMMAND, "hook", "before-tool").code()).isZero()));
    }
    assertThat(ask(user, project, REPEATED)).contains("Quote the memo.");
    bench.report(
        "prompt hook, median",
        "%.0f ms = %.2f x node -e 0 (%.0f ms), %,d turns without vectors",
        Bench.median(hook) * 1e3,
        Bench.median(hook) / Bench.median(node),
        Bench.median(node) * 1e3,
        user.json("stats").at("/vectors/pending").asInt());
    bench.report(
        "before-tool with nothing to say, median",
        "%.0f ms = %.2f x node -e 0",
        Bench.median(beforeTool) * 1e3,
        Bench.median(beforeTool) / Bench.median(node));
    bench.report(
        "first, and slowest",
        "%.0f ms, %.0f ms",
        hook.getFirst() * 1e3,
        Collections.max(hook) * 1e3);
    bench.report(
        "missed deadlines",
        "%d of %d",
        user.json("hooks", "errors").path("total").asInt(),
        2 * RUNS + 1);
    bench.report(
        "the hook's peak memory",
        "%s MB",
        user.execute(
                project,
                payload(REPEATED),
                "python3",
                "-c",
                PEAK,
                user.launcher().toString(),
                "hook",
                "prompt")
            .out()
            .strip());
    return Bench.median(hook);
  }

  /** The context that a new conversation gets with this prompt. */
  static String ask(Product user, Path project, String prompt) {
    return Json.MAPPER
        .readTree(user.callIn(project, payload(prompt), "hook", "prompt").out())
        .at("/hookSpecificOutput/additionalContext")
        .asString("");
  }

  static String payload(String prompt) {
    return Json.MAPPER.writeValueAsString(
        Map.of("session_id", UUID.randomUUID().toString(), "prompt", prompt));
  }
}
