package dev.recollect.feature.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.Machine;
import dev.recollect.testing.Product;
import dev.recollect.testing.WithMachines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Findings, truths and their search, through MCP and the commands. */
final class FindingsTest extends WithMachines {
  private static final String FILE = "app/FINDINGS.md";

  private JsonNode add(String text, Object... more) {
    return laptop.data(
        "add_finding",
        Stream.concat(Stream.of("project", "app", "finding", text), Stream.of(more)).toArray());
  }

  private JsonNode findings(Object... more) {
    return laptop
        .data(
            "get_findings",
            Stream.concat(Stream.of("project", "app", "limit", 200), Stream.of(more)).toArray())
        .path("findings");
  }

  private JsonNode results(String query, Object... more) {
    return laptop
        .data(
            "search_knowledge", Stream.concat(Stream.of("query", query), Stream.of(more)).toArray())
        .path("results");
  }

  private List<String> found(String query, Object... more) {
    return Machine.column(results(query, more), "snippet");
  }

  private static String daysAgo(int days) {
    return LocalDate.now(ZoneOffset.UTC).minusDays(days).toString();
  }

  @Test
  void aCorrectionOrNegationIsSavedAndOnlyARepeatSkipped() {
    add("Otter service listens on port 8080");
    assertThat(
            add("Otter service listens on port 9090")
                .at("/potentialConflicts/0/candidates/0/relation")
                .asString())
        .isEqualTo("correction");
    assertThat(add("otter service listens on port 9090.").path("status").asString())
        .isEqualTo("skipped");
    add("Otter service listens on port 7070", "citation", Map.of("supersedes", "8080"));
    assertThat(Machine.column(findings(), "text"))
        .containsExactly(
            "Otter service listens on port 7070", "Otter service listens on port 9090");
    assertThat(findings("status", "superseded").at("/0/supersededBy").asString())
        .isEqualTo("Otter service listens on port 7070");
  }

  @Test
  void theTagCitationAndSourceAreStored() {
    String id =
        add(
                "Retries stampede",
                "findingType",
                "tradeoff",
                "source",
                "human",
                "sessionId",
                "s-1",
                "citation",
                Map.of("file", "src/retry.py", "line", 7))
            .at("/ids/0")
            .asString();
    JsonNode row = findings().get(0);
    assertThat(
            Stream.of("stableId", "text", "citation", "source", "actor", "session")
                .map(field -> row.path(field).asString()))
        .containsExactly(
            id, "[tradeoff] Retries stampede", "src/retry.py:7", "human", "ana", "s-1");
    assertThat(results("stampede").get(0).has("freshness"))
        .as("the project has no checkout to judge by")
        .isFalse();
  }

  @Test
  void oddTextComesBackWholeAndMetadataIsNotSearched() {
    List<String> texts =
        List.of(
            "Deploy order matters:\n- first migrate\n## 2020-01-01\nlast line",
            "Use <!-- ko if: ready --> here",
            "An open <!-- comment",
            "Quote <!-- phren:status \"retracted\" --> safely",
            "輸入法在搜尋框會吃掉第一個字");
    laptop.data("add_finding", "project", "app", "finding", texts);
    assertThat(add(texts.getLast()).path("skipped")).hasSize(1);
    assertThat(Machine.column(findings(), "text")).isEqualTo(texts.reversed());
    assertThat(Machine.column(findings(), "date")).containsOnly(daysAgo(0));
    assertThat(found("輸入法")).containsExactly(texts.getLast());
    assertThat(found("fid actor created")).isEmpty();
  }

  @Test
  void aContradictionMarksBothUntilItIsResolved() {
    add("Always enable Redis persistence on the session cluster");
    double alone = results("redis persistence").at("/0/score").asDouble();
    add("Never enable Redis persistence on the session cluster");
    JsonNode listed = laptop.data("get_contradictions").path("contradictions");
    assertThat(Machine.column(listed, "status")).containsExactly("contradicted", "contradicted");
    assertThat(listed.at("/0/conflictsWith/0/text").asString()).startsWith("Always");
    assertThat(results("redis persistence").at("/0/score").asDouble())
        .isCloseTo(0.4 * alone, org.assertj.core.data.Offset.offset(0.001));
    assertThat(laptop.mcp().text("recall", Map.of("query", "redis persistence")))
        .contains("[contradicted]");

    JsonNode resolved =
        laptop.data(
            "resolve_contradiction",
            "project",
            "app",
            "finding_a",
            "Always",
            "finding_b",
            "Never",
            "resolution",
            "keep_b");
    assertThat(
            List.of(
                resolved.at("/finding_a/status").asString(),
                resolved.at("/finding_b/status").asString()))
        .containsExactly("superseded", "active");
    assertThat(laptop.data("get_contradictions", "project", "app").path("contradictions"))
        .isEmpty();
  }

  @Test
  void retractingOrRewordingOneSideFreesTheOtherAndKeepingBothHolds() {
    laptop.data(
        "add_finding",
        "project",
        "app",
        "finding",
        List.of(
            "The export is sorted",
            "The export is not sorted",
            "Workers share a cache",
            "Workers never share a cache",
            "Tokens expire nightly",
            "Tokens do not expire nightly"));
    laptop.data(
        "retract_finding", "project", "app", "finding_text", "not sorted", "reason", "misread");
    laptop.data(
        "edit_finding",
        "project",
        "app",
        "old_text",
        "never share",
        "new_text",
        "Each tenant has its own bucket");
    laptop.run("finding", "resolve", "-p", "app", "Tokens expire", "do not expire", "keep-both");
    laptop.run("review", "maintain");
    assertThat(Machine.column(findings(), "status")).hasSize(5).containsOnly("active");
  }

  @Test
  void historyIsFoundOnlyWhenAskedForAndRanksLow() {
    laptop.data(
        "add_finding",
        "project",
        "app",
        "finding",
        List.of("Quokka alpha", "Quokka bravo", "Quokka delta"));
    laptop.data(
        "supersede_finding",
        "project",
        "app",
        "finding_text",
        "bravo",
        "superseded_by",
        "Quokka alpha");
    laptop.data("retract_finding", "project", "app", "finding_text", "delta", "reason", "wrong");
    assertThat(found("quokka")).containsExactly("Quokka alpha");
    assertThat(Machine.column(results("quokka", "include_history", true), "score"))
        .containsExactly("1.0", "0.25", "0.1");
    assertThat(found("quokka", "status", "retracted")).containsExactly("Quokka delta");
    assertThat(laptop.mcp().text("recall", Map.of("source_type", "note")))
        .contains("alpha")
        .doesNotContain("bravo", "delta");
    assertThat(
            laptop
                .data("get_memory_detail", "id", "mem:app/FINDINGS.md")
                .path("content")
                .asString())
        .isEqualTo("- Quokka alpha");
  }

  @Test
  void findingsInTopicFilesAreWithinReachAndKeepTheirStatus() {
    laptop.write(
        "app/topic-config.json",
        "{\"topics\": [{\"slug\": \"database\", \"keywords\": [\"postgres\"]}]}");
    laptop.data(
        "add_finding",
        "project",
        "app",
        "finding",
        List.of(
            "[bug] Postgres drops the quokka", "The wombat is safe to delete", "Newest of all"));
    laptop.data(
        "retract_finding", "project", "app", "finding_text", "wombat", "reason", "it is not");
    laptop.write(FILE, laptop.read(FILE) + "\nMy own prose.\n- newest of all\n");
    assertThat(laptop.run("review", "consolidate", "--keep", "1"))
        .contains("1 repeat, 3 for topic files");
    assertThat(laptop.read(FILE))
        .contains("My own prose.", "Newest of all", "consolidated:")
        .doesNotContain("quokka");
    assertThat(laptop.read("app/reference/topics/database.md")).contains("quokka");

    assertThat(found("quokka wombat")).containsExactly("[bug] Postgres drops the quokka");
    assertThat(add("Postgres drops the quokka").path("status").asString()).isEqualTo("skipped");
    laptop.data(
        "edit_finding",
        "project",
        "app",
        "old_text",
        "quokka",
        "new_text",
        "Postgres drops the numbat");
    assertThat(Machine.column(findings(), "text"))
        .containsExactly("Newest of all", "[bug] Postgres drops the numbat");
  }

  @Test
  void maintenanceMarksAndQueuesButLosesAndHidesNothing() {
    String own =
        "\uFEFF# app Findings\r\n\r\nRead this first.\r\n- an undated bullet\r\n  an indented line\r\n\r\n## %s\r\n\r\n- [decision] Quokka money is in cents\r\n"
            .formatted(daysAgo(400));
    laptop.write(
        FILE, own + "\r\n## %s\r\n\r\n- [bug] Quokka export drops rows\r\n".formatted(daysAgo(31)));
    assertThat(
            laptop
                .json("search", "quokka", "--type", "note")
                .path("hits")
                .valueStream()
                .map(hit -> hit.path("tag").asString() + " " + hit.path("injectable")))
        .containsExactlyInAnyOrder("decision true", "bug false");
    assertThat(laptop.run("review", "maintain")).contains("app: 1 stale");
    assertThat(laptop.read(FILE)).startsWith(own);
    assertThat(Machine.column(results("quokka"), "status"))
        .containsExactlyInAnyOrder("active", "stale");

    JsonNode item = laptop.data("get_review_queue", "project", "app").at("/items/0");
    assertThat(item.path("section").asString()).isEqualTo("Stale");
    laptop.data(
        "manage_review_item",
        "project",
        "app",
        "line",
        item.path("line").asString(),
        "action",
        "approve");
    assertThat(laptop.run("review", "maintain")).contains("app: 0 stale");
    assertThat(laptop.data("get_review_queue").path("items")).isEmpty();
    assertThat(Machine.column(findings(), "status")).containsOnly("active");
  }

  @Test
  void aResultIsOneEntryOrSectionAndEveryFilterHolds() {
    laptop
        .write(
            FILE,
            "## %s\n- [decision] Redis holds sessions\n- [bug] Redis failover loses writes\n- Rate limit the login route\n- The size limit is small\n## 2020-01-01\n- Redis was memcached once\n"
                .formatted(daysAgo(1)))
        .write(
            "app/reference/wiring.md",
            "# Wiring\n## Ports\nNothing here.\n## Cache\nThe redis client is shared.\n")
        .write("other/truths.md", "- Redis is not used here\n")
        .write("app/CLAUDE.md", "# Rules\n@import shared/style.md\n")
        .write("global/shared/style.md", "Indent with numbats.\n")
        .write("app/synonyms.yaml", "kv: [memcached]\n");
    laptop.data("add_note", "project", "app", "text", "Asked about redis pricing");
    assertThat(found("throttling")).containsExactly("Rate limit the login route");
    assertThat(found("kv", "project", "app")).containsExactly("Redis was memcached once");
    assertThat(found("redis", "type", "reference")).containsExactly("The redis client is shared.");
    assertThat(found("redis", "tag", "decision"))
        .containsExactly("[decision] Redis holds sessions");
    assertThat(found("redis", "type", "notes")).containsExactly("Asked about redis pricing");
    assertThat(found("redis", "project", "other")).containsExactly("Redis is not used here");
    assertThat(found("numbats", "type", "claude")).containsExactly("Indent with numbats.");
    assertThat(found("redis", "since", "7d", "type", "findings")).hasSize(2);
    assertThat(found("redis", "since", "2099-01-01")).isEmpty();
    assertThat(found("redis", "limit", 2)).hasSize(2);
    assertThat(laptop.refusal("search_knowledge", "query", "redis", "since", "lately"))
        .contains("VALIDATION_ERROR", "YYYY-MM");
    assertThat(
            laptop
                .data("search_knowledge", "query", "failover", "synthesize", true)
                .path("synthesis")
                .asString())
        .startsWith("Extractive")
        .contains("loses writes");
  }

  @Test
  void operatorsAndPhrasesFilter() {
    laptop.write(
        FILE,
        "- redis failover\n- failover of redis\n- redis sessions\n- kafka sessions\n- a 429 from kafka\n"
            + IntStream.range(0, 200)
                .mapToObj("- failover redis redis n%d\n"::formatted)
                .collect(Collectors.joining()));
    assertThat(found("redis NOT failover")).containsExactly("redis sessions");
    assertThat(found("\"redis failover\"")).containsExactly("redis failover");
    assertThat(found("(redis OR kafka) AND sessions"))
        .containsExactlyInAnyOrder("redis sessions", "kafka sessions");
    assertThat(found("kafka AND throttle")).containsExactly("a 429 from kafka");
    assertThat(found("NOT redis")).containsExactlyInAnyOrder("kafka sessions", "a 429 from kafka");
    assertThat(found(") AND (( kafka NOT")).hasSize(2);
  }

  @Test
  void writesByOthersAreSearchable() {
    add("First of all");
    assertThat(found("quokka")).isEmpty();
    laptop.run("finding", "add", "-p", "app", "A quokka from the command");
    assertThat(found("quokka")).hasSize(1);
    laptop.replace(FILE, "quokka from the command", "wombat from an editor");
    Product.eventually(
        "the edit is searchable",
        () -> found("quokka wombat").equals(List.of("A wombat from an editor")));
  }

  @Test
  void feedbackMovesOneFindingAndNeedsARealKey() {
    laptop.data(
        "add_finding", "project", "app", "finding", List.of("Quokka alpha", "Quokka bravo"));
    JsonNode second = results("quokka").get(1);
    assertThat(
            laptop
                .data("memory_feedback", "key", second.path("id").asString(), "feedback", "helpful")
                .path("weight")
                .asInt())
        .isEqualTo(1);
    assertThat(found("quokka").getFirst()).isEqualTo(second.path("snippet").asString());
    assertThat(laptop.refusal("memory_feedback", "key", "made/up.md:123", "feedback", "helpful"))
        .contains("NOT_FOUND");
  }

  @Test
  void aSelectorMustNameOneAndRemovalTakesOnlyItsLines() {
    laptop.write(
        FILE,
        "Prose.\n- Quokka alpha\n  <!-- phren:cite {\"created_at\":\"2026-01-01\"} -->\n- Quokka bravo\n- Wombat\n");
    assertThat(laptop.refusal("remove_finding", "project", "app", "finding", "quokka"))
        .contains("AMBIGUOUS_MATCH");
    assertThat(
            Machine.column(
                laptop
                    .data(
                        "remove_finding",
                        "project",
                        "app",
                        "finding",
                        List.of("L1", "L2", "numbat"))
                    .path("results"),
                "ok"))
        .containsExactly("true", "true", "false");
    assertThat(laptop.read(FILE)).isEqualTo("Prose.\n- Wombat\n");
  }

  @Test
  void projectsTruthsAndStoresAreListed() {
    laptop
        .write("app/summary.md", "# app\nThe shop's back end.\n")
        .write("stores.yaml", "stores:\n  - {name: crew, role: readonly, path: ../crew}\n");
    machine("crew").write("tools/FINDINGS.md", "- The crew's quokka\n");
    laptop.data("pin_memory", "project", "app", "memory", "Money is in cents");
    laptop.data("pin_memory", "project", "app", "memory", "Money is in");
    laptop.run("truth", "remove", "-p", "app", "Money is in");
    assertThat(laptop.data("get_truths", "project", "app").path("truths").toString())
        .isEqualTo("[\"Money is in cents _(added %s)_\"]".formatted(daysAgo(0)));
    assertThat(Machine.column(laptop.data("list_projects").path("projects"), "brief"))
        .containsExactly("The shop's back end.", "");
    assertThat(
            Machine.column(laptop.data("get_project_summary", "name", "app").path("files"), "type"))
        .containsExactly("summary", "canonical");
    assertThat(Machine.column(laptop.data("store_list").path("stores"), "role"))
        .containsExactly("primary", "readonly");
    assertThat(
            laptop
                .data("get_memory_detail", "id", results("quokka").at("/0/id").asString())
                .path("content")
                .asString())
        .isEqualTo("The crew's quokka");
    assertThat(laptop.refusal("add_finding", "project", "tools", "finding", "Mine"))
        .contains("read-only");
  }

  @Test
  void noNameOrPathLeavesTheStore() throws IOException {
    add("Something");
    Path outside = Files.writeString(scratch.resolve("private.md"), "- numbat\n");
    Files.createSymbolicLink(laptop.store().resolve("app/truths.md"), outside);
    assertThat(laptop.refusal("add_finding", "project", "../out", "finding", "x"))
        .contains("cannot name a project");
    assertThat(laptop.refusal("get_memory_detail", "id", "mem:app/../../private.md"))
        .contains("NOT_FOUND");
    assertThat(
            laptop.refusal("add_note", "project", "app", "text", "x", "date", "../../2026-01-01"))
        .contains("YYYY-MM-DD");
    assertThat(laptop.refusal("pin_memory", "project", "app", "memory", "x"))
        .contains("inside the knowledge store");
    assertThat(found("numbat")).isEmpty();
    assertThat(outside).hasContent("- numbat");
  }

  @Test
  void aScopeHidesWhatBelongsToAnother() {
    add("Quokka for all");
    add("Quokka for reviewers", "scope", "reviewer");
    add("Quokka for builders", "scope", "builder");
    laptop.set("PHREN_SCOPE", "Builder");
    laptop.data("link_findings", "project", "app", "finding_text", "builders", "entity", "zoo");
    assertThat(laptop.data("get_related_docs", "entity", "zoo")).hasSize(1);
    assertThat(found("quokka"))
        .containsExactlyInAnyOrderElementsOf(Machine.column(findings(), "text"))
        .containsExactlyInAnyOrder("Quokka for all", "Quokka for builders");
  }

  @Test
  void whatNoLongerHoldsLeavesTheMainFileAfterRetentionDays() {
    laptop.write(
        FILE,
        "Prose.\n\n## %s\n- [bug] Quokka stalls\n- [decision] Quokka counts cents\n- Quokka was wrong <!-- phren:status \"retracted\" -->\n"
            .formatted(daysAgo(100)));
    assertThat(laptop.run("review", "maintain")).contains("1 stale", "0 for topic files");
    laptop.run("config", "policy", "retention", "retentionDays=90");
    assertThat(laptop.run("review", "maintain")).contains("2 for topic files");
    assertThat(laptop.read(FILE))
        .contains("Prose.", "counts cents")
        .doesNotContain("stalls", "was wrong");
    assertThat(found("quokka", "include_history", true)).hasSize(3);
    assertThat(laptop.run("review", "approve", "stalls")).startsWith("Confirmed");
  }

  @Test
  void proposalsFromTheAutoAcceptThresholdUpAreApprovedInOneStep() {
    laptop.write(
        "app/review.md",
        "## Review\n- [confidence 0.80] Quokkas bite\n- [confidence 0.60] Wombats dig\n- Numbats hide\n");
    assertThat(laptop.run("review", "approve", "--confident"))
        .isEqualToIgnoringNewLines("Added: Quokkas bite");
    laptop.run("config", "policy", "retention", "autoAcceptThreshold=0.6");
    assertThat(laptop.run("review", "approve", "--confident"))
        .isEqualToIgnoringNewLines("Added: Wombats dig");
    assertThat(laptop.read("app/review.md"))
        .contains("Numbats")
        .doesNotContain("Quokkas", "Wombats");
  }

  @Test
  void aReaderIsRefusedEveryWriteThroughEveryDoor() {
    laptop.data(
        "add_finding", "project", "app", "finding", List.of("Quokka alpha", "Quokka bravo"));
    laptop.data("add_task", "project", "app", "item", "A task");
    laptop.data("add_note", "project", "app", "text", "A note");
    laptop.run("review", "add", "-p", "app", "An item");
    String id = results("alpha").at("/0/id").asString();
    laptop.write(".config/access-control.json", "{\"admins\": [\"root\"], \"readers\": [\"ana\"]}");
    Stream.of(
            "add_finding finding x",
            "edit_finding old_text alpha new_text x",
            "remove_finding finding alpha",
            "retract_finding finding_text alpha reason x",
            "supersede_finding finding_text alpha superseded_by x",
            "resolve_contradiction finding_a alpha finding_b bravo resolution keep_a",
            "pin_memory memory x",
            "add_task item x",
            "complete_task item task",
            "remove_task item task",
            "pin_task item task",
            "add_note text x",
            "edit_note note note text x",
            "remove_note note note",
            "promote_note note note",
            "manage_review_item line item action reject")
        .map(call -> (call + " project app").split(" ", -1))
        .forEach(
            call ->
                assertThat(
                        laptop.refusal(
                            call[0], (Object[]) Arrays.copyOfRange(call, 1, call.length)))
                    .as(call[0])
                    .contains("PERMISSION_DENIED"));
    assertThat(laptop.refusal("remember", "text", "x", "repo", "app"))
        .contains("needs the role contributor");
    assertThat(laptop.refusal("revise", "id", id, "action", "retract"))
        .contains("needs the role contributor");
    Stream.of("finding add -p app x", "review maintain", "forget --yes --id " + id)
        .forEach(
            command ->
                assertThat(laptop.call(command.split(" ", -1)).err())
                    .as(command)
                    .contains("needs the role contributor"));
    assertThat(found("quokka")).hasSize(2);
    assertThat(laptop.read(".runtime/audit.log"))
        .contains(
            "add_finding project=app actor=ana",
            "denied project=app actor=ana action=retract_finding")
        .doesNotContain("Quokka");

    laptop.write(".runtime/access-control.local.json", "{\"contributors\": [\"ana\"]}");
    assertThat(add("Now it may").path("status").asString()).isEqualTo("added");
    laptop.write(".config/access-control.json", "{\n\"admins\": [\"ana\"],\n}");
    assertThat(laptop.refusal("add_finding", "project", "app", "finding", "x"))
        .contains("access-control.json, line 3");
  }
}
