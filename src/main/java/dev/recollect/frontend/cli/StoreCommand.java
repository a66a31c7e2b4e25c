package dev.recollect.frontend.cli;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.ProjectOverview;
import dev.recollect.feature.knowledge.admin.KnowledgeHealth;
import dev.recollect.feature.knowledge.admin.Stores;
import dev.recollect.feature.knowledge.store.StoreAccess;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "store",
    description = "List, register and check the stores of written knowledge.",
    footer = "%nExample:%n  recollect store projects",
    subcommands = {
      StoreCommand.ListAll.class,
      StoreCommand.Contents.class,
      StoreCommand.Add.class,
      StoreCommand.Remove.class,
      StoreCommand.Check.class
    })
final class StoreCommand {
  private StoreCommand() {}

  @Command(
      name = "list",
      description = "List the stores that are searched.",
      footer = "%nExample:%n  recollect store list")
  static final class ListAll extends Reporting {
    @Override
    public void run(Console console) {
      console.report(
          json,
          console.desk().stores().list(),
          stores ->
              Table.of(
                  stores.stream()
                      .map(
                          store ->
                              List.of(
                                  store.name(),
                                  store.role().label(),
                                  store.exists()
                                      ? Texts.count(store.projects().size(), "project")
                                      : "not here yet",
                                  store.path()))
                      .toList()));
    }
  }

  @Command(
      name = "projects",
      description = "List the knowledge projects in view.",
      footer = "%nExample:%n  recollect store projects")
  static final class Contents extends Reporting {
    @Override
    public void run(Console console) {
      StoreAccess access = console.desk().access();
      console.report(
          json,
          access.projectFolders().stream()
              .map(projectFolder -> ProjectOverview.of(access, projectFolder))
              .toList(),
          projects ->
              projects.isEmpty()
                  ? "Nothing is written yet. `recollect finding add TEXT` makes the first project."
                  : Table.of(
                      projects.stream()
                          .map(
                              project ->
                                  List.of(
                                      project.name(),
                                      requireNonNullElse(project.store(), ""),
                                      project.brief()))
                          .toList()));
    }
  }

  @Command(
      name = "add",
      description = "Register a team or read-only store, and fetch it.",
      footer = "%nExample:%n  recollect store add team --remote git@example.org:team/knowledge.git")
  static final class Add extends Reporting {
    @Parameters(index = "0", paramLabel = "NAME", description = "A name for it.")
    String name = "";

    @Option(names = "--remote", paramLabel = "URL", description = "Its git remote.")
    @Nullable String remote;

    @Option(names = "--path", paramLabel = "DIR", description = "Default: beside your own store.")
    @Nullable String path;

    @Option(names = "--read-only", description = "Only pull and search it.")
    boolean readOnly;

    @Option(
        names = "--project",
        paramLabel = "NAME",
        description = "Take only this project; can be repeated.")
    List<String> projects = new ArrayList<>();

    @Override
    public void run(Console console) {
      SyncCommand.print(
          console,
          json,
          console.desk().stores().add(new Stores.Add(name, path, remote, readOnly, projects)));
    }
  }

  @Command(
      name = "remove",
      description = "Stop using a store. Its folder stays.",
      footer = "%nExample:%n  recollect store remove team")
  static final class Remove extends Reporting {
    record Removed(String path) {}

    @Parameters(index = "0", paramLabel = "NAME", description = "Its name.")
    String name = "";

    @Override
    public void run(Console console) {
      console.report(
          json,
          new Removed(console.desk().stores().remove(name).toString()),
          removed -> "Removed. Its files are still in " + removed.path());
    }
  }

  @Command(
      name = "health",
      description = "Report on the store, its sync and anything that needs attention.",
      footer = "%nExample:%n  recollect store health")
  static final class Check extends Reporting {

    @Override
    public void run(Console console) {
      console.report(
          json, console.desk().health(new KnowledgeHealth.Request(true)), KnowledgeHealth::text);
    }
  }
}
