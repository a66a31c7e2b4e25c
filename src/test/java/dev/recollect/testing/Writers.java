package dev.recollect.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Json;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.ItemSelection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;

/**
 * Clients that write without pause through any failure, and then check what became of their writes.
 */
public final class Writers {
  private final List<McpHttp> servers;
  private final Map<String, String> acknowledged = new ConcurrentHashMap<>();
  private final AtomicInteger numbers = new AtomicInteger();
  private final AtomicInteger failures = new AtomicInteger();
  private final List<Thread> threads = new ArrayList<>();
  private volatile boolean stopping;

  public Writers(int count, List<McpHttp> servers) {
    this.servers = servers;
    IntStream.range(0, count)
        .forEach(_ -> threads.add(Thread.ofPlatform().daemon().start(this::work)));
  }

  public int acknowledged() {
    return acknowledged.size();
  }

  /** How many attempts got no acknowledgement, and were made again. */
  public int failures() {
    return failures.get();
  }

  public void awaitMore(int writes) {
    int wanted = acknowledged() + writes;
    Product.eventually("writes are acknowledged", () -> acknowledged() >= wanted);
  }

  public void stop() {
    stopping = true;
    threads.forEach(thread -> Product.unchecked(() -> thread.join(Product.PATIENCE)));
  }

  /**
   * Every write is stored once at most, and an acknowledged one is stored and found under its id.
   */
  public void check(Archive archive, McpHttp server) {
    Map<String, List<String>> stored = new HashMap<>();
    archive.scan(
        ItemSelection.ALL,
        entry -> {
          SolvedIssue issue = (SolvedIssue) entry.item();
          if (issue.text().source().equals("writers")) {
            stored
                .computeIfAbsent(issue.text().symptoms(), _ -> new ArrayList<>())
                .add(issue.siId());
          }
        });
    assertThat(stored.values()).allSatisfy(ids -> assertThat(ids).hasSize(1));
    assertThat(acknowledged).isNotEmpty();
    acknowledged.forEach(
        (word, id) -> {
          assertThat(stored.get(word)).as(word).containsExactly(id);
          Product.eventually(
              id + " is searchable",
              () ->
                  McpHttp.ids(
                          server
                              .result("recall", "query", word, "limit", 20)
                              .at("/structuredContent/result"))
                      .contains(id));
        });
  }

  /** A failed attempt is repeated with the same key, at the next server. */
  private void work() {
    while (!stopping) {
      int number = numbers.incrementAndGet();
      String word =
          "zq"
              + Hashes.hex(Hashes.of("write" + number))
                  .chars()
                  .mapToObj(digit -> Character.toString('g' + Character.digit(digit, 16)))
                  .collect(Collectors.joining());
      for (int attempt = 0;
          !stopping && !write(servers.get((number + attempt) % servers.size()), word);
          attempt++) {
        failures.incrementAndGet();
        LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
      }
    }
  }

  private boolean write(McpHttp server, String word) {
    try {
      String reply =
          server
              .post(
                  "/mcp",
                  McpHttp.request(
                      "remember",
                      "symptoms",
                      word,
                      "root_cause",
                      "r",
                      "fix",
                      "f",
                      "source",
                      "writers",
                      "tier",
                      "public"),
                  "Idempotency-Key",
                  word)
              .body();
      String id = Json.MAPPER.readTree(reply).at("/result/structuredContent/si_id").asString("");
      if (!id.isEmpty()) {
        acknowledged.put(word, id);
      }
      return !id.isEmpty();
    } catch (IllegalStateException | JacksonException _) {
      return false;
    }
  }
}
