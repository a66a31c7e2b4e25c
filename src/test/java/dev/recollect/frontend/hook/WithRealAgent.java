package dev.recollect.frontend.hook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.recollect.base.util.Json;
import dev.recollect.base.wire.HomeFiles;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestHome;
import dev.recollect.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * A test that runs an agent's real program, against a scripted model, with no network but loopback.
 */
abstract class WithRealAgent {
  static final Path PACKAGES = TestHome.CACHE.resolve("agents/node_modules");
  static final String ERROR = "error: no such widget as sprocket";
  static final String PROMPT = "Again: " + WithHooks.PROBLEM;

  /** Nothing else lives in the namespace, so any port is free. */
  static final int PORT = 8080;

  static final String MODEL = "http://127.0.0.1:" + PORT;

  // What the model is told by each hook, and by the recall tool.
  static final String BRIEFING = "The last conversation on this branch";
  static final String MEMORY = "Quote the memo field";
  static final String RECALLED = "1 memory item(s) for";
  static final String FIX = "fixed by: widgets install sprocket";
  static final String WARNING = "The same change to pool.conf was reverted";

  static final String SLOW = "connection_timeout_seconds = 30";
  static final String FAST = "connection_timeout_seconds = 5";

  static final Map<String, ?> RECALL = call("recall", Map.of("query", "quokka"));

  @TempDir Path scratch;
  Product user;
  TestRepo shop;

  @BeforeEach
  void makeHistory() {
    user =
        new Product(scratch)
            .set("RECOLLECT_HOOK_TIMEOUT_MS", "9000")
            .set("TMPDIR", scratch.toString());
    assumeTrue(
        Files.isDirectory(PACKAGES.resolve("opencode-ai")),
        "needs the agents, which .ci/run installs");
    assumeTrue(
        user.execute(scratch, "", "sh", "-c", "unshare -rn ip link set lo up").code() == 0,
        "needs Linux user namespaces, unshare and ip");
    shop =
        TestRepo.at(user.home().resolve("shop"))
            .write("build.sh", "echo '" + ERROR + "'; exit 3\n");
    Instant dayAgo = TestConversation.HOUR_AGO.minus(Duration.ofDays(1));
    shop.write("pool.conf", SLOW + "\n").commit("Add the pool", dayAgo);
    shop.write("pool.conf", FAST + "\n").commit("Give up sooner", dayAgo.plusSeconds(60));
    shop.gitAt(dayAgo.plusSeconds(120), "revert", "--no-edit", "HEAD");
    new TestConversation(user.home(), "fix", shop.root())
        .at(TestConversation.HOUR_AGO.minusSeconds(3600))
        .asks("Build it")
        .fails("sh build.sh", ERROR)
        .runs("widgets install sprocket", "ok")
        .runs("sh build.sh", "built")
        .answers("Built.")
        .save();
    new TestConversation(user.home(), "old", shop.root())
        .asks(WithHooks.PROBLEM)
        .answers(
            "The quokka exporter splits invoices at a newline. Quote the memo field in CsvWriter, and the nightly ledger reconciliation passes.")
        .save();
    // The briefing quotes the last conversation, which must not pass for the prompt's memory.
    new TestConversation(user.home(), "last", shop.root())
        .at(TestConversation.HOUR_AGO.plusSeconds(600))
        .asks("Tidy the readme")
        .answers("Tidied.")
        .save();
  }

  @AfterEach
  void stop() {
    user.close();
  }

  static Map<String, ?> call(String tool, Map<String, ?> input) {
    return Map.of("tool", tool, "input", input);
  }

  /** Some packages leave it to an install script, which is not run, to find the native program. */
  static String nativeProgram(String npmPackage, String path) {
    String platform =
        System.getProperty("os.arch").equals("aarch64") ? "-linux-arm64/" : "-linux-x64/";
    return PACKAGES.resolve(npmPackage + platform + path).toString();
  }

  String pool() {
    return shop.root().resolve("pool.conf").toString();
  }

  void wire(String agent) {
    user.run("init", "--yes", "--agent", agent);
    user.runIn(shop.root(), "index");
  }

  /** A checkpoint is kept only of an active task. */
  void startATask() {
    user.runIn(shop.root(), "task", "add", "Tune the pool");
    user.runIn(shop.root(), "task", "start");
  }

  /** The model's steps in the next run, in the conversation itself and in each subagent. */
  void script(List<Map<String, ?>> main, List<Map<String, ?>> subagent) {
    user.set("SCRIPT", Json.MAPPER.writeValueAsString(Map.of("main", main, "subagent", subagent)));
  }

  Product.Outcome offline(String... command) {
    return user.execute(
        shop.root(),
        "",
        Stream.concat(
                Stream.of("unshare", "-rn", "sh", "-c", "ip link set lo up && exec \"$@\"", "sh"),
                Stream.of(command))
            .toArray(String[]::new));
  }

  /** A request to the model, whose text is too long to show when an assertion fails. */
  record Request(String text) {
    long count(String words) {
      return Pattern.compile(words, Pattern.LITERAL).matcher(text).results().count();
    }

    void holdsOnce(String... all) {
      Stream.of(all).forEach(words -> assertThat(count(words)).as(words).isOne());
    }

    boolean isSubagents() {
      return Json.MAPPER
          .readTree(text)
          .path("messages")
          .valueStream()
          .filter(message -> message.path("role").asString().equals("user"))
          .limit(1)
          .anyMatch(first -> first.toString().contains("SUBTASK"));
    }
  }

  /** Runs the agent, which must exit with this code, and returns what it sent to the model. */
  List<Request> converse(int code, String... command) throws IOException {
    Path log = Files.createTempFile(scratch, "requests", ".jsonl");
    String model =
        Path.of("src/test/resources/agents/scripted-model.mjs").toAbsolutePath().toString();
    Product.Outcome outcome =
        offline(
            Stream.concat(
                    Stream.of("node", model, Integer.toString(PORT), log.toString()),
                    Stream.of(command))
                .toArray(String[]::new));
    assertThat(outcome.code()).as(outcome.out() + outcome.err()).isEqualTo(code);
    return Files.readAllLines(log).stream().map(Request::new).toList();
  }

  /**
   * Of a script that calls recall, runs the failing build, and ends by making the reverted change.
   */
  static void assertEveryHookWasHeard(List<Request> requests) {
    List<Request> own = requests.stream().filter(request -> !request.isSubagents()).toList();
    own.get(0).holdsOnce(BRIEFING, MEMORY);
    assertThat(
            own.get(0).count("Search and add to the user") + own.get(0).count("recollect/SKILL.md"))
        .as("the skill")
        .isPositive();
    assertThat(own.get(1).count(RECALLED)).as("recall, without this conversation").isPositive();
    own.get(2).holdsOnce(FIX);
    own.getLast().holdsOnce(WARNING);
  }

  /**
   * The turn that the agent logged is indexed by the stop hook, whole, with no warning and none of
   * our words.
   */
  JsonNode assertTurnIsRead(String agent) {
    Product.eventually(
        "the stop hook indexes the turn",
        () -> user.run("export", "--type", "agent_turn").contains("The scripted answer."));
    List<JsonNode> turns =
        user.run("export", "--type", "agent_turn")
            .lines()
            .map(Json.MAPPER::readTree)
            .filter(turn -> turn.path("prompt").asString("").equals(PROMPT))
            .toList();
    assertThat(turns).hasSize(1);
    JsonNode turn = turns.getFirst();
    assertThat(turn.path("agent").asString()).isEqualTo(agent);
    assertThat(turn.path("repo").asString()).isEqualTo("shop");
    assertThat(turn.path("commands").toString()).contains("sh build.sh");
    assertThat(turn.path("errors").toString()).contains(ERROR);
    assertThat(turn.path("files").toString()).contains("pool.conf");
    assertThat(turn.toString())
        .doesNotContain(
            "CsvWriter", "widgets install", "ecollect-context", "hook_context", "guidance");
    assertThat(user.runIn(shop.root(), "injected")).contains(turn.path("session").asString());
    assertNothingIsSkipped();
    return turn;
  }

  void assertNothingIsSkipped() {
    assertThat(user.json("stats").required("skipped")).isEmpty();
    assertThat(new HomeFiles(user.dataHome()).hookErrors()).doesNotExist();
  }

  /** A program wrote its prompt, and what its parent was told is not in its context. */
  static void assertSubagentGetsOnlyTheFix(List<Request> requests) {
    Request last = requests.stream().filter(Request::isSubagents).toList().getLast();
    last.holdsOnce(FIX);
    assertThat(last.count(MEMORY)).as("a memory for its prompt").isZero();
  }

  void assertCheckpointIsOf(String session) {
    Product.eventually(
        "a checkpoint is made",
        () ->
            user.execute(user.dataHome(), "", "grep", "-rlF", session, "knowledge")
                .out()
                .contains("checkpoint"));
  }
}
