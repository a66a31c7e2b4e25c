package dev.recollect.survival;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.FileTrees;
import dev.recollect.base.util.Json;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.ArchiveFiles;
import dev.recollect.component.archive.SqliteArchive;
import dev.recollect.testing.McpSession;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestRepo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code kill -9} at random moments, of the daemon and of whatever it has started. */
final class KillTest {
  private final Random random = new Random(StressRun.SEED);
  @TempDir Path scratch;
  private Product user;

  @BeforeEach
  void start() {
    user = new Product(scratch);
  }

  @AfterEach
  void stop() {
    user.close();
  }

  /**
   * Starts a command, kills its daemon within that time, and says whether it was acknowledged
   * first.
   */
  private boolean killDuring(Duration window, Path directory, String... command) {
    ProcessHandle daemon = user.daemon().orElseThrow();
    Process client = user.start(directory, command);
    StressRun.pauseUpTo(window, random);
    List<ProcessHandle> children = daemon.descendants().toList();
    daemon.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    Product.eventually("the daemon ends", () -> Product.hasEnded(daemon));
    return Product.exitCode(client) == 0;
  }

  private static Duration timeOf(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return Duration.ofNanos(System.nanoTime() - start);
  }

  @Test
  void duringIndexing() throws IOException {
    TestRepo shop = TestRepo.at(user.home().resolve("shop"));
    List<String> asked = new ArrayList<>();
    user.run("index");
    Duration window = Duration.ZERO;
    for (int round = 0; round <= StressRun.ROUNDS; round++) {
      user.run("projects");
      for (int session = 0; session < 10; session++) {
        TestConversation talk =
            new TestConversation(user.home(), "s" + round + "-" + session, shop.root());
        for (int turn = 0; turn < 40; turn++) {
          asked.add(StressRun.sentence(random));
          talk.asks(asked.getLast()).runs("make", StressRun.sentence(random)).answers("Done.");
        }
        talk.save();
      }
      shop.write("part" + round + ".py", "def part%d():\n    return 1\n".formatted(round))
          .commit("Add part " + round);
      if (round == 0) {
        window = timeOf(() -> user.runIn(shop.root(), "index"));
      }
      if (round == 0 || killDuring(window, shop.root(), "index")) {
        // What was acknowledged must not depend on the logs any more.
        FileTrees.delete(user.home().resolve(".claude"));
      }
    }
    user.runIn(shop.root(), "index");

    assertThat(StressRun.prompts(user).stream().sorted())
        .containsExactlyElementsOf(asked.stream().sorted().toList());
    assertThat(user.json("stats").at("/documents/code").asInt()).isEqualTo(StressRun.ROUNDS + 1);
    List<String> sample =
        IntStream.range(0, asked.size() / 20).mapToObj(i -> asked.get(i * 20)).toList();
    String queries =
        sample.stream()
            .map(query -> Json.MAPPER.writeValueAsString(Map.of("query", query, "k", 1)))
            .collect(Collectors.joining("\n"));
    assertThat(user.callIn(shop.root(), queries, "search", "--batch").out().lines().toList())
        .zipSatisfy(sample, (reply, query) -> assertThat(reply).contains(query));
  }

  @Test
  void duringKnowledgeWrites() {
    List<String> acknowledged = new CopyOnWriteArrayList<>();
    AtomicBoolean done = new AtomicBoolean();
    try (McpSession agent = user.mcp(user.home())) {
      Random words = new Random(StressRun.SEED);
      CompletableFuture<Void> writer =
          CompletableFuture.runAsync(
              () -> {
                while (!done.get()) {
                  String text = StressRun.sentence(words);
                  agent.text("remember", Map.of("text", text, "repo", "global"));
                  acknowledged.add(text);
                }
              });
      for (int round = 0; round < StressRun.ROUNDS; round++) {
        int before = acknowledged.size();
        Product.eventually(
            "writes go on", () -> acknowledged.size() > before + 2 || writer.isDone());
        StressRun.pauseUpTo(Duration.ofMillis(100), random);
        user.killDaemon();
      }
      done.set(true);
      writer.join();
    }
    assertThat(StressRun.findings(user)).containsExactlyInAnyOrderElementsOf(acknowledged);
  }

  @Test
  void duringASync() {
    TestRepo remote = TestRepo.empty(scratch.resolve("remote"));
    remote.git("config", "core.bare", "true");
    List<String> written = new ArrayList<>();
    Consumer<String> writeAt =
        store -> {
          written.add(StressRun.sentence(random));
          user.set("RECOLLECT_KNOWLEDGE", scratch.resolve(store).toString())
              .run("finding", "add", "-p", "global", written.getLast());
        };
    Duration window = Duration.ZERO;
    for (String store : List.of("laptop", "desktop")) {
      writeAt.accept(store);
      window = timeOf(() -> user.run("sync", "--remote", remote.root().resolve(".git").toString()));
    }
    for (int round = 0; round < StressRun.ROUNDS; round++) {
      writeAt.accept("laptop");
      killDuring(window, user.home(), "sync");
      // The remote is another machine, whose git would have outlived ours.
      assertThat(
              user.execute(remote.root(), "", "find", ".git", "-name", "*.lock", "-delete").code())
          .isZero();
      writeAt.accept("desktop");
      user.run("sync");
    }
    for (String store : List.of("laptop", "desktop")) {
      user.set("RECOLLECT_KNOWLEDGE", scratch.resolve(store).toString()).run("sync");
      assertThat(StressRun.findings(user)).containsExactlyInAnyOrderElementsOf(written);
      new TestRepo(scratch.resolve(store)).git("fsck", "--no-dangling");
    }
  }

  /** Opens the second file, once the first has made the driver load. */
  static final class Migrator {
    private Migrator() {}

    public static void main(String[] args) {
      SqliteArchive.open(Path.of(args[0])).close();
      System.out.println("starting");
      SqliteArchive.open(Path.of(args[1])).close();
    }
  }

  @Test
  void duringAMigration() throws Exception {
    int turns = 60_000;
    Path old = scratch.resolve("old.db");
    try (var connection = DriverManager.getConnection("jdbc:sqlite:" + old);
        var sql = connection.createStatement()) {
      sql.executeUpdate(
          Files.readString(
              Path.of("src/main/resources/dev/recollect/component/archive/migrations/001.sql")));
      sql.executeUpdate(
          "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d) INSERT INTO items SELECT i, i, 'agent_turn', 1, i / 9, i %% 9, i, 'claude', hex(i * 7919 %% 5003), '{}' FROM n"
              .formatted(turns));
      sql.execute("PRAGMA user_version = 1");
    }
    Duration window = Duration.ZERO;
    for (int round = 0; round <= StressRun.ROUNDS; round++) {
      Path file = Files.copy(old, scratch.resolve(round + ".db"));
      Process migrator =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin/java").toString(),
                  "-XX:TieredStopAtLevel=1",
                  "-Dorg.sqlite.tmpdir=" + scratch,
                  "-cp",
                  System.getProperty("java.class.path"),
                  Migrator.class.getName(),
                  scratch.resolve("warm.db").toString(),
                  file.toString())
              .start();
      assertThat(migrator.inputReader(UTF_8).readLine()).isEqualTo("starting");
      if (round == 0) {
        window = timeOf(() -> Product.exitCode(migrator));
      } else {
        StressRun.pauseUpTo(window, random);
        Product.exitCode(migrator.destroyForcibly());
      }
      try (Archive archive = ArchiveFiles.adopt(file)) {
        assertThat(archive.counts()).extracting(Archive.Count::items).containsExactly((long) turns);
        assertThat(archive.<Boolean>readRegistry(tables -> tables.hasTokens())).isFalse();
      }
      Files.delete(file);
    }
  }
}
