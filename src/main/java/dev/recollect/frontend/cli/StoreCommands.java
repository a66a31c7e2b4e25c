package dev.recollect.frontend.cli;

import static dev.recollect.frontend.cli.CliCommand.named;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.ProjectOperations;
import dev.recollect.feature.knowledge.admin.KnowledgeHealth;
import dev.recollect.feature.knowledge.admin.Profiles;
import dev.recollect.feature.knowledge.admin.Stores;
import dev.recollect.feature.knowledge.sync.Sync;
import dev.recollect.feature.operation.Operation;
import java.util.List;

/** The {@code store}, {@code sync} and {@code profile} commands. */
final class StoreCommands {
  private StoreCommands() {}

  static CliCommand store(CliCommand command) {
    return command
        .help("List, register and check the stores of written knowledge.", "projects")
        .with(
            named("list", "List the stores that are searched.")
                .runs(
                    Stores.ListAll.class,
                    stores ->
                        Table.of(
                            stores,
                            "",
                            store ->
                                List.of(
                                    store.name(),
                                    store.role().label(),
                                    store.exists()
                                        ? Texts.count(store.projects().size(), "project")
                                        : "not here yet",
                                    store.path()))),
            named("projects", "List the knowledge projects in view.")
                .runs(
                    ProjectOperations.Overviews.class,
                    projects ->
                        Table.of(
                            projects,
                            "Nothing is written yet. `recollect finding add TEXT` makes the first project.",
                            project ->
                                List.of(
                                    project.name(),
                                    requireNonNullElse(project.store(), ""),
                                    project.brief()))),
            named(
                    "add",
                    "Register a team or read-only store, and fetch it.",
                    "team --remote git@example.org:team/knowledge.git")
                .does(Stores.Add.class, StoreCommands::exchange),
            named("remove", "Stop using a store. Its folder stays.", "team")
                .runs(
                    Stores.Remove.class,
                    removed -> "Removed. Its files are still in " + removed.path()),
            named("health", "Report on the store, its sync and anything that needs attention.")
                .runs(KnowledgeHealth.Request.class, KnowledgeHealth::text));
  }

  static CliCommand sync(CliCommand command) {
    return command
        .help(
            "Commit the written knowledge, merge what other machines pushed, and push.",
            "--remote git@example.org:me/knowledge.git")
        .does(Sync.Request.class, StoreCommands::exchange);
  }

  static CliCommand profile(CliCommand command) {
    return command
        .help(
            "List or change the profiles, which choose the knowledge projects in view.", "use work")
        .runs(Profiles.ListAll.class, StoreCommands::text)
        .with(
            named("use", "Choose this machine's profile.", "work")
                .runs(Profiles.Use.class, StoreCommands::text),
            named("add", "Add projects to a profile, making it if need be.", "work shop billing")
                .runs(Profiles.Add.class, StoreCommands::text),
            named("remove", "Take projects out of a profile.", "work billing")
                .runs(Profiles.Remove.class, StoreCommands::text));
  }

  private static void exchange(Operation<Sync.Report> operation, Console console) {
    Sync.Report report = console.run(operation);
    console.report(report, Sync.Report::text);
    if (report.error().isPresent()) {
      throw new RecollectException(
          "not every store was synced; nothing is lost, so mend the cause and run this again");
    }
  }

  private static String text(Profiles.Listing listing) {
    return (listing.machine()
            + (listing.active() == null
                ? " has no profile, so every project is in view.\n"
                : " uses the profile " + listing.active() + ".\n")
            + Table.of(
                listing.profiles().stream()
                    .map(
                        row ->
                            List.of(
                                row.name(),
                                String.join(", ", row.projects()),
                                row.machines().isEmpty()
                                    ? ""
                                    : "on " + String.join(", ", row.machines())))
                    .toList()))
        .strip();
  }
}
