package dev.recollect.frontend.cli;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.admin.ProjectArchiver;
import dev.recollect.feature.knowledge.admin.ProjectCreator;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The parts of {@code projects} that concern written knowledge. */
final class ProjectKnowledgeCommands {
  private ProjectKnowledgeCommands() {}

  @Command(
      name = "add",
      description = "Make a knowledge project for a folder.",
      footer = "%nExample:%n  recollect projects add ~/work/shop")
  static final class Add extends Reporting {
    @Parameters(
        index = "0",
        arity = "0..1",
        paramLabel = "PATH",
        description = "Default: this folder.")
    @Nullable String path;

    @Option(names = "--profile", paramLabel = "NAME", description = "Default: this machine's.")
    @Nullable String profile;

    @Option(
        names = "--ownership",
        paramLabel = "MODE",
        description = "detached, phren-managed or repo-managed.")
    @Nullable String ownership;

    @Option(names = "--store", paramLabel = "NAME", description = "A team store.")
    @Nullable String store;

    @Override
    public void run(Console console) {
      console.report(
          json,
          ProjectCreator.add(
              console.desk().access(),
              new ProjectCreator.Request(requireNonNullElse(path, "."), profile, ownership, store)),
          added -> "Added " + added.project() + " for " + added.path());
    }
  }

  @Command(
      name = "export",
      description = "Print a project's written knowledge as JSON.",
      footer = "%nExample:%n  recollect projects export shop > shop.json")
  static final class Export implements Action {
    @Parameters(index = "0", paramLabel = "PROJECT", description = "A knowledge project.")
    String project = "";

    @Override
    public void run(Console console) {
      console.printAsIs(
          JsonAndYaml.indented(
              console.desk().shelving().export(new ProjectArchiver.Export(project))));
    }
  }

  @Command(
      name = "import",
      description = "Import a project's written knowledge.",
      footer = "%nExample:%n  recollect projects import shop.json --as shop-2")
  static final class Import extends Reporting {
    @Parameters(
        index = "0",
        paramLabel = "FILE",
        description = "An export, or - for standard input.")
    String file = "";

    @Option(names = "--as", paramLabel = "NAME", description = "Import under this name.")
    @Nullable String project;

    @Option(names = "--overwrite", description = "Replace the files of an existing project.")
    boolean overwrite;

    @Override
    public void run(Console console) {
      console.report(
          json,
          console
              .desk()
              .shelving()
              .importProject(
                  new ProjectArchiver.Import(console.contentOf(file), project, overwrite)),
          done ->
              "Imported "
                  + Texts.count(done.files().size(), "file")
                  + " into "
                  + done.project()
                  + "."
                  + (done.backup() == null ? "" : " Those replaced are in " + done.backup()));
    }
  }

  @Command(
      name = "archive",
      description = "Take a project's written knowledge out of use.",
      footer = "%nExample:%n  recollect projects archive shop")
  static final class Shelve extends Reporting {
    @Parameters(index = "0", paramLabel = "PROJECT", description = "A knowledge project.")
    String project = "";

    @Override
    public void run(Console console) {
      console.report(
          json,
          console
              .desk()
              .shelving()
              .manage(new ProjectArchiver.Manage(project, ProjectArchiver.Action.ARCHIVE)),
          moved -> "Moved to " + moved.archivePath());
    }
  }

  @Command(
      name = "unarchive",
      description = "Bring an archived project back.",
      footer = "%nExample:%n  recollect projects unarchive shop")
  static final class Restore extends Reporting {
    @Parameters(index = "0", paramLabel = "PROJECT", description = "A knowledge project.")
    String project = "";

    @Override
    public void run(Console console) {
      console.report(
          json,
          console
              .desk()
              .shelving()
              .manage(new ProjectArchiver.Manage(project, ProjectArchiver.Action.UNARCHIVE)),
          moved -> "Moved to " + moved.path());
    }
  }
}
