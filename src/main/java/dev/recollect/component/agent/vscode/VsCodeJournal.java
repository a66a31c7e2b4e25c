package dev.recollect.component.agent.vscode;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.component.transcript.LogReader;
import dev.recollect.component.transcript.RecordParser;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.TurnCollector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Rebuilds a chat from its file, which is the chat as one JSON object, or in later builds a
 * journal: a first state, and then a line for each change to a part of it.
 */
final class VsCodeJournal implements LogReader {
  private static final RecordParser PARSER =
      new RecordParser(
          """
          kind k v i sessionId customTitle creationDate requests requestId timestamp message text
          confirmation isSystemInitiated response result errorDetails code modelState completedAt value
          content inlineReference name uri path edits toolId isConfirmed type resultDetails isError
          output toolSpecificData command commandLine original userEdited
          terminalCommandState exitCode terminalCommandOutput newResource oldResource baseUri range
          startColumn toolCallId metadata toolCallRounds toolCalls id arguments
          """);

  private static final int FIRST_STATE = 0;
  private static final int SET = 1;
  private static final int APPEND = 2;
  private static final int DELETE = 3;

  /** Deeper than any part that is read. */
  private static final int LONGEST_PATH = 8;

  private final TurnCollector turns;
  private RecordValue chat = new RecordValue(Map.of());

  VsCodeJournal(TurnCollector turns) {
    this.turns = turns;
  }

  RecordValue chat() {
    return chat;
  }

  TurnCollector turns() {
    return turns;
  }

  @Override
  public RecordParser parser() {
    return PARSER;
  }

  @Override
  public void accept(RecordValue record) {
    RecordValue field = record.get(DOCUMENT_FIELD);
    if (field.exists()) {
      field.keys().forEach(key -> change(List.of(new RecordValue(key)), _ -> field.get(key)));
      return;
    }
    List<RecordValue> path = record.get("k").items();
    RecordValue value = lasting(record.get("v"));
    Integer kept = record.get("i").integer();
    switch (requireNonNullElse(record.get("kind").integer(), -1)) {
      case FIRST_STATE -> chat = value;
      case SET, DELETE -> change(path, _ -> value);
      case APPEND ->
          change(
              path,
              list ->
                  new RecordValue(
                      Stream.concat(
                              list.items().stream()
                                  .limit(kept == null ? Long.MAX_VALUE : Math.max(0, kept)),
                              value.items().stream())
                          .toList()));
      default -> turns.skipUnknown("");
    }
  }

  private void change(List<RecordValue> path, UnaryOperator<RecordValue> change) {
    if (!path.isEmpty() && path.size() <= LONGEST_PATH) {
      chat = changed(chat, path, change);
    }
  }

  /** A path into a part that was not kept changes nothing. */
  private static RecordValue changed(
      RecordValue part, List<RecordValue> path, UnaryOperator<RecordValue> change) {
    if (path.isEmpty()) {
      return change.apply(part);
    }
    List<RecordValue> rest = path.subList(1, path.size());
    Integer index = path.getFirst().integer();
    if (part.isObject()) {
      String key = path.getFirst().text();
      Map<String, RecordValue> fields = fieldsOf(part, UnaryOperator.identity());
      fields.put(key, changed(part.get(key), rest, change));
      return new RecordValue(fields);
    }
    if (part.isArray() && index != null && index >= 0 && index < part.items().size()) {
      List<RecordValue> items = new ArrayList<>(part.items());
      items.set(index, changed(items.get(index), rest, change));
      return new RecordValue(items);
    }
    return part;
  }

  /** A copy that stays valid after its line has been handled. */
  private static RecordValue lasting(RecordValue value) {
    if (value.isObject()) {
      return new RecordValue(fieldsOf(value, VsCodeJournal::lasting));
    }
    if (value.isArray()) {
      return new RecordValue(value.items().stream().map(VsCodeJournal::lasting).toList());
    }
    return value.isText() ? new RecordValue(value.text()) : value;
  }

  private static Map<String, RecordValue> fieldsOf(
      RecordValue object, UnaryOperator<RecordValue> copy) {
    Map<String, RecordValue> fields = new HashMap<>();
    object.keys().forEach(key -> fields.put(key, copy.apply(object.get(key))));
    return fields;
  }
}
