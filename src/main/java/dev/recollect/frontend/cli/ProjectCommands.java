package dev.recollect.frontend.cli;

import static dev.recollect.frontend.cli.CliCommand.named;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.admin.ProjectArchiver;
import dev.recollect.feature.knowledge.admin.ProjectCreator;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.project.ProjectAdmin;
import dev.recollect.feature.setup.ConfigOperations;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code projects} and {@code exclude} commands. */
final class ProjectCommands {
  private ProjectCommands() {}

  record OneProject(@Positional("PROJECT") @Help("A knowledge project") String project) {}

  static CliCommand projects(CliCommand command) {
    return command
        .help("List the known projects, or mend them.", "merge shop-old shop")
        .does(ProjectAdmin.Listing.class, ProjectCommands::list)
        .with(
            named("list", "List the known projects.", "--json")
                .does(ProjectAdmin.Listing.class, ProjectCommands::list),
            named("merge", "Make two projects one.", "shop-old shop")
                .runs(ProjectAdmin.Merge.class, merged -> Table.of(List.of(row(merged)))),
            named("rename", "Change a project's short name.", "api billing-api")
                .runs(ProjectAdmin.Rename.class, renamed -> Table.of(List.of(row(renamed)))),
            named("add", "Make a knowledge project for a folder.", "~/work/shop")
                .runs(
                    ProjectCreator.Request.class,
                    added -> "Added " + added.project() + " for " + added.path()),
            named("export", "Print a project's written knowledge as JSON.", "shop > shop.json")
                .withoutJson()
                .does(
                    ProjectArchiver.Export.class,
                    (export, console) ->
                        console.printAsIs(JsonAndYaml.indented(console.run(export)))),
            named("import", "Import a project's written knowledge.", "shop.json --as shop-2")
                .runs(
                    ProjectArchiver.Import.class,
                    done ->
                        "Imported %s into %s.%s"
                            .formatted(
                                Texts.count(done.files().size(), "file"),
                                done.project(),
                                done.backup() == null
                                    ? ""
                                    : " Those replaced are in " + done.backup())),
            named("archive", "Take a project's written knowledge out of use.", "shop")
                .does(
                    OneProject.class,
                    (one, console) -> move(console, one, ProjectArchiver.Action.ARCHIVE)),
            named("unarchive", "Bring an archived project back.", "shop")
                .does(
                    OneProject.class,
                    (one, console) -> move(console, one, ProjectArchiver.Action.UNARCHIVE)));
  }

  static CliCommand exclude(CliCommand command) {
    return command
        .help(
            "Keep a folder's conversations, code and commits out from now on.", "~/clients/secret")
        .runs(
            ConfigOperations.Exclude.class,
            result ->
                result.path()
                    + (result.excluded() ? " is excluded." : " is no longer excluded.")
                    + result.repos().stream()
                        .map(
                            repo ->
                                "\nWhat is stored from there stays until `recollect forget --repo "
                                    + Texts.shellWord(repo)
                                    + "`.")
                        .collect(Collectors.joining()));
  }

  private static void list(ProjectAdmin.Listing request, Console console) {
    List<ProjectAdmin.Summary> all = console.run(request);
    console.report(
        Map.of("projects", all),
        _ ->
            Table.of(
                all,
                "No projects yet. Run `recollect index` in a repository.",
                ProjectCommands::row));
  }

  private static void move(Console console, OneProject one, ProjectArchiver.Action action) {
    console.report(
        console.run(new ProjectArchiver.Manage(one.project(), action)),
        moved -> "Moved to " + requireNonNullElse(moved.archivePath(), moved.path()));
  }

  private static List<String> row(ProjectAdmin.Summary project) {
    return List.of(
        project.name(),
        Texts.count(project.items(), "item"),
        Stream.concat(project.remotes().stream(), project.folders().stream())
            .limit(3)
            .collect(Collectors.joining(", ")));
  }
}
