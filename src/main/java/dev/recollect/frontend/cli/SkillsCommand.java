package dev.recollect.frontend.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.skill.Skills;
import dev.recollect.feature.setup.SkillCopier;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "skills",
    description = "List, write and approve skills.",
    footer = "%nExample:%n  recollect skills list --project shop",
    subcommands = {
      SkillsCommand.ListAll.class,
      SkillsCommand.Show.class,
      SkillsCommand.Add.class,
      SkillsCommand.Remove.class,
      SkillsCommand.Enable.class,
      SkillsCommand.Disable.class,
      SkillsCommand.Approve.class,
      SkillsCommand.Mirror.class,
      SkillsCommand.Resolve.class
    })
final class SkillsCommand extends Reporting {

  @Override
  public void run(Console console) {
    list(console, json, null);
  }

  private static void list(Console console, boolean json, @Nullable String project) {
    Skills.Listing listing = console.desk().skills().list(new Skills.Scope(project));
    listing.problems().forEach(problem -> console.notice(problem.message()));
    console.report(
        json,
        listing,
        _ ->
            listing.skills().isEmpty()
                ? "No skills yet. `recollect skills add FILE` adds one."
                : Table.of(
                    listing.skills().stream()
                        .map(
                            skill ->
                                List.of(
                                    skill.name(),
                                    skill.source(),
                                    !skill.approved()
                                        ? "needs approval"
                                        : skill.enabled() ? "enabled" : "disabled",
                                    skill.command(),
                                    Texts.oneLine(requireNonNullElse(skill.description(), ""))))
                        .toList()));
  }

  @Command(
      name = "list",
      description = "List the skills of every scope, or those in force in one project.",
      footer = "%nExample:%n  recollect skills list --project shop")
  static final class ListAll extends Reporting {
    @Mixin ProjectOption project = new ProjectOption();

    @Override
    public void run(Console console) {
      list(console, json, project.name);
    }
  }

  abstract static class OnOne extends Reporting {
    @Parameters(index = "0", paramLabel = "NAME", description = "The skill's file or folder name.")
    String name = "";

    @Mixin ProjectOption project = new ProjectOption();

    Skills.Named skill() {
      return new Skills.Named(name, project.name);
    }
  }

  @Command(
      name = "show",
      description =
          "Print a skill and name its other files; print those too if it waits for approval.",
      footer = "%nExample:%n  recollect skills show release --project global")
  static final class Show extends OnOne {

    @Override
    public void run(Console console) {
      Skills skills = console.desk().skills();
      Skills.Shown shown = skills.read(skill());
      if (!shown.approved()) {
        console.stopMasking();
      }
      console.report(
          json,
          shown,
          skill ->
              skill.content()
                  + (skill.files().size() > 1 ? "\nFiles: " + String.join(", ", skill.files()) : "")
                  + (skill.approved() ? "" : toApprove(skills, skill)));
    }

    private String toApprove(Skills skills, Skills.Shown skill) {
      return skills.attachments(skill()).stream()
              .map(
                  file ->
                      "\n\n==> %s <==\n%s"
                          .formatted(
                              file.path(),
                              requireNonNullElse(
                                  file.text(), Texts.count(file.bytes(), "byte") + ", not text")))
              .collect(Collectors.joining())
          + "\n\nTo approve exactly this: recollect skills approve %s%s --as-shown %s"
              .formatted(
                  Texts.shellWord(name),
                  project.name == null ? "" : " --project " + Texts.shellWord(project.name),
                  skill.version());
    }
  }

  @Command(
      name = "add",
      description = "Create or replace a skill from a Markdown file.",
      footer = "%nExample:%n  recollect skills add release.md --project shop")
  static final class Add extends Reporting {
    @Parameters(
        index = "0",
        paramLabel = "FILE",
        description = "The skill, or - for standard input.")
    String file = "";

    @Option(names = "--name", paramLabel = "NAME", description = "Default: the file's.")
    @Nullable String name;

    @Option(names = "--project", paramLabel = "NAME", description = "Default: global.")
    @Nullable String project;

    @Override
    public void run(Console console) {
      Path path = console.call.environment().resolve(file);
      Path named = path.endsWith("SKILL.md") ? requireNonNull(path.getParent()) : path;
      Skills.Written written =
          console
              .desk()
              .skills()
              .write(
                  new Skills.Write(
                      requireNonNullElse(name, String.valueOf(named.getFileName())),
                      console.contentOf(file),
                      requireNonNullElse(project, Note.GLOBAL),
                      null));
      written.problems().forEach(problem -> console.notice(problem.message()));
      console.report(json, written, _ -> "Wrote " + written.path());
    }
  }

  @Command(
      name = "remove",
      description = "Remove a skill.",
      footer = "%nExample:%n  recollect skills remove release --project shop")
  static final class Remove extends OnOne {

    @Override
    public void run(Console console) {
      console.report(
          json, console.desk().skills().remove(skill()), gone -> "Removed " + gone.path());
    }
  }

  abstract static class Switch extends Reporting {
    @Parameters(paramLabel = "NAME", description = "The skill's file or folder name.")
    String name = "";

    @Option(names = "--project", paramLabel = "NAME", description = "Default: global.")
    String project = Note.GLOBAL;

    @Override
    public void run(Console console) {
      console.report(
          json,
          console.desk().skills().toggle(new Skills.Toggle(name, this instanceof Enable, project)),
          done ->
              (done.enabled() ? "Enabled " : "Disabled ")
                  + done.name()
                  + " for "
                  + done.project()
                  + ".");
    }
  }

  @Command(
      name = "enable",
      description = "Enable a skill on this machine.",
      footer = "%nExample:%n  recollect skills enable release --project shop")
  static final class Enable extends Switch {}

  @Command(
      name = "disable",
      description = "Disable a skill on this machine.",
      footer = "%nExample:%n  recollect skills disable release --project shop")
  static final class Disable extends Switch {}

  @Command(
      name = "sync",
      description = "Copy the enabled skills to where the wired agents look.",
      footer = "%nExample:%n  recollect skills sync --here")
  static final class Mirror extends Reporting {
    @Option(
        names = "--here",
        description = "From now on, also copy this project's own skills into this work tree.")
    boolean here;

    @Override
    public void run(Console console) {
      SkillCopier.Report report = SkillCopier.sync(console.desk().access(), here);
      report
          .leftAlone()
          .forEach(path -> console.notice(path + " is yours or was edited, and was left alone"));
      console.report(
          json,
          report,
          _ ->
              "Wrote %s and removed %d."
                  .formatted(
                      Texts.count(report.written().size(), "file"), report.removed().size()));
    }
  }

  @Command(
      name = "approve",
      description =
          "Let a skill from another machine take effect here, as it is now. Read it first.",
      footer = "%nExample:%n  recollect skills approve release --project global")
  static final class Approve extends Reporting {
    @Parameters(index = "0", arity = "0..1", paramLabel = "NAME", description = "The skill.")
    @Nullable String name;

    @Mixin ProjectOption project = new ProjectOption();

    @Option(names = "--all", description = "Every skill that waits.")
    boolean all;

    @Option(
        names = "--as-shown",
        paramLabel = "VERSION",
        description = "Refuse if any file has changed since `skills show` printed this version.")
    @Nullable String version;

    @Override
    public void run(Console console) {
      if (all == (name != null)) {
        List<String> waiting = console.desk().skills().waiting();
        throw new UsageException(
            "name one skill, or give --all; "
                + (waiting.isEmpty() ? "none waits" : "these wait: " + String.join(", ", waiting)));
      }
      console.report(
          json,
          console.desk().skills().approve(new Skills.Approve(name, project.name, version)),
          done ->
              done.paths().isEmpty()
                  ? "No skill waits for approval."
                  : "Approved " + String.join(", ", done.paths()));
    }
  }

  @Command(
      name = "resolve",
      description = "Print a project's skill-manifest.json.",
      footer = "%nExample:%n  recollect skills resolve --project shop")
  static final class Resolve extends Reporting {
    @Option(
        names = "--project",
        paramLabel = "NAME",
        description = "Default: the current repository's.")
    @Nullable String project;

    @Override
    public void run(Console console) {
      KnowledgeServices desk = console.desk();
      console.printAsIs(
          desk.skills().manifest(desk.access().projectFolder(project)).json().strip());
    }
  }
}
