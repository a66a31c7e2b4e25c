package dev.recollect.component.agent.gemini;

import dev.recollect.base.model.Step;
import dev.recollect.base.model.Step.Status;
import dev.recollect.base.util.Texts;
import dev.recollect.component.transcript.Edits;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.ToolCalls;
import java.util.List;

/** Gemini CLI's tool calls, each of which is logged together with its result. */
final class GeminiTools {
  private GeminiTools() {}

  static void record(ToolCalls tools, RecordValue call) {
    String id = call.get("id").exists() ? call.get("id").id() : tools.newId();
    String name = call.text("name");
    RecordValue arguments = call.get("args");
    switch (name) {
      case "run_shell_command" -> tools.startCommand(id, arguments.text("command"));
      case "write_file", "replace" -> {
        String after = arguments.get("new_string").or(arguments.get("content")).text();
        Step.Edit edit =
            Edits.ofReplacement(arguments.text("file_path"), arguments.text("old_string"), after);
        tools.startEdits(id, name, List.of(edit));
        tools.correctEdit(id, () -> Edits.hunksOf(call.get("resultDisplay").text("fileDiff")));
      }
      default -> tools.startOther(id, name);
    }
    RecordValue response =
        call.get("result").items().stream()
            .map(part -> part.get("functionResponse").get("response"))
            .reduce(RecordValue.MISSING, RecordValue::or);
    String status = call.text("status");
    if (status.equals("error")) {
      RecordValue message =
          response.get("error").or(response.get("output")).or(call.get("resultDisplay"));
      tools.finish(id, Status.FAILED, null, message::text);
    } else if (status.equals("success") && tools.isCommand(id)) {
      GeminiReport report = GeminiReport.of(response.text("output"));
      tools.finish(id, report.status(), report.exitCode(), report::output);
    } else if (status.equals("success")) {
      tools.finish(id, Status.PASSED, null, () -> "");
    }
  }

  static void ranByUser(ToolCalls tools, String report) {
    String id = tools.newId();
    tools.startCommand(id, Texts.between(report, "```sh\n", "\n```"));
    String output = Texts.between(report, "following result:\n```\n", "\n```");
    Integer exitCode = Texts.numberAfter("Command exited with code ", output);
    tools.finish(id, ToolCalls.statusOf(exitCode), exitCode, () -> output);
  }
}
