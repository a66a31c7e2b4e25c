package dev.recollect.component.agent.opencode;

import dev.recollect.base.model.Step;
import dev.recollect.base.model.Step.Status;
import dev.recollect.base.model.Turn;
import dev.recollect.component.transcript.Edits;
import dev.recollect.component.transcript.InjectedText;
import dev.recollect.component.transcript.LogReading;
import dev.recollect.component.transcript.RecordParser;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.ToolCalls;
import dev.recollect.component.transcript.TurnBuilder;
import dev.recollect.component.transcript.TurnCollector;
import dev.recollect.component.transcript.TurnContext;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the messages of one OpenCode session mean, whichever generation of its store held them. */
public final class OpenCodeMessages {
  public static final RecordParser PARSER =
      new RecordParser(
          """
          id role type time created completed parentID directory title summary text synthetic ignored
          tool name state status input output error message data metadata structured exit exitCode
          content command filePath path oldString newString patchText edits diff
          """);

  private static final Set<String> SILENT_ROLES = Set.of("synthetic", "system", "skill", "idle");
  private static final String RAN_BY_USER = "The following tool was executed by the user";
  private static final List<String> REFUSALS =
      List.of("user rejected", "user dismissed", "user has specified a rule", "execution aborted");

  private final TurnCollector turns;
  private final TurnContext turnContext;

  /** Takes the id of the session that started this one, or nothing. */
  public OpenCodeMessages(
      TurnCollector turns, String id, String parent, String directory, String title) {
    this.turns = turns;
    Turn.Place place = new Turn.Place(directory.isBlank() ? null : directory, null, null, null);
    this.turnContext =
        parent.isEmpty() ? new TurnContext(id, null, place) : new TurnContext(parent, id, place);
    if (parent.isEmpty() && !title.startsWith("New session - ")) {
      turns.title(id, title);
    }
  }

  public void accept(String id, String role, RecordValue message, List<RecordValue> parts) {
    turns.nextRecord();
    turns.at(message.get("time").get("created"));
    if (!message.isObject()) {
      turns.skip(LogReading.INVALID);
      return;
    }
    parts.stream().filter(part -> !part.exists()).forEach(_ -> turns.skip(LogReading.INVALID));
    switch (role) {
      case "user" -> user(id, message, parts);
      case "assistant" -> assistant(id, message, parts);
      case "compaction" -> compacted();
      case "shell" -> {
        ToolCalls tools = turns.open(id, turnContext).tools();
        Integer exitCode = exitCode(message);
        RecordValue output = message.get("output");
        tools.startCommand(id, message.text("command"));
        tools.finish(
            id, ToolCalls.statusOf(exitCode), exitCode, output.get("output").or(output)::text);
      }
      default -> {
        if (!SILENT_ROLES.contains(role) && !role.endsWith("-switched")) {
          turns.skipUnknown(role);
        }
      }
    }
  }

  private void user(String id, RecordValue message, List<RecordValue> parts) {
    String typed =
        Stream.concat(Stream.of(message), parts.stream().filter(OpenCodeMessages::isWords))
            .map(part -> InjectedText.withoutRecalled(part.text("text")))
            .collect(Collectors.joining("\n"))
            .strip();
    if (!typed.isEmpty()) {
      turns.open(id, turnContext).ask(typed);
    } else if (parts.stream().anyMatch(part -> part.text("text").equals(RAN_BY_USER))) {
      turns.open(id, turnContext);
    } else if (parts.stream().anyMatch(part -> part.text("type").equals("compaction"))) {
      compacted();
    }
  }

  private void assistant(String id, RecordValue message, List<RecordValue> parts) {
    if (message.get("summary").isTrue()) {
      compacted();
      return;
    }
    TurnBuilder draft = turns.current(id, turnContext);
    for (RecordValue part : parts) {
      if (isWords(part)) {
        draft.say(part.text("text"));
      } else if (part.text("type").equals("tool")) {
        tool(draft.tools(), part);
      }
    }
    RecordValue error = message.get("error");
    if (error.exists()
        && !error.get("name").or(error.get("type")).text().matches("(?i).*abort.*")) {
      draft.tools().fail(id, "api", error.get("data").or(error).text("message"));
    }
    turns.at(message.get("time").get("completed"));
    draft.touch(turns.time());
  }

  private void compacted() {
    Optional.ofNullable(turns.peek()).ifPresent(TurnBuilder::markCompacted);
  }

  private static boolean isWords(RecordValue part) {
    return part.text("type").equals("text")
        && !part.get("synthetic").isTrue()
        && !part.get("ignored").isTrue();
  }

  private static void tool(ToolCalls tools, RecordValue part) {
    String id = tools.newId();
    String name = part.get("tool").or(part.get("name")).text();
    RecordValue state = part.get("state");
    RecordValue input = state.get("input");
    RecordValue details = state.get("metadata").or(state.get("structured"));
    switch (name) {
      case "bash", "shell" -> tools.startCommand(id, input.text("command"));
      case "edit", "write", "multiedit" -> {
        String path = input.get("filePath").or(input.get("path")).text();
        tools.startEdits(
            id,
            name,
            input.get("edits").or(input).items().stream().map(one -> edit(path, one)).toList());
        tools.correctEdit(id, () -> Edits.hunksOf(details.text("diff")));
      }
      case "patch", "apply_patch" ->
          tools.startEdits(id, name, Edits.ofPatch(input.text("patchText")));
      default -> tools.startOther(id, name);
    }
    if (state.text("status").equals("error")) {
      String error = state.get("error").get("message").or(state.get("error")).text();
      Status status = REFUSALS.stream().anyMatch(error::contains) ? Status.UNKNOWN : Status.FAILED;
      tools.finish(id, status, null, () -> error);
    } else if (state.text("status").equals("completed")) {
      Integer exitCode = exitCode(details);
      Status status = tools.isCommand(id) ? ToolCalls.statusOf(exitCode) : Status.PASSED;
      tools.finish(id, status, exitCode, state.get("output").or(state.get("content"))::joinedText);
    }
  }

  private static Step.Edit edit(String path, RecordValue change) {
    return Edits.ofReplacement(
        path, change.text("oldString"), change.get("newString").or(change.get("content")).text());
  }

  private static @Nullable Integer exitCode(RecordValue details) {
    return details.get("exit").or(details.get("exitCode")).integer();
  }
}
