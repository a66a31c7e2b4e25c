package dev.recollect.component.transcript;

import dev.recollect.base.model.Step.Status;
import dev.recollect.base.model.Turn.CommitMade;
import dev.recollect.base.util.Texts;
import dev.recollect.component.transcript.ShellWords.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the commits that a command made. Only a command that runs git to commit is believed. */
final class GitCommits {
  private static final Set<String> COMMITTING = Set.of("commit", "cherry-pick", "revert", "rebase");
  private static final Set<String> OPTIONS_WITH_VALUE =
      Set.of("-C", "-c", "--git-dir", "--work-tree");
  private static final Pattern HASH = Pattern.compile("[0-9a-f]{7,64}");
  private static final Pattern SUMMARY =
      Pattern.compile(
          "(?m)^\\[(?:detached HEAD|\\S+)(?: \\([^)\\n]{1,40}\\))? (" + HASH + ")] (.*)");
  private static final Pattern MESSAGE_FLAG = Pattern.compile("-[a-z]*m|--message");
  private static final int MAX_SUBJECT = 500;

  private GitCommits() {}

  static List<CommitMade> madeBy(ShellCommand command, Status status, String output) {
    List<Program> runs = new ArrayList<>(0);
    for (Program program : command.programs()) {
      if (program.name().equals("git") && COMMITTING.contains(subcommand(program))) {
        runs.add(program);
      }
    }
    if (runs.isEmpty()) {
      return List.of();
    }
    List<CommitMade> printed =
        SUMMARY.matcher(output).results().map(line -> made(line.group(1), line.group(2))).toList();
    if (!printed.isEmpty() || status == Status.FAILED || saysNothingChanged(output)) {
      return printed;
    }
    return runs.stream()
        .filter(run -> subcommand(run).equals("commit") && !run.arguments().contains("--dry-run"))
        .map(run -> quiet(Texts.firstLine(message(run)), output))
        .toList();
  }

  /** The commits with this hash among them: given to the last one that lacks a hash, or added. */
  static List<CommitMade> including(List<CommitMade> commits, String hash) {
    if (!HASH.matcher(hash).matches() || commits.stream().anyMatch(made -> isSame(made, hash))) {
      return commits;
    }
    List<CommitMade> all = new ArrayList<>(commits);
    boolean wasQuiet = !all.isEmpty() && all.getLast().hash() == null;
    all.add(new CommitMade(hash, wasQuiet ? all.removeLast().subject() : ""));
    return all;
  }

  private static boolean isSame(CommitMade made, String hash) {
    String known = made.hash();
    return known != null && (known.startsWith(hash) || hash.startsWith(known));
  }

  private static boolean saysNothingChanged(String output) {
    return output.contains("no changes added to commit")
        || output.contains("nothing added to commit");
  }

  /** Agents often follow a quiet commit with {@code git log --oneline}, which shows its hash. */
  private static CommitMade quiet(String subject, String output) {
    String hash =
        output
            .lines()
            .filter(line -> !subject.isEmpty() && line.endsWith(" " + subject))
            .map(line -> line.substring(0, line.indexOf(' ')))
            .filter(HASH.asMatchPredicate())
            .findFirst()
            .orElse(null);
    return made(hash, subject);
  }

  private static CommitMade made(@Nullable String hash, String subject) {
    return new CommitMade(hash, Texts.oneLine(Truncation.ends(subject, MAX_SUBJECT, 0)));
  }

  private static String subcommand(Program git) {
    List<String> words = git.arguments();
    int at = 0;
    while (at < words.size() && words.get(at).startsWith("-")) {
      at += OPTIONS_WITH_VALUE.contains(words.get(at)) ? 2 : 1;
    }
    return at < words.size() ? words.get(at) : "";
  }

  private static String message(Program commit) {
    List<String> words = commit.arguments();
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      if (MESSAGE_FLAG.matcher(word).matches() && i + 1 < words.size()) {
        return words.get(i + 1);
      }
      if (word.startsWith("--message=") || word.startsWith("-m")) {
        return word.substring(word.startsWith("-m") ? 2 : word.indexOf('=') + 1);
      }
    }
    return String.join("\n", commit.input());
  }
}
