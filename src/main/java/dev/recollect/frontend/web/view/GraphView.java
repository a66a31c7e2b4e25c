package dev.recollect.frontend.web.view;

import static j2html.TagCreator.aside;
import static j2html.TagCreator.attrs;
import static j2html.TagCreator.div;
import static j2html.TagCreator.input;
import static j2html.TagCreator.p;
import static j2html.TagCreator.script;
import static j2html.TagCreator.span;
import static j2html.TagCreator.tag;
import static j2html.TagCreator.text;

import dev.recollect.base.util.Json;
import dev.recollect.feature.knowledge.graph.Graph;
import dev.recollect.feature.knowledge.graph.GraphDrawing;
import dev.recollect.frontend.web.site.Assets;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.Forms;
import dev.recollect.frontend.web.site.Page;
import dev.recollect.frontend.web.site.PageRequest;
import dev.recollect.frontend.web.site.Site;

/** The fragment graph. The server picks its nodes, and {@code graph.js} lays them out. */
public final class GraphView {
  private static final int MOST_ENTRIES = 400;

  public void mount(Site site) {
    site.view(PageLinks.GRAPH, this::show);
  }

  private Page show(PageRequest request) {
    GraphDrawing drawing =
        request.run(new Graph.Draw(request.fields().orNull("project"), MOST_ENTRIES));
    return Page.of(
        PageLinks.GRAPH,
        "Graph",
        Components.heading(
            "Graph", text("Projects, what is written in them, and the things that it names")),
        Forms.live(PageLinks.GRAPH, div(attrs(".filter-row"), ReviewView.projectFilter(request))),
        div(drawing.nodes().isEmpty()
                ? Components.empty(
                    "Nothing to draw yet",
                    "The graph grows from findings that name libraries, services and files. Add one to a project.")
                : div(
                        attrs(".graph"),
                        tag("svg").attr("role", "group").attr("aria-label", "The graph"),
                        aside(
                            attrs(".panel"),
                            input()
                                .withType("search")
                                .withPlaceholder("Find a node")
                                .attr("aria-label", "Find a node"),
                            Components.meta(
                                span(attrs(".agent.project"), "project"),
                                span(attrs(".agent.fragment"), "fragment"),
                                span(attrs(".agent"), "entry")),
                            p(
                                attrs(".muted"),
                                "Drag to move, and scroll or press + and − to zoom."
                                    + (drawing.omitted() == 0
                                        ? ""
                                        : " %s more did not fit; choose a project."
                                            .formatted(Components.number(drawing.omitted())))),
                            div(attrs(".about"))))
                    .withData("drawing", Json.MAPPER.writeValueAsString(drawing)))
            .withId("results"),
        script().withSrc(Assets.addressOf("graph.js")));
  }
}
