package dev.recollect.frontend.cli;

import static dev.recollect.frontend.cli.CliCommand.named;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.graph.Graph;
import java.util.List;

/** The {@code graph} command. */
final class GraphCommands {
  private GraphCommands() {}

  static CliCommand graph(CliCommand command) {
    return command
        .help(
            "Explore the technologies, identifiers and names that the knowledge mentions.",
            "related redis")
        .with(
            named("fragments", "List fragments, most mentioned first.", "redis")
                .runs(
                    Graph.Find.class,
                    found ->
                        Table.of(
                            found,
                            "No fragment matches.",
                            fragment ->
                                List.of(
                                    fragment.name(),
                                    Texts.count(fragment.refCount(), "mention"),
                                    String.join(", ", fragment.docs())))),
            named("related", "List what mentions a fragment, in every project.", "redis")
                .runs(
                    Graph.Related.class,
                    found ->
                        Table.of(
                            found,
                            "Nothing mentions it. `recollect graph fragments` lists the fragments.",
                            passage ->
                                List.of(
                                    passage.id().toString(),
                                    passage.sourceDoc(),
                                    Texts.oneLine(passage.snippet())))),
            named(
                    "link",
                    "Link a finding to a fragment that it does not name.",
                    "\"retry budget\" billing")
                .runs(
                    Graph.Link.class,
                    link -> "Linked " + link.finding() + " to " + link.entity() + "."));
  }
}
