package dev.recollect.component.agent.cline;

import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Texts;
import dev.recollect.component.transcript.InjectedText;
import dev.recollect.component.transcript.LogReader;
import dev.recollect.component.transcript.RecordParser;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.TurnBuilder;
import dev.recollect.component.transcript.TurnCollector;
import dev.recollect.component.transcript.TurnContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the messages of Cline's sessions, and of the tasks of Cline, Roo Code and Kilo Code. */
final class ClineReader implements LogReader {
  static final RecordParser PARSER =
      new RecordParser(
          """
          id ts role type content text metadata userRunSpan displayRole kind isSummary
          isTruncationMarker name input tool_use_id is_error commands command cmd args path
          absolutePath file_path old_text new_text old_string new_string diff patch result error success
          status feedback summary question response server_name tool_name
          """);

  private static final List<String> NOTICES =
      List.of("[", "Warning: this is a legacy conversation");

  private final TurnCollector turns;
  private final boolean isSession;
  private final Map<String, Integer> timesAsked = new HashMap<>();
  private TurnContext turnContext;

  /** The call that the last answer wrote into its text; its result is text too. */
  private @Nullable String writtenCall;

  ClineReader(ClineConversation conversation, TurnCollector turns) {
    this.turns = turns;
    this.isSession = conversation.isSession();
    this.turnContext = conversation.turnContext();
    turns.at(conversation.start());
    turns.title(turnContext.session(), conversation.title());
  }

  @Override
  public RecordParser parser() {
    return PARSER;
  }

  @Override
  public void accept(RecordValue message) {
    if (message.get(DOCUMENT_FIELD).exists() || message.text("type").equals("reasoning")) {
      return;
    }
    RecordValue metadata = message.get("metadata");
    if (message.get("isSummary").isTrue() || metadata.text("kind").startsWith("compaction")) {
      Optional.ofNullable(turns.peek()).ifPresent(TurnBuilder::markCompacted);
      return;
    }
    if (message.get("isTruncationMarker").isTrue() || metadata.get("displayRole").exists()) {
      return;
    }
    turns.at(message.get("ts"));
    switch (message.text("role")) {
      case "user" -> input(message);
      case "assistant" -> answer(turns.current("", turnContext), message.get("content"));
      default -> turns.skipUnknown(message.text("role"));
    }
  }

  private void answer(TurnBuilder draft, RecordValue content) {
    for (RecordValue block : content.items()) {
      if (block.text("type").equals("tool_use")) {
        ClineTools.start(draft, block.text("id"), block.text("name"), block.get("input"));
      } else if (block.isText() || block.text("type").equals("text")) {
        String text = InjectedText.without(block.joinedText(), "thinking");
        WrittenCall call = WrittenCall.in(text).orElse(null);
        draft.say(call == null ? text : call.wordsBefore());
        if (call != null) {
          writtenCall = draft.tools().newId();
          ClineTools.start(draft, writtenCall, call.tool(), call.arguments());
        }
      }
    }
  }

  private void input(RecordValue message) {
    List<String> texts = new ArrayList<>();
    List<String> prompts = new ArrayList<>();
    for (RecordValue block : message.get("content").items()) {
      String text = block.joinedText();
      if (block.text("type").equals("tool_result")) {
        prompts.add(
            result(
                block.text("tool_use_id"), block.get("content"), block.get("is_error").isTrue()));
      } else if (ClineInput.describesSurroundings(text)) {
        if (turnContext.place().cwd() == null) {
          Turn.Place place =
              new Turn.Place(ClineInput.folderIn(text).orElse(null), null, null, null);
          turnContext = new TurnContext(turnContext.session(), turnContext.subagent(), place);
        }
      } else if (!text.isEmpty()) {
        texts.add(text);
      }
    }
    boolean holdsResult =
        writtenCall != null
            && !texts.isEmpty()
            && texts.getFirst().startsWith("[")
            && !ClineInput.interrupts(texts.getFirst());
    if (writtenCall != null && holdsResult) {
      List<String> output = texts.stream().takeWhile(text -> !ClineInput.interrupts(text)).toList();
      prompts.add(result(writtenCall, new RecordValue(String.join("\n", output)), false));
      texts = texts.subList(output.size(), texts.size());
    }
    writtenCall = null;
    texts.forEach(text -> prompts.add(ClineInput.typedIn(text)));
    String typed = String.join("\n", prompts).strip();
    if (typed.isEmpty() && !holdsResult && isBarePrompt(message)) {
      typed = InjectedText.withoutRecalled(String.join("\n", texts)).strip();
    }
    if (!typed.isEmpty()) {
      turns.open(idOf(message, typed), turnContext).ask(typed);
    }
  }

  /** Returns the prompt that the result holds, if any. */
  private String result(String id, RecordValue content, boolean isError) {
    return ClineTools.finish(turns.current("", turnContext), id, content, isError);
  }

  /** A session marks the program's own messages, so its prompts need no element around them. */
  private boolean isBarePrompt(RecordValue message) {
    RecordValue content = message.get("content");
    return isSession
        && content.items().size() == 1
        && !Objects.equals(message.get("metadata").get("userRunSpan").integer(), 0)
        && !Texts.startsWithAny(content.joinedText(), NOTICES);
  }

  /** A task's messages have no ids, and the list loses some when it is rewound or shortened. */
  private String idOf(RecordValue message, String typed) {
    // Cline copies a task into a session when it is resumed, and its turns must stay the same.
    String text = message.get("content").joinedText();
    if (text.contains("<user_input ") && message.get("ts").exists() && message.get("id").exists()) {
      return message.text("id") + " " + message.get("ts").id();
    }
    String prompt =
        "prompt %016x"
            .formatted(
                Hashes.of(
                    turnContext.session(), Objects.toString(turnContext.subagent(), ""), typed));
    return prompt + " " + timesAsked.merge(prompt, 1, Integer::sum);
  }
}
