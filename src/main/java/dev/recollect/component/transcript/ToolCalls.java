package dev.recollect.component.transcript;

import dev.recollect.base.model.Step;
import dev.recollect.base.model.Step.Status;
import dev.recollect.base.model.Turn.CommitMade;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tool calls of one turn, paired with their results by id, and the steps that they make. */
public final class ToolCalls {
  private static final Pattern CHECKS_OUT =
      Pattern.compile(
          "\\bgit (?:-C \\S+ )?(?:checkout|switch|restore|reset|pull|merge|rebase|stash|cherry-pick)\\b");

  private static final class Call {
    String tool = "";
    @Nullable ShellCommand command;
    List<Step.Edit> edits = List.of();
    List<Step> steps = List.of();
    List<CommitMade> commits = List.of();
  }

  private final Map<String, Call> calls = new LinkedHashMap<>();

  /** A command counts from the moment it is called, since its result may never be logged. */
  public void startCommand(String id, String command) {
    Call call = start(id, "shell");
    if (!command.isBlank()) {
      call.command = new ShellCommand(command);
      call.steps = List.of(call.command.toStep(Status.UNKNOWN, null, ""));
    }
  }

  /** Edits count only once they have succeeded. Calling again corrects them. */
  public void startEdits(String id, String tool, List<Step.Edit> edits) {
    start(id, tool).edits = edits.stream().filter(edit -> !edit.path().isBlank()).toList();
  }

  /** Of any other tool only a failure is kept. */
  public void startOther(String id, String tool) {
    start(id, tool);
  }

  /** A key for a call that the log gives no id. */
  public String newId() {
    return "#" + calls.size();
  }

  public boolean has(String id) {
    return calls.containsKey(id);
  }

  public boolean isCommand(String id) {
    Call call = calls.get(id);
    return call != null && call.command != null;
  }

  /** Replaces what the call's arguments said it would change with the diff that it made. */
  public void correctEdit(String id, Supplier<Stream<String>> diff) {
    Call call = calls.get(id);
    if (call != null && call.edits.size() == 1) {
      Step.Edit exact = Edits.ofDiff(call.edits.getFirst().path(), diff.get());
      if (!exact.added().isEmpty() || !exact.removed().isEmpty()) {
        call.edits = List.of(exact);
      }
    }
  }

  /** Records a call's result, whose text is asked for only if it is kept. */
  public void finish(String id, Status status, @Nullable Integer exitCode, Supplier<String> text) {
    Call call = calls.get(id);
    if (call == null) {
      return;
    }
    if (call.command != null) {
      String output = TerminalOutput.plain(text.get());
      call.steps = List.of(call.command.toStep(status, exitCode, output));
      call.commits = GitCommits.madeBy(call.command, status, output);
    } else if (status == Status.PASSED) {
      call.steps = List.copyOf(call.edits);
    } else if (status == Status.FAILED && !InjectedText.isRecallTool(call.tool)) {
      String message =
          Truncation.failure(InjectedText.outputWithoutRecalled(TerminalOutput.plain(text.get())));
      call.steps = List.of(new Step.Failure(call.tool, message.isEmpty() ? "Failed" : message));
    }
  }

  /** The files that a finished command changed. What git itself put there is nobody's edit. */
  public void addEditsOfCommand(String id, List<Step.Edit> edits) {
    Call call = calls.get(id);
    if (call != null
        && !edits.isEmpty()
        && call.steps.stream()
            .noneMatch(
                step ->
                    step instanceof Step.Command ran && CHECKS_OUT.matcher(ran.command()).find())) {
      call.steps = Stream.concat(edits.stream(), call.steps.stream()).toList();
    }
  }

  /** A failure that belongs to no call, such as one of the model's service. */
  public void fail(String id, String tool, String message) {
    startOther(id, tool);
    finish(id, Status.FAILED, null, () -> message);
  }

  /** The log itself names the commit that a command made, which matters when git was quiet. */
  public void confirmCommit(String id, String hash) {
    Call call = calls.get(id);
    if (call != null) {
      call.commits = GitCommits.including(call.commits, hash);
    }
  }

  public void forget(String id) {
    calls.remove(id);
  }

  public boolean isEmpty() {
    return calls.isEmpty();
  }

  public int size() {
    return calls.size();
  }

  /** The tool of a call; empty for one that was not seen. */
  public String toolOf(String id) {
    Call call = calls.get(id);
    return call == null ? "" : call.tool;
  }

  /** For each call, and for the end, how many steps came before it. */
  int[] stepsBeforeEach() {
    int[] before = new int[calls.size() + 1];
    int at = 0;
    for (Call call : calls.values()) {
      before[at + 1] = before[at] + call.steps.size();
      at++;
    }
    return before;
  }

  boolean hasSteps() {
    return calls.values().stream().anyMatch(call -> !call.steps.isEmpty());
  }

  List<Step> steps() {
    List<Step> steps = new ArrayList<>();
    calls.values().forEach(call -> steps.addAll(call.steps));
    return steps;
  }

  public List<CommitMade> commits() {
    Set<CommitMade> commits = new LinkedHashSet<>();
    calls.values().forEach(call -> commits.addAll(call.commits));
    return List.copyOf(commits);
  }

  public static Status statusOf(@Nullable Integer exitCode) {
    if (exitCode == null) {
      return Status.UNKNOWN;
    }
    return exitCode == 0 ? Status.PASSED : Status.FAILED;
  }

  private Call start(String id, String tool) {
    Call call = new Call();
    call.tool = tool;
    calls.put(id, call);
    return call;
  }
}
