package dev.recollect.compat.phren.tool;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.graph.Graph;
import dev.recollect.frontend.mcp.Tool;
import dev.recollect.frontend.mcp.ToolEffect;
import java.util.List;

/** phren's graph module. */
final class GraphTools {
  private GraphTools() {}

  static List<Tool<?>> of(PhrenToolFactory box) {
    return List.of(
        box.tool(
            "search_fragments",
            "Find the technologies, identifiers and names that the knowledge mentions.",
            Graph.Find.class,
            ToolEffect.READ,
            (desk, request) -> counted(desk.graph().search(request), "fragment")),
        box.tool(
            "get_related_docs",
            "List the findings, tasks and sections that mention a fragment.",
            Graph.Related.class,
            ToolEffect.READ,
            (desk, request) -> counted(desk.graph().related(request), "passage")),
        box.tool(
            "read_graph",
            "Page through the fragments, most mentioned first.",
            Graph.Read.class,
            ToolEffect.READ,
            (desk, request) -> {
              Graph.Page page = desk.graph().read(request);
              return new PhrenReply(
                  page.fragments().size() + " of " + Texts.count(page.total(), "fragment"), page);
            }),
        box.tool(
            "link_findings",
            "Link a finding to a fragment that it does not name.",
            Graph.Link.class,
            ToolEffect.WRITE,
            (desk, request) -> new PhrenReply("Linked.", desk.graph().link(request))),
        box.tool(
            "cross_project_fragments",
            "List the projects that mention a fragment.",
            Graph.Shared.class,
            ToolEffect.READ,
            (desk, request) -> counted(desk.graph().shared(request), "file")));
  }

  private static PhrenReply counted(List<?> rows, String noun) {
    return new PhrenReply(Texts.count(rows.size(), noun), rows);
  }
}
