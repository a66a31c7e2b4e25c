package dev.recollect.bench;

import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import dev.recollect.testing.McpHttp;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestModel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;

/** A server's registry of entries of about 700 bytes, shared among four teams, and its callers. */
final class GeneratedRegistry {
  private static final int TEAMS = 4;
  private static final int ENTRIES_PER_FILE = 25_000;
  private static final int DIMENSIONS = 384;
  private static final int TOKENS = 30_522;

  private final GeneratedHistory prose;
  private final List<String> queries;
  private final Product admin;
  private int size;

  GeneratedRegistry(Bench bench, Product admin) throws IOException {
    this.prose = new GeneratedHistory(bench);
    this.queries = prose.queries(5000);
    this.admin = admin.set("RECOLLECT_SERVER_REQUESTS_PER_MINUTE", "0");
  }

  /**
   * The default model's tokenizer over a random table. Its vectors cost as much to store and search
   * as the default's, and are made in seconds where those take an hour.
   */
  static Path quickModel(Bench bench) throws IOException {
    Path folder = bench.newFolder();
    Files.copy(TestModel.folder().resolve("tokenizer.json"), folder.resolve("tokenizer.json"));
    int bytes = TOKENS * DIMENSIONS;
    byte[] header =
        Json.MAPPER.writeValueAsBytes(
            Map.of(
                "embeddings",
                Map.of(
                    "dtype",
                    "I8",
                    "shape",
                    List.of(TOKENS, DIMENSIONS),
                    "data_offsets",
                    List.of(0, bytes))));
    byte[] table = new byte[bytes];
    new Random(1).nextBytes(table);
    Files.write(
        folder.resolve("model.safetensors"),
        ByteBuffer.allocate(Long.BYTES + header.length + bytes)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putLong(header.length)
            .put(header)
            .put(table)
            .array());
    return folder;
  }

  /** Half of the entries are public, so a caller sees five in eight. */
  void growTo(int entries) throws IOException {
    for (int step = Math.min(ENTRIES_PER_FILE, Math.ceilDiv(entries - size, TEAMS)), part = 0;
        size < entries;
        part++) {
      StringBuilder text = new StringBuilder();
      for (int end = Math.min(entries, size + step); size < end; ) {
        size++;
        text.append(
            "## SI-%03d: %s\n**Symptoms:** %s\n**Root cause:** %s\n**Fix:** %s\n**Tier:** %s\n\n"
                .formatted(
                    size,
                    Texts.cut(prose.say(1), 70),
                    prose.say(3),
                    prose.say(1),
                    prose.say(2),
                    size % 2 == 0 ? "public" : "project"));
      }
      admin.run(
          "import",
          "solved-issues",
          Files.writeString(admin.home().resolve("part.md"), text).toString(),
          "--server",
          "--team",
          "team" + part % TEAMS);
    }
  }

  String newToken() {
    return admin.run("token", "create", "ann", "--team", "team0").strip();
  }

  static void awaitVectors(McpHttp caller) throws InterruptedException {
    for (int quiet = 0; quiet < 3; Thread.sleep(1000)) {
      String metrics = caller.get("/metrics").body();
      quiet =
          metrics.contains("recollect_embedding 0") && metrics.contains("recollect_model_loaded 1")
              ? quiet + 1
              : 0;
    }
  }

  void recall(McpHttp caller) {
    caller.call("recall", "query", anyQuery());
  }

  void remember(McpHttp caller) {
    caller.call(
        "remember",
        "symptoms",
        anyQuery() + ". " + anyQuery(),
        "root_cause",
        anyQuery(),
        "fix",
        anyQuery(),
        "tier",
        "project");
  }

  /** One request of a team's day: 80% searches, 10% reads by id, 5% listings and 5% writes. */
  void useOnce(McpHttp caller) {
    switch (ThreadLocalRandom.current().nextInt(20)) {
      case 0 -> remember(caller);
      case 1 -> caller.call("list_recent");
      case 2, 3 ->
          caller.call("get", "si_id", "SI-" + (1 + ThreadLocalRandom.current().nextInt(size)));
      default -> recall(caller);
    }
  }

  private String anyQuery() {
    return queries.get(ThreadLocalRandom.current().nextInt(queries.size()));
  }
}
