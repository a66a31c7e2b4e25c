package dev.recollect.component.agent.vscode;

import dev.recollect.base.model.Step;
import dev.recollect.component.transcript.Edits;
import dev.recollect.component.transcript.RecordParser;
import dev.recollect.component.transcript.RecordValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The lines that the edits of one request changed. The editor logs only the characters that it put
 * in, which may be part of a line. So the model's own call is preferred, which is logged when the
 * request has ended.
 */
final class VsCodeEdits {
  private static final RecordParser PARSER =
      new RecordParser("filePath oldString newString replacements input");

  private final Map<String, String> argumentsOfCalls = new HashMap<>();
  private List<Step.Edit> asked = List.of();

  VsCodeEdits(RecordValue request) {
    for (RecordValue round : request.get("result").get("metadata").get("toolCallRounds").items()) {
      for (RecordValue call : round.get("toolCalls").items()) {
        argumentsOfCalls.put(
            call.text("id").replaceFirst("__vscode-\\d+$", ""), call.text("arguments"));
      }
    }
  }

  /** The edits that follow are this call's. One that failed is followed by none. */
  void called(String id) {
    RecordValue arguments = PARSER.parse(argumentsOfCalls.getOrDefault(id, "{}"));
    Stream<Step.Edit> replacements =
        arguments.get("replacements").or(arguments).items().stream()
            .filter(one -> one.get("oldString").exists())
            .map(
                one ->
                    Edits.ofReplacement(
                        one.text("filePath"), one.text("oldString"), one.text("newString")));
    asked = Stream.concat(replacements, Edits.ofPatch(arguments.text("input")).stream()).toList();
  }

  List<Step.Edit> of(String path, RecordValue batches) {
    // The model spells a path on Windows with backslashes, and its drive in either case.
    Map<Boolean, List<Step.Edit>> inFile =
        asked.stream()
            .collect(
                Collectors.partitioningBy(
                    edit -> edit.path().replace('\\', '/').equalsIgnoreCase(path)));
    asked = inFile.getOrDefault(false, List.of());
    List<Step.Edit> own = inFile.getOrDefault(true, List.of());
    return own.isEmpty() ? List.of(Edits.ofReplacement(path, "", linesIn(batches))) : own;
  }

  /** What was put into the middle of a line is no line itself. */
  private static String linesIn(RecordValue batches) {
    return batches.items().stream()
        .flatMap(batch -> batch.items().stream())
        .flatMap(edit -> edit.text("text").lines().skip(startsItsLine(edit) ? 0 : 1))
        .collect(Collectors.joining("\n"));
  }

  private static boolean startsItsLine(RecordValue edit) {
    return Objects.requireNonNullElse(edit.get("range").get("startColumn").integer(), 1) <= 1;
  }
}
