package dev.recollect.frontend.cli;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.project.ProjectAdmin;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "projects",
    description = "List the known projects, or mend them.",
    footer = "%nExample:%n  recollect projects merge shop-old shop",
    subcommands = {
      ProjectsCommand.ListAll.class,
      ProjectsCommand.Merge.class,
      ProjectsCommand.Rename.class,
      ProjectKnowledgeCommands.Add.class,
      ProjectKnowledgeCommands.Export.class,
      ProjectKnowledgeCommands.Import.class,
      ProjectKnowledgeCommands.Shelve.class,
      ProjectKnowledgeCommands.Restore.class
    })
final class ProjectsCommand extends Reporting {
  record Listing(List<ProjectAdmin.Summary> projects) {}

  @Override
  public void run(Console console) {
    list(console, json);
  }

  private static void list(Console console, boolean json) {
    Listing listing =
        new Listing(console.services().projects.run(console.caller(), new ProjectAdmin.Listing()));
    console.report(
        json,
        listing,
        _ ->
            listing.projects().isEmpty()
                ? "No projects yet. Run `recollect index` in a repository."
                : Table.of(listing.projects().stream().map(ProjectsCommand::row).toList()));
  }

  private static List<String> row(ProjectAdmin.Summary project) {
    return List.of(
        project.name(),
        Texts.count(project.items(), "item"),
        Stream.concat(project.remotes().stream(), project.folders().stream())
            .limit(3)
            .collect(Collectors.joining(", ")));
  }

  @Command(
      name = "list",
      description = "List the known projects.",
      footer = "%nExample:%n  recollect projects list --json")
  static final class ListAll extends Reporting {
    @Override
    public void run(Console console) {
      list(console, json);
    }
  }

  @Command(
      name = "merge",
      description = "Make two projects one.",
      footer = "%nExample:%n  recollect projects merge shop-old shop")
  static final class Merge extends Reporting {
    @Parameters(index = "0", paramLabel = "FROM", description = "The project that goes.")
    String from = "";

    @Parameters(
        index = "1",
        paramLabel = "INTO",
        description = "The project that takes its items and folders.")
    String into = "";

    @Override
    public void run(Console console) {
      console.report(
          json,
          console
              .services()
              .mergeProjects
              .run(console.caller(), new ProjectAdmin.Merge(from, into)),
          merged -> Table.of(List.of(row(merged))));
    }
  }

  @Command(
      name = "rename",
      description = "Change a project's short name.",
      footer = "%nExample:%n  recollect projects rename api billing-api")
  static final class Rename extends Reporting {
    @Parameters(index = "0", paramLabel = "OLD", description = "Its name now.")
    String from = "";

    @Parameters(index = "1", paramLabel = "NEW", description = "Its new name.")
    String to = "";

    @Override
    public void run(Console console) {
      console.report(
          json,
          console.services().renameProject.run(console.caller(), new ProjectAdmin.Rename(from, to)),
          renamed -> Table.of(List.of(row(renamed))));
    }
  }
}
