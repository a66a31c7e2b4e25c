package dev.recollect.feature.provenance;

import dev.recollect.base.model.Project;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.component.agent.Agents;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.git.Repository;
import dev.recollect.component.git.Worktree;
import dev.recollect.component.project.FolderNames;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The shell command that reopens a conversation in its own agent; empty if there is none. */
public final class ResumeCommand {
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+=:,./-]++");

  private ResumeCommand() {}

  public static String of(Archive archive, Turn first) {
    return Agents.of(first.agent())
        .resumeCommand(shellWord(first.session()))
        .map(command -> entering(archive, first) + command)
        .orElse("");
  }

  private static String entering(Archive archive, Turn first) {
    String cwd = first.place().cwd();
    if (cwd == null || cwd.isBlank()) {
      return "";
    }
    if (FolderNames.existing(cwd).isPresent()) {
      return cd(cwd);
    }
    long filed = archive.get(first.id()).map(Stored::project).orElse(Project.NONE);
    List<String> copies =
        archive.projects().stream()
            .filter(project -> project.id() == filed)
            .flatMap(project -> project.aliasesOf(Project.Kind.WORKTREE).stream())
            .toList();
    Optional<Worktree> live =
        copies.stream()
            .flatMap(
                folder ->
                    FolderNames.existing(folder)
                        .flatMap(Worktree::containing)
                        .filter(tree -> FolderNames.of(tree.root()).equals(folder))
                        .stream())
            .min(Comparator.comparing(tree -> !tree.root().equals(tree.mainFolder())));
    if (!Agents.of(first.agent()).resumesOnlyFromItsFolder()) {
      return live.map(tree -> cd(tree.root().toString())).orElse("");
    }
    Optional<String> removed =
        FolderNames.agentWorktree(cwd)
            .map(FolderNames.AgentWorktree::root)
            .or(
                () ->
                    copies.stream()
                        .filter(top -> FolderNames.contains(top, cwd))
                        .max(Comparator.comparingInt(String::length)))
            .filter(top -> FolderNames.existing(top).isEmpty());
    String remake =
        live.flatMap(tree -> removed.map(top -> addWorktree(tree, top, first.place().branch())))
            .orElse("mkdir -p " + shellWord(cwd));
    return remake + " && " + cd(cwd);
  }

  /**
   * Forced, since git may still have a record of the folder; detached, since the branch may be in
   * use.
   */
  private static String addWorktree(Worktree tree, String top, @Nullable String branch) {
    return "git -C %s worktree add --force --detach %s%s"
        .formatted(
            shellWord(tree.root().toString()),
            shellWord(top),
            branch != null
                    && !branch.startsWith("-")
                    && new Repository(tree).commitNamed("refs/heads/" + branch).isPresent()
                ? " " + shellWord(branch)
                : "");
  }

  private static String cd(String folder) {
    return "cd " + shellWord(folder) + " && ";
  }

  private static String shellWord(String text) {
    return PLAIN_WORD.matcher(text).matches() ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
