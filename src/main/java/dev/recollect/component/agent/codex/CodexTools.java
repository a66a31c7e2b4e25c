package dev.recollect.component.agent.codex;

import dev.recollect.base.model.Step;
import dev.recollect.base.model.Step.Status;
import dev.recollect.base.util.Texts;
import dev.recollect.component.transcript.Edits;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.ShellWords;
import dev.recollect.component.transcript.ToolCalls;
import dev.recollect.component.transcript.Truncation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The tool records of one Codex turn. A call and its output are what the model saw; an event about
 * the same call is exact, so it replaces them.
 */
final class CodexTools {
  private static final Set<String> SHELL_FLAGS = Set.of("-lc", "-c", "-Command", "/c");
  private static final List<String> REFUSALS =
      List.of("exec command rejected by user", "patch rejected", "aborted", "rejected by user");
  private static final int MAX_RUNNING_OUTPUT = 32_000;

  /** What an output is the result of: a command, a patch or both, by their ids in the turn. */
  private static final class Job {
    final String id;
    boolean isScript;
    boolean hidesOutput;
    String output = "";

    Job(String id) {
      this.id = id;
    }

    String patchId() {
      return id + " patch";
    }
  }

  private final ToolCalls calls;

  /** By call id. A call that polls a running command or script leads to that one's job. */
  private final Map<String, Job> jobs = new HashMap<>();

  private final Map<String, Job> running = new HashMap<>();
  private final Set<String> settled = new HashSet<>();
  private @Nullable Job openScript;
  private String lastEnded = "";

  CodexTools(ToolCalls calls) {
    this.calls = calls;
  }

  void call(RecordValue call) {
    String id = call.get("call_id").or(call.get("id")).id();
    String name = call.text("name");
    RecordValue given = call.get("arguments").or(call.get("action"));
    RecordValue arguments = given.isText() ? CodexReader.PARSER.parse(given.text()) : given;
    String input = call.get("input").or(arguments.get("input")).text();
    jobs.put(id, new Job(id));
    switch (name) {
      case "", "shell", "container.exec", "local_shell", "shell_command", "exec_command" ->
          command(id, commandLine(arguments.get("cmd").or(arguments.get("command"))));
      case "apply_patch" -> calls.startEdits(id, name, Edits.ofPatch(input));
      case "write_stdin" -> poll(id, "process " + arguments.get("session_id").id());
      case "wait" -> poll(id, "cell " + arguments.get("cell_id").id());
      case "exec" -> script(id, CodexScript.parse(input));
      default -> calls.startOther(id, name);
    }
  }

  void output(RecordValue record) {
    Job job = jobs.remove(record.get("call_id").or(record.get("id")).id());
    if (job == null || settled.contains(job.id)) {
      return;
    }
    CodexOutput result = CodexOutput.of(record.get("output"));
    result.stillRunning().forEach(handle -> running.put(handle, job));
    if (job.isScript && result.stillRunning().isEmpty()) {
      openScript = null;
    }
    if (result.isBare() && Texts.startsWithAny(result.text(), REFUSALS)) {
      return;
    }
    String output = job.hidesOutput && !result.failed() ? "" : job.output + result.text();
    job.output = result.stillRunning().isEmpty() ? "" : runningPart(output);
    if (calls.isCommand(job.id)) {
      Status status = result.failed() ? Status.FAILED : ToolCalls.statusOf(result.exitCode());
      calls.finish(job.id, status, result.exitCode(), () -> output);
    } else {
      calls.finish(job.id, result.failed() ? Status.FAILED : Status.PASSED, null, () -> output);
    }
    if (!result.failed()) {
      calls.finish(job.patchId(), Status.PASSED, null, () -> "");
    }
  }

  void commandEnded(String id, RecordValue event) {
    if (openScript != null && !calls.has(id)) {
      calls.forget(openScript.id);
    }
    lastEnded = commandLine(event.get("command"));
    if (!calls.isCommand(id)) {
      calls.startCommand(id, lastEnded);
    }
    settled.add(id);
    if (!event.text("status").equals("declined")) {
      Integer exitCode = event.get("exit_code").integer();
      calls.finish(id, ToolCalls.statusOf(exitCode), exitCode, () -> outputOf(event));
    }
  }

  void patchEnded(String id, RecordValue event) {
    if (openScript != null && !calls.has(id)) {
      calls.forget(openScript.patchId());
    }
    RecordValue changes = event.get("changes");
    if (!changes.keys().isEmpty()) {
      calls.startEdits(
          id,
          "apply_patch",
          changes.keys().stream().map(path -> edit(path, changes.get(path))).toList());
    }
    settled.add(id);
    String status = event.text("status");
    if (!status.equals("declined")) {
      boolean applied = event.get("success").isTrue() || status.equals("completed");
      calls.finish(id, applied ? Status.PASSED : Status.FAILED, null, () -> outputOf(event));
    }
  }

  void mcpCallEnded(RecordValue event) {
    RecordValue result = event.get("result");
    RecordValue error =
        result.get("Ok").get("isError").isTrue()
            ? result.get("Ok").get("content")
            : result.get("Err");
    if (error.exists()) {
      String id = event.text("call_id");
      RecordValue invocation = event.get("invocation");
      calls.fail(id, invocation.text("server") + "." + invocation.text("tool"), error.joinedText());
      settled.add(id);
    }
  }

  /** Some builds log a command that the user typed as an event too. */
  boolean hasJustRun(String command) {
    return command.equals(lastEnded);
  }

  void ranByUser(String command, String report) {
    CodexOutput result = CodexOutput.of(new RecordValue(report));
    String id = calls.newId();
    calls.startCommand(id, command);
    calls.finish(id, ToolCalls.statusOf(result.exitCode()), result.exitCode(), result::text);
  }

  private void command(String id, String command) {
    boolean patches =
        command.contains(Edits.PATCH_START)
            && ShellWords.parse(command).stream().anyMatch(run -> run.name().equals("apply_patch"));
    if (patches) {
      calls.startEdits(id, "apply_patch", Edits.ofPatch(command));
    } else {
      calls.startCommand(id, command);
    }
  }

  private void poll(String id, String handle) {
    Job job = running.get(handle);
    if (job != null) {
      jobs.put(id, job);
    }
  }

  private void script(String id, CodexScript script) {
    if (script.commands().isEmpty() && script.polledProcess() != null) {
      poll(id, "process " + script.polledProcess());
      return;
    }
    Job job = new Job(id);
    job.isScript = true;
    job.hidesOutput = script.showsOthersText();
    jobs.put(id, job);
    openScript = job;
    if (script.commands().isEmpty()) {
      calls.startOther(id, "exec");
    } else {
      // The script prints what it likes, so its output cannot be shared out among its commands.
      calls.startCommand(id, String.join("\n", script.commands()));
    }
    if (!script.edits().isEmpty()) {
      calls.startEdits(job.patchId(), "apply_patch", script.edits());
    }
  }

  private static String runningPart(String output) {
    return output.length() <= MAX_RUNNING_OUTPUT
        ? output
        : Truncation.ends(output, MAX_RUNNING_OUTPUT / 4, MAX_RUNNING_OUTPUT / 4) + "\n";
  }

  private static String outputOf(RecordValue event) {
    String both = event.text("aggregated_output");
    return both.isEmpty() ? event.text("stdout") + "\n" + event.text("stderr") : both;
  }

  private static Step.Edit edit(String path, RecordValue change) {
    return switch (change.text("type")) {
      case "add" -> Edits.ofReplacement(path, "", change.text("content"));
      case "delete" -> Edits.ofReplacement(path, change.text("content"), "");
      default ->
          Edits.ofDiff(
              Objects.requireNonNullElse(change.textOrNull("move_path"), path),
              Edits.hunksOf(change.text("unified_diff")));
    };
  }

  /** A command is a line, or a list of words that usually hands a line to a shell. */
  private static String commandLine(RecordValue command) {
    List<String> words = command.texts();
    if (words.size() == 1
        || (words.size() >= 3
            && SHELL_FLAGS.contains(words.get(words.size() - 2))
            && words.getFirst().matches("(?i).*(sh|shell|cmd)(\\.exe)?"))) {
      return words.getLast();
    }
    if (words.size() == 2 && words.getFirst().equals("apply_patch")) {
      return "apply_patch\n" + words.getLast();
    }
    return words.stream()
        .map(word -> word.contains(" ") ? "'" + word.replace("'", "'\\''") + "'" : word)
        .collect(Collectors.joining(" "));
  }
}
