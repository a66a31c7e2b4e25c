package dev.recollect.component.agent.cursor;

import dev.recollect.base.model.Step.Status;
import dev.recollect.base.util.BoundedReads;
import dev.recollect.component.transcript.InjectedText;
import dev.recollect.component.transcript.LineSplitter;
import dev.recollect.component.transcript.LogReader;
import dev.recollect.component.transcript.RecordParser;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.TurnBuilder;
import dev.recollect.component.transcript.TurnCollector;
import dev.recollect.component.transcript.TurnContext;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;

/**
 * Reads Cursor's transcripts, which hold no ids, times or tool results. A turn is named by its
 * conversation and position, as in the editor's database, so that the two never double it.
 */
final class CursorReader implements LogReader {
  private static final RecordParser PARSER =
      new RecordParser("role type message content text name input " + CursorTools.ARGUMENTS);

  private static final String QUERY = "user_query";

  /** Stands for the model's reasoning. */
  private static final String REDACTED = "[REDACTED]";

  private static final List<String> CONTEXT =
      List.of(
          "user_info",
          "attached_files",
          "system_reminder",
          "timestamp",
          "rules",
          "git_status",
          "open_and_recently_viewed_files",
          "additional_data",
          "hooks_context");

  private final TurnContext turnContext;
  private final TurnCollector turns;

  CursorReader(TurnContext turnContext, TurnCollector turns) {
    this.turnContext = turnContext;
    this.turns = turns;
  }

  @Override
  public RecordParser parser() {
    return PARSER;
  }

  @Override
  public void accept(RecordValue record) {
    RecordValue content = record.get("message").get("content");
    switch (record.text("role")) {
      case "user" -> ask(content.joinedText());
      case "assistant" -> content.items().forEach(this::reply);
      default -> {
        if (!record.text("type").equals("turn_ended")) {
          turns.skipUnknown(record.text("type"));
        }
      }
    }
  }

  /** The oldest transcripts are plain text, with a line {@code user:} or {@code assistant:}. */
  void acceptText(BufferedReader lines) throws IOException {
    String role = "";
    StringBuilder said = new StringBuilder();
    boolean inTool = false;
    for (String line = BoundedReads.line(lines); ; line = BoundedReads.line(lines)) {
      if (line == null || line.equals("user:") || line.equals("assistant:")) {
        if (role.equals("user:")) {
          ask(said.toString());
        } else if (!role.isEmpty()) {
          reply(new RecordValue(InjectedText.without(said.toString(), "think")));
        }
        if (line == null) {
          return;
        }
        role = line;
        said.setLength(0);
        inTool = false;
      } else {
        inTool =
            line.startsWith("[Tool ")
                || line.startsWith("[Thinking]")
                || (inTool && line.startsWith(" "));
        if (!inTool && said.length() < LineSplitter.MAX_BYTES / 8) {
          said.append(line).append('\n');
        }
      }
    }
  }

  private void ask(String sent) {
    String text = InjectedText.inside(sent, QUERY);
    if (text.isEmpty()) {
      text = CONTEXT.stream().reduce(InjectedText.without(sent, QUERY), InjectedText::without);
    }
    text = InjectedText.withoutRecalled(text).strip();
    if (!text.isEmpty()) {
      turns.open("", turnContext).ask(text);
    }
  }

  private void reply(RecordValue block) {
    TurnBuilder draft = turns.current("", turnContext);
    if (block.text("type").equals("tool_use")) {
      String id = draft.tools().newId();
      CursorTools.start(draft.tools(), id, block.text("name"), block.get("input"));
      if (!draft.tools().isCommand(id)) {
        // No result is logged, and an edit usually succeeds.
        draft.tools().finish(id, Status.PASSED, null, () -> "");
      }
    } else if (!block.text("type").equals("thinking")) {
      draft.say(block.joinedText().replace(REDACTED, ""));
    }
  }
}
