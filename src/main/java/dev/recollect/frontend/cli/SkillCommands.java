package dev.recollect.frontend.cli;

import static dev.recollect.frontend.cli.CliCommand.named;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.skill.Skills;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.setup.SkillCopier;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code skills} command. */
final class SkillCommands {
  private SkillCommands() {}

  record Add(
      @Positional("FILE") @Help("The skill, or a dash for standard input") String file,
      @Help("Default: the file's") @Nullable String name,
      @Default(Note.GLOBAL) String project) {}

  record Switch(
      @Positional("NAME") @Help("The skill's file or folder name") String name,
      @Default(Note.GLOBAL) String project) {}

  record Approve(
      @Positional("NAME") @Help("The skill's file or folder name") @Nullable String name,
      @Nullable String project,
      @Help("Every skill that waits") boolean all,
      @Help("Refuse if any file has changed since `skills show` printed this version")
          @Nullable String asShown) {}

  static CliCommand skills(CliCommand command) {
    return command
        .help("List, write and approve skills.", "list --project shop")
        .does(Skills.Scope.class, SkillCommands::list)
        .with(
            named(
                    "list",
                    "List the skills of every scope, or those in force in one project.",
                    "--project shop")
                .does(Skills.Scope.class, SkillCommands::list),
            named(
                    "show",
                    "Print a skill and name its other files; print those too if it waits for approval.",
                    "release --project global")
                .does(Skills.Named.class, SkillCommands::show),
            named(
                    "add",
                    "Create or replace a skill from a Markdown file.",
                    "release.md --project shop")
                .does(Add.class, SkillCommands::add),
            named("remove", "Remove a skill.", "release --project shop")
                .runs(Skills.Remove.class, gone -> "Removed " + gone.path()),
            named("enable", "Enable a skill on this machine.", "release --project shop")
                .does(Switch.class, (skill, console) -> turn(console, skill, true)),
            named("disable", "Disable a skill on this machine.", "release --project shop")
                .does(Switch.class, (skill, console) -> turn(console, skill, false)),
            named(
                    "approve",
                    "Let a skill from another machine take effect here, as it is now. Read it first.",
                    "release --project global")
                .does(Approve.class, SkillCommands::approve),
            named("sync", "Copy the enabled skills to where the wired agents look.", "--here")
                .does(SkillCopier.Request.class, SkillCommands::copy),
            named("resolve", "Print a project's skill-manifest.json.", "--project shop")
                .does(
                    Skills.Resolve.class,
                    (request, console) -> console.printAsIs(console.run(request).json().strip())));
  }

  private static void list(Skills.Scope request, Console console) {
    Skills.Listing listing = console.run(request);
    listing.problems().forEach(problem -> console.notice(problem.message()));
    console.report(
        listing,
        _ ->
            Table.of(
                listing.skills(),
                "No skills yet. `recollect skills add FILE` adds one.",
                skill ->
                    List.of(
                        skill.name(),
                        skill.source(),
                        !skill.approved()
                            ? "needs approval"
                            : skill.enabled() ? "enabled" : "disabled",
                        skill.command(),
                        Texts.oneLine(requireNonNullElse(skill.description(), "")))));
  }

  private static void show(Skills.Named request, Console console) {
    console.report(
        console.run(request),
        skill ->
            skill.content()
                + (skill.files().size() > 1 ? "\nFiles: " + String.join(", ", skill.files()) : "")
                + (skill.approved() ? "" : toApprove(console, request, skill)));
  }

  private static String toApprove(Console console, Skills.Named request, Skills.Shown skill) {
    return console.run(new Skills.Attachments(request)).stream()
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
                Texts.shellWord(request.name()),
                request.project() == null ? "" : " --project " + Texts.shellWord(request.project()),
                skill.version());
  }

  private static void add(Add request, Console console) {
    Path path = console.call.environment().resolve(request.file());
    Path named = path.endsWith("SKILL.md") ? requireNonNull(path.getParent()) : path;
    Skills.Written written =
        console.run(
            new Skills.Write(
                requireNonNullElse(request.name(), String.valueOf(named.getFileName())),
                console.contentOf(request.file()),
                request.project(),
                null));
    written.problems().forEach(problem -> console.notice(problem.message()));
    console.report(written, _ -> "Wrote " + written.path());
  }

  private static void turn(Console console, Switch skill, boolean on) {
    console.report(
        console.run(new Skills.Toggle(skill.name(), on, skill.project())),
        done ->
            (done.enabled() ? "Enabled " : "Disabled ")
                + done.name()
                + " for "
                + done.project()
                + ".");
  }

  private static void approve(Approve request, Console console) {
    if (request.all() == (request.name() != null)) {
      List<String> waiting = console.run(new Skills.Waiting());
      throw new UsageException(
          "name one skill, or give --all; "
              + (waiting.isEmpty() ? "none waits" : "these wait: " + String.join(", ", waiting)));
    }
    console.report(
        console.run(new Skills.Approve(request.name(), request.project(), request.asShown())),
        done ->
            done.paths().isEmpty()
                ? "No skill waits for approval."
                : "Approved " + String.join(", ", done.paths()));
  }

  private static void copy(SkillCopier.Request request, Console console) {
    SkillCopier.Report report = console.run(request);
    report
        .leftAlone()
        .forEach(path -> console.notice(path + " is yours or was edited, and was left alone"));
    console.report(
        report,
        _ ->
            "Wrote %s and removed %d."
                .formatted(Texts.count(report.written().size(), "file"), report.removed().size()));
  }
}
