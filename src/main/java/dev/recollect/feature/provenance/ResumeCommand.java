package dev.recollect.feature.provenance;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.git.Repository;
import dev.recollect.component.git.Worktree;
import dev.recollect.component.project.FolderNames;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The shell command that reopens a conversation in its own agent. */
final class ResumeCommand {
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+=:,./-]++");

  /** These find a conversation only from the folder that it began in. */
  private static final Set<Agent> BOUND_TO_FOLDER =
      EnumSet.of(Agent.CLAUDE, Agent.GEMINI, Agent.CURSOR);

  private ResumeCommand() {}

  static String of(Archive archive, Turn first) {
    String command =
        switch (first.agent()) {
          case CLAUDE -> "claude --resume ";
          case CODEX -> "codex resume ";
          case GEMINI -> "gemini --resume ";
          case COPILOT -> "copilot --resume ";
          case CURSOR -> "cursor-agent --resume ";
          case OPENCODE -> "opencode --session ";
        };
    return entering(archive, first) + command + shellWord(first.session());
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
    if (!BOUND_TO_FOLDER.contains(first.agent())) {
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
