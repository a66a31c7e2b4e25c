package dev.recollect.component.agent.cursor;

import dev.recollect.component.transcript.Edits;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.ToolCalls;
import java.util.List;
import java.util.stream.Stream;

/** Cursor's tools, under the names of its transcripts and of its editor's database. */
final class CursorTools {
  /** The keys of their arguments. */
  static final String ARGUMENTS =
      "command path file_path target_file relativeWorkspacePath old_string new_string contents code_edit patch";

  private CursorTools() {}

  static void start(ToolCalls tools, String id, String name, RecordValue arguments) {
    switch (name) {
      case "Shell", "Bash", "run_terminal_cmd", "run_terminal_command_v2" ->
          tools.startCommand(id, arguments.text("command"));
      case "Write",
          "StrReplace",
          "Edit",
          "Delete",
          "write",
          "search_replace",
          "edit_file",
          "edit_file_v2",
          "delete_file" -> {
        String path = first(arguments, "path", "file_path", "target_file", "relativeWorkspacePath");
        String after = first(arguments, "new_string", "contents", "code_edit");
        tools.startEdits(
            id, name, List.of(Edits.ofReplacement(path, arguments.text("old_string"), after)));
      }
      case "ApplyPatch", "apply_patch" ->
          tools.startEdits(id, name, Edits.ofPatch(arguments.get("patch").or(arguments).text()));
      default -> tools.startOther(id, name);
    }
  }

  private static String first(RecordValue arguments, String... keys) {
    return Stream.of(keys).map(arguments::get).reduce(RecordValue.MISSING, RecordValue::or).text();
  }
}
