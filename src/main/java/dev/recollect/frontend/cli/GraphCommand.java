package dev.recollect.frontend.cli;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.graph.Graph;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "graph",
    description = "Explore the technologies, identifiers and names that the knowledge mentions.",
    footer = "%nExample:%n  recollect graph related redis",
    subcommands = {GraphCommand.Find.class, GraphCommand.Related.class, GraphCommand.Link.class})
final class GraphCommand {
  private GraphCommand() {}

  abstract static class Listing extends Reporting {
    @Mixin ProjectOption project = new ProjectOption();

    @Option(
        names = {"-k", "--limit"},
        paramLabel = "N",
        description = "How many; default 30.")
    int limit = 30;
  }

  @Command(
      name = "fragments",
      description = "List fragments, most mentioned first.",
      footer = "%nExample:%n  recollect graph fragments redis")
  static final class Find extends Listing {
    @Parameters(index = "0", arity = "0..1", paramLabel = "TEXT", description = "Part of a name.")
    @Nullable String query;

    @Override
    public void run(Console console) {
      console.report(
          json,
          console
              .desk()
              .graph()
              .search(new Graph.Find(requireNonNullElse(query, ""), project.name, limit)),
          found ->
              found.isEmpty()
                  ? "No fragment matches."
                  : Table.of(
                      found.stream()
                          .map(
                              fragment ->
                                  List.of(
                                      fragment.name(),
                                      Texts.count(fragment.refCount(), "mention"),
                                      String.join(", ", fragment.docs())))
                          .toList()));
    }
  }

  @Command(
      name = "related",
      description = "List what mentions a fragment, in every project.",
      footer = "%nExample:%n  recollect graph related redis")
  static final class Related extends Listing {
    @Parameters(index = "0", paramLabel = "FRAGMENT", description = "Its name.")
    String name = "";

    @Override
    public void run(Console console) {
      console.report(
          json,
          console.desk().graph().related(new Graph.Related(name, project.name, limit)),
          found ->
              found.isEmpty()
                  ? "Nothing mentions it. `recollect graph fragments` lists the fragments."
                  : Table.of(
                      found.stream()
                          .map(
                              passage ->
                                  List.of(
                                      passage.id().toString(),
                                      passage.sourceDoc(),
                                      Texts.oneLine(passage.snippet())))
                          .toList()));
    }
  }

  @Command(
      name = "link",
      description = "Link a finding to a fragment that it does not name.",
      footer = "%nExample:%n  recollect graph link \"retry budget\" billing")
  static final class Link extends Reporting {
    @Parameters(index = "0", paramLabel = "FINDING", description = "Its id, or part of its text.")
    String finding = "";

    @Parameters(index = "1", paramLabel = "FRAGMENT", description = "A name.")
    String name = "";

    @Mixin ProjectOption project = new ProjectOption();

    @Option(names = "--relation", paramLabel = "WORD", description = "Default: mentions.")
    @Nullable String relation;

    @Override
    public void run(Console console) {
      console.report(
          json,
          console
              .desk()
              .graph()
              .link(
                  new Graph.Link(
                      requireNonNullElse(project.name, ""), finding, name, relation, null)),
          link -> "Linked " + link.finding() + " to " + link.entity() + ".");
    }
  }
}
