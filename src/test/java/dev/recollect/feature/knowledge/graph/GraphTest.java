package dev.recollect.feature.knowledge.graph;

import static dev.recollect.testing.Machine.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import dev.recollect.testing.TestHome;
import dev.recollect.testing.WithMachines;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class GraphTest extends WithMachines {
  @BeforeEach
  void writeTwoProjects() {
    laptop
        .write(
            "shop/FINDINGS.md",
            """
        ## 2026-01-01

        - Redis holds the carts, see `CartStore` in `cart.py` <!-- fid:aaaaaaaa --> <!-- created: 2026-01-01 --> <!-- phren:status "active" -->
        - The Payment Gateway needs PostgreSQL and redis
        - Kafka is gone <!-- phren:status "retracted" -->
        - Refunds go through the ledger
        """)
        .write("shop/CLAUDE.md", "<!-- phren:fragments: ledger -->\n")
        .write(
            "infra/tasks.md",
            "- [ ] Upgrade Redis to 7.2.1\n  GitHub: #1 https://github.com/o/r/issues/1\n");
  }

  @Test
  void fragmentsComeFromLiveTextAndNeverFromMetadata() {
    assertThat(column(laptop.data("read_graph").path("fragments"), "name"))
        .containsExactly("redis", "cartstore", "ledger", "payment gateway", "postgres");
    assertThat(laptop.data("read_graph", "limit", 2, "offset", 1).path("hasMore").asBoolean())
        .isTrue();
    assertThat(column(laptop.data("search_fragments", "query", "GATE"), "type"))
        .containsExactly("concept");
    assertThat(column(laptop.data("get_related_docs", "entity", "PostgreSQL"), "snippet"))
        .containsExactly("The Payment Gateway needs PostgreSQL and redis");
    assertThat(
            column(
                laptop.data(
                    "cross_project_fragments", "entity", "redis", "exclude_project", "shop"),
                "docKey"))
        .containsExactly("infra/tasks.md");
  }

  @Test
  void linkingAtOnceAndTwiceLeavesSearchWorking() {
    laptop.data(
        "link_findings",
        "project",
        "shop",
        "finding_text",
        "holds the carts",
        "entity",
        "Checkout",
        "relation",
        "explains");
    laptop.data(
        "link_findings",
        "project",
        "shop",
        "finding_text",
        "fid:aaaaaaaa",
        "entity",
        "Checkout",
        "relation",
        "explains");
    assertThat(column(laptop.data("get_related_docs", "entity", "checkout"), "relation"))
        .containsExactly("explains");
    assertThat(Json.MAPPER.readTree(laptop.read(".runtime/manual-links.json"))).hasSize(1);
    assertThat(laptop.data("search_knowledge", "query", "carts").path("results")).hasSize(1);
    assertThat(
            laptop.refusal(
                "link_findings", "project", "shop", "finding_text", "no such", "entity", "x"))
        .contains("NOT_FOUND");
    assertThat(laptop.run("graph", "related", "checkout")).contains("holds the carts");
  }

  @Test
  void aDrawingKeepsToItsLimitAndEveryEdgeHasItsNodes() {
    try (TestHome home = new TestHome(scratch).set("PHREN_PATH", laptop.store().toString())) {
      GraphDrawing drawing = home.run(home.caller(), new Graph.Draw(null, 3));
      assertThat(drawing.nodes())
          .filteredOn(node -> node.kind() == GraphDrawing.Kind.ENTRY)
          .hasSize(3);
      assertThat(drawing.omitted()).isEqualTo(1);
      assertThat(
              drawing.edges().stream()
                  .flatMap(edge -> Stream.of(edge.from(), edge.to()))
                  .distinct())
          .containsExactlyInAnyOrderElementsOf(
              drawing.nodes().stream().map(GraphDrawing.Node::id).toList());
    }
  }
}
