package dev.recollect.component.agent.codex;

import dev.recollect.component.transcript.InjectedText;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.TurnBuilder;
import java.util.stream.Collectors;

/** Finds what people and subagents said among Codex's tool calls, outputs and notices. */
final class CodexRemarks {
  private static final String ASKS_USER = "request_user_input";
  private static final String NOTIFICATION = "subagent_notification";

  private CodexRemarks() {}

  static void inCall(TurnBuilder draft, RecordValue call) {
    if (call.text("name").equals(ASKS_USER)) {
      draft.say(
          CodexReader.PARSER.parse(call.text("arguments")).get("questions").items().stream()
              .map(one -> one.text("question"))
              .collect(Collectors.joining("\n")));
    }
  }

  static void inOutput(TurnBuilder draft, RecordValue output) {
    if (draft.tools().toolOf(output.get("call_id").id()).equals(ASKS_USER)) {
      RecordValue answers =
          CodexReader.PARSER.parse(output.get("output").joinedText()).get("answers");
      draft.hear(
          answers.keys().stream()
              .map(id -> answers.get(id).get("answers").joinedText())
              .collect(Collectors.joining("\n")));
    }
  }

  static void inNotice(TurnBuilder draft, String text) {
    if (text.startsWith("<" + NOTIFICATION + ">")) {
      draft.report(
          CodexReader.PARSER
              .parse(InjectedText.inside(text, NOTIFICATION))
              .get("status")
              .text("completed"));
    }
  }
}
