package dev.recollect.component.transcript;

import dev.recollect.base.model.Step;
import dev.recollect.base.model.Step.Status;
import dev.recollect.component.transcript.ShellWords.Program;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A command line, and how much of its output is worth keeping. */
public final class ShellCommand {
  private static final Set<String> PRINTERS =
      Set.of("cat", "head", "tail", "nl", "less", "more", "bat", "tac", "Get-Content", "gc");

  /** These add nothing of interest to the files printed around them. */
  private static final Set<String> INCIDENTAL =
      Set.of("cd", "pwd", "echo", "printf", "true", "wc", "set", "for", "done", "fi", "}");

  private static final Set<String> RECALLING =
      Set.of("search", "show", "export", "why", "where", "recap", "sessions", "injected");
  private static final Set<String> COMPLAINANTS =
      Set.of("sh", "bash", "zsh", "(eval)", "fatal", "error");

  private final String shown;
  private final List<Program> programs;

  public ShellCommand(String text) {
    this.shown = Truncation.command(text.replace("\0", ""));
    this.programs = ShellWords.parse(text);
  }

  List<Program> programs() {
    return programs;
  }

  Step.Command toStep(Status status, @Nullable Integer exitCode, String output) {
    return new Step.Command(shown, status, exitCode, kept(output, status == Status.FAILED));
  }

  public boolean onlyPrintsFiles() {
    boolean prints = false;
    for (Program program : programs) {
      if (!program.piped()) {
        if (printsFile(program)) {
          prints = true;
        } else if (!INCIDENTAL.contains(program.name())) {
          return false;
        }
      } else if (!isFilter(program)) {
        return false;
      }
    }
    return prints;
  }

  private String kept(String output, boolean failed) {
    if (output.isEmpty() || programs.stream().anyMatch(ShellCommand::recalls)) {
      return "";
    }
    String text = InjectedText.outputWithoutRecalled(output);
    if (onlyPrintsFiles()) {
      return failed ? Truncation.failure(complaintsIn(text)) : "";
    }
    return failed ? Truncation.failure(text) : Truncation.output(text);
  }

  /** One missing file fails the command, but the others were still printed. */
  private String complaintsIn(String output) {
    Set<String> names = new HashSet<>(COMPLAINANTS);
    programs.forEach(program -> names.add(program.name()));
    return output
        .lines()
        .filter(line -> names.contains(complainant(line)))
        .collect(Collectors.joining("\n"));
  }

  private static String complainant(String line) {
    String path = line.substring(0, Math.max(0, line.indexOf(':'))).strip();
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private static boolean printsFile(Program program) {
    List<String> arguments = program.arguments();
    return switch (program.name()) {
      case "sed" -> arguments.stream().noneMatch(word -> word.startsWith("-i"));
      case "git" ->
          arguments.indexOf("show") == 0
              && arguments.stream().anyMatch(word -> !word.startsWith("-") && word.contains(":"));
      default -> PRINTERS.contains(program.name()) && program.input().isEmpty();
    };
  }

  /** Whether it passes on some of what it is given, as opposed to acting on it. */
  private static boolean isFilter(Program program) {
    return switch (program.name()) {
      case "sed", "grep", "rg", "awk", "cut", "sort", "uniq", "tr", "jq", "Select-Object" -> true;
      default -> PRINTERS.contains(program.name());
    };
  }

  private static boolean recalls(Program program) {
    return program.name().equals("recollect")
        && program.arguments().stream().anyMatch(RECALLING::contains);
  }
}
