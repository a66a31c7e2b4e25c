package dev.recollect.host.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.IssueText;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Tier;
import dev.recollect.base.util.Json;
import dev.recollect.component.archive.RegistryTables;
import dev.recollect.feature.issue.ChangeFeed;
import dev.recollect.testing.McpHttp;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestModel;
import dev.recollect.testing.TestServer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * What a server promises its callers, whatever stores its entries. The tests share it, and each has
 * its own words.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ServerContract {
  private static final List<String> TIERS = List.of("personal", "project", "public");

  TestServer server;
  McpHttp ann;
  McpHttp bob;
  McpHttp cat;
  McpHttp admin;

  abstract Map<String, String> variables();

  @BeforeAll
  void start(@TempDir Path scratch) {
    server =
        new TestServer(scratch, variables())
            .set("RECOLLECT_MODEL", TestModel.folder().toString())
            .set("RECOLLECT_SERVER_ANONYMOUS_READ", "true");
    ann = server.member("Ann", "red");
    bob = server.member("bob", "red");
    cat = server.member("cat", "blue");
    admin = server.admin();
  }

  @AfterAll
  void stop() {
    if (server != null) {
      server.close();
    }
  }

  @Test
  void eachCallerSeesTheirTiersOnEveryPath() {
    List<String> ids =
        TIERS.stream().map(tier -> ann.remember("The quokka exporter stalls", tier)).toList();
    Map.of(
            ann,
            ids,
            bob,
            ids.subList(1, 3),
            cat,
            ids.subList(2, 3),
            admin,
            ids.subList(2, 3),
            server.stranger(),
            ids.subList(2, 3))
        .forEach(
            (caller, allowed) -> {
              Map<String, List<String>> ways =
                  Map.of(
                      "words", caller.recall("quokka"),
                      "meaning", caller.recall("a marsupial export is stuck"),
                      "by tier",
                          TIERS.stream()
                              .flatMap(
                                  tier ->
                                      McpHttp.ids(
                                          caller.call("recall", "query", "quokka", "tier", tier))
                                          .stream())
                              .toList(),
                      "list", McpHttp.ids(caller.call("list_recent", "n", 1000)),
                      "get",
                          ids.stream()
                              .filter(id -> !caller.call("get", "si_id", id).has("error"))
                              .toList(),
                      "verify",
                          ids.stream()
                              .filter(id -> !caller.call("verify", "si_id", id).has("error"))
                              .toList(),
                      "feed",
                          McpHttp.ids(
                              changes(caller, "{\"view\": \"\", \"change\": 0}").path("written")));
              ways.forEach(
                  (way, seen) ->
                      assertThat(seen)
                          .as(way)
                          .filteredOn(ids::contains)
                          .containsExactlyInAnyOrderElementsOf(allowed));
            });
  }

  @Test
  void hiddenEntriesTakeNoPlaceInAResult() {
    String shared =
        ann.remember("Something about a wombat, among many other and longer things", "public");
    server.withArchive(
        archive -> {
          archive.write(
              transaction ->
                  IntStream.range(0, 200)
                      .forEach(
                          i ->
                              transaction.put(
                                  new Stored(
                                      Project.NONE,
                                      new SolvedIssue(
                                          "N-%08x".formatted(i),
                                          new IssueText(
                                              "wombat", "wombat", "", "", "", List.of(), ""),
                                          Tier.PERSONAL,
                                          "dan",
                                          "blue",
                                          Instant.now(),
                                          Instant.now(),
                                          null,
                                          null)))));
          return 0;
        });
    McpHttp dan = server.member("dan", "blue");
    Product.eventually(
        "the server takes in another process's writes",
        () -> dan.call("list_recent", "n", 1000, "tier", "personal").size() == 200);
    assertThat(McpHttp.ids(cat.call("recall", "query", "wombat", "limit", 1)))
        .containsExactly(shared);
    assertThat(McpHttp.ids(cat.call("list_recent", "n", 1))).containsExactly(shared);
  }

  @Test
  void hiddenEntryAnswersLikeAMissingOne() {
    String hidden = ann.remember("The numbat cache is cold", "project");
    String own = cat.remember("An unrelated matter", "personal");
    Function<String, String> answers =
        id ->
            Stream.of(
                    cat.result("get", "si_id", id),
                    cat.result("verify", "si_id", id),
                    cat.result("revise", "si_id", id, "action", "delete"),
                    cat.result("revise", "si_id", own, "action", "supersede", "superseded_by", id))
                .map(JsonNode::toString)
                .collect(Collectors.joining())
                .replace(id, "ID");
    assertThat(answers.apply(hidden))
        .isEqualTo(answers.apply("SI-99999"))
        .contains("ID not found in registry");
  }

  @Test
  void duplicateHintsNameOnlyWhatTheCallerSees() {
    Object[] entry = {
      "symptoms",
      "Bilby deploys time out at the load balancer",
      "root_cause",
      "Idle limit of 30 s",
      "fix",
      "Raise it",
      "tier",
      "project"
    };
    String first = ann.call("remember", entry).path("si_id").asString();
    assertThat(cat.call("remember", entry).toString()).doesNotContain(first);
    JsonNode again = bob.call("remember", entry);
    assertThat(McpHttp.ids(again.path("duplicates"))).containsExactly(first);
    assertThat(again.path("message").asString()).contains("Likely a duplicate of " + first);
  }

  @Test
  void onlyTheAuthorOrAnAdminChangesAnEntryAndEachChangeIsAudited() {
    String id = ann.remember("The dingo queue overflows", "public");
    assertThat(bob.refusal("revise", "si_id", id, "action", "delete"))
        .contains("only its author or an admin");
    assertThat(server.stranger().refusal("revise", "si_id", id, "action", "delete"))
        .contains("needs a token");
    assertThat(
            server.stranger().refusal("remember", "symptoms", "s", "root_cause", "r", "fix", "f"))
        .contains("needs a token");
    ann.call("revise", "si_id", id, "action", "correct", "fix", "Add an echidna");
    assertThat(bob.recall("echidna")).first().isEqualTo(id);
    admin.call("revise", "si_id", id, "action", "delete");
    assertThat(ann.recall("dingo")).doesNotContain(id);
    assertThat(ann.remember("After the deletion", "personal")).isNotEqualTo(id);
    List<RegistryTables.AuditEntry> log =
        server.withArchive(archive -> archive.readRegistry(tables -> tables.auditLog(100)));
    assertThat(log)
        .filteredOn(entry -> entry.subject().equals(id))
        .extracting(entry -> entry.actor() + " " + entry.action())
        .containsExactly("root delete", "ann correct", "ann remember");
  }

  @Test
  void narrowedEntryIsGoneAtOnceAndOnlyThoseWhoSawItAreTold() {
    String id = ann.remember("The kookaburra certificate lapsed", "project");
    Map<McpHttp, String> positions =
        Stream.of(ann, bob, cat)
            .collect(
                Collectors.toMap(
                    caller -> caller,
                    caller ->
                        changes(caller, "{\"view\": \"\", \"change\": 0}")
                            .path("next")
                            .toString()));
    ann.call("revise", "si_id", id, "action", "correct", "tier", "personal");
    assertThat(bob.recall("kookaburra")).doesNotContain(id);
    assertThat(
            changes(bob, positions.get(bob)).path("removed").valueStream().map(JsonNode::asString))
        .containsExactly(id);
    assertThat(changes(ann, positions.get(ann)).path("removed")).isEmpty();
    assertThat(changes(cat, positions.get(cat)).toString()).doesNotContain(id);
  }

  @Test
  void supersededEntryIsReadButNotFound() {
    String old = ann.remember("The platypus build flakes", "project");
    String narrow = ann.remember("A private platypus remark", "personal");
    String better = bob.remember("The platypus build races", "project");
    assertThat(ann.refusal("revise", "si_id", old, "action", "supersede", "superseded_by", narrow))
        .contains("widen its tier");
    ann.call("revise", "si_id", old, "action", "supersede", "superseded_by", better);
    assertThat(bob.recall("platypus")).contains(better).doesNotContain(old);
    assertThat(bob.call("get", "si_id", old).path("superseded_by").asString()).isEqualTo(better);
  }

  @Test
  void takesBothPublishedSignaturesAndSearchesEveryField() {
    JsonNode published =
        ann.call(
            "remember",
            "symptoms",
            "HTTPS handshakes fail since midnight\nsecond line",
            "root_cause",
            "cassowary",
            "fix",
            "galah",
            "source",
            "wallaby",
            "tags",
            "emu,koala");
    JsonNode current =
        ann.call(
            "remember",
            "title",
            "Lorikeet",
            "symptoms",
            "s",
            "root_cause",
            "r",
            "fix",
            "f",
            "tags",
            List.of("x", "y"),
            "tier",
            "project");
    String id = published.path("si_id").asString();
    assertThat(current.propertyNames())
        .contains("si_id", "title", "created_at", "tier", "message", "notion_synced");
    assertThat(published.path("message").asString())
        .startsWith("Logged " + id + ": HTTPS handshakes fail since midnight");
    for (String query :
        List.of("cassowary", "galah", "wallaby", "koala", "ssl connection errors")) {
      assertThat(ann.recall(query)).as(query).first().isEqualTo(id);
    }
    JsonNode found =
        ann.result("recall", "query", "lorikeet", "tier", null).at("/structuredContent/result/0");
    assertThat(found.propertyNames())
        .containsExactly(
            "si_id",
            "title",
            "symptoms",
            "root_cause",
            "fix",
            "source",
            "tags",
            "similarity",
            "tier");
    assertThat(found.path("similarity").asDouble()).isBetween(0.3, 1.0);
    assertThat(ann.call("verify", "si_id", id).path("ok").asBoolean()).isTrue();
  }

  @Test
  void keepsOddTextAsTextAndMasksSecrets() {
    String odd = "'); DROP TABLE items; -- \u0000 {\"query\": *} 日本語の障害 🙂 " + "x".repeat(50_000);
    String id = ann.remember(odd + " " + bob.token(), "personal");
    assertThat(ann.call("get", "si_id", id).path("symptoms").asString())
        .startsWith(odd)
        .doesNotContain(bob.token());
    assertThat(ann.recall("障害")).first().isEqualTo(id);
    assertThat(
            ann.recall(
                odd
                    + IntStream.range(0, 3000)
                        .mapToObj(i -> " w" + i)
                        .collect(Collectors.joining())))
        .contains(id);
    assertThat(ann.call("get", "si_id", "SI-1\u0000").has("error")).isTrue();
  }

  @Test
  void concurrentWritesGetDistinctIdsAndARetryGetsTheSame() {
    try (ExecutorService clients = Executors.newFixedThreadPool(8)) {
      List<CompletableFuture<String>> replies =
          IntStream.range(0, 24)
              .mapToObj(
                  i ->
                      CompletableFuture.supplyAsync(
                          () ->
                              bob.post(
                                      "/mcp",
                                      McpHttp.request(
                                          "remember",
                                          "symptoms",
                                          "Potoroo",
                                          "root_cause",
                                          "r",
                                          "fix",
                                          "f" + i / 2),
                                      "Idempotency-Key",
                                      "key" + i / 2)
                                  .body(),
                          clients))
              .toList();
      List<String> ids =
          replies.stream()
              .map(
                  reply ->
                      Json.MAPPER
                          .readTree(reply.join())
                          .at("/result/structuredContent/si_id")
                          .asString())
              .distinct()
              .toList();
      assertThat(ids).hasSize(12);
      assertThat(bob.recall("potoroo")).containsAll(ids);
    }
  }

  @Test
  void aRetryAddsNothingEvenAfterItsEntryWasCorrected() {
    String request =
        McpHttp.request(
            "remember", "symptoms", "The dunnart stalls", "root_cause", "r", "fix", "f");
    ann.post("/mcp", request, "Idempotency-Key", "once");
    ann.call("revise", "si_id", ann.recall("dunnart").getFirst(), "action", "correct", "fix", "g");

    ann.post("/mcp", request, "Idempotency-Key", "once");

    assertThat(
            ann.call("recall", "query", "dunnart")
                .valueStream()
                .filter(entry -> entry.path("symptoms").asString().contains("dunnart")))
        .hasSize(1);
  }

  @Test
  void revokedTokenFailsOnTheNextRequest() {
    McpHttp eve = server.member("eve", "red");
    eve.call("list_recent");
    server.revoke("eve");
    for (String path :
        List.of(
            "/mcp",
            "/metrics",
            ChangeFeed.PATH,
            ChangeFeed.REMEMBER_PATH,
            ChangeFeed.REVISE_PATH)) {
      assertThat(eve.post(path, McpHttp.request("list_recent")).statusCode())
          .as(path)
          .isEqualTo(401);
    }
  }

  private static JsonNode changes(McpHttp caller, String position) {
    return Json.MAPPER.readTree(caller.post(ChangeFeed.PATH, position).body());
  }
}
