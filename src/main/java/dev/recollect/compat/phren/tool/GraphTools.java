package dev.recollect.compat.phren.tool;

import static dev.recollect.compat.phren.tool.PhrenToolFactory.direct;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.graph.Graph;
import dev.recollect.frontend.mcp.Tool;
import dev.recollect.frontend.mcp.ToolEffect;
import java.util.List;

/** phren's graph module. */
final class GraphTools {
  private GraphTools() {}

  static List<Tool<?>> all() {
    return List.of(
        direct(
            "search_fragments",
            "Find the technologies, identifiers and names that the knowledge mentions.",
            Graph.Find.class,
            ToolEffect.READ,
            rows -> Texts.count(rows.size(), "fragment")),
        direct(
            "get_related_docs",
            "List the findings, tasks and sections that mention a fragment.",
            Graph.Related.class,
            ToolEffect.READ,
            rows -> Texts.count(rows.size(), "passage")),
        direct(
            "read_graph",
            "Page through the fragments, most mentioned first.",
            Graph.Read.class,
            ToolEffect.READ,
            page -> page.fragments().size() + " of " + Texts.count(page.total(), "fragment")),
        direct(
            "link_findings",
            "Link a finding to a fragment that it does not name.",
            Graph.Link.class,
            ToolEffect.WRITE,
            _ -> "Linked."),
        direct(
            "cross_project_fragments",
            "List the projects that mention a fragment.",
            Graph.Shared.class,
            ToolEffect.READ,
            rows -> Texts.count(rows.size(), "file")));
  }
}
