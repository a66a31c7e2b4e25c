package dev.recollect.component.agent.vscode;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Step.Status;
import dev.recollect.base.model.Turn;
import dev.recollect.component.transcript.Edits;
import dev.recollect.component.transcript.InjectedText;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.Timestamps;
import dev.recollect.component.transcript.ToolCalls;
import dev.recollect.component.transcript.TurnBuilder;
import dev.recollect.component.transcript.TurnCollector;
import dev.recollect.component.transcript.TurnContext;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one request of a chat means. Its response is the list of all that the editor showed, and
 * most kinds of part, such as buttons and progress, say nothing to keep.
 */
final class VsCodeChat {
  private static final String FENCE = "```";

  /** How a tool's confirmation ended when the user denied it, or skipped it. */
  private static final Set<String> REFUSALS = Set.of("0", "5");

  private final TurnBuilder draft;

  /** A sentence is broken into parts wherever it links to a file or a symbol. */
  private final StringBuilder words = new StringBuilder();

  private boolean afterEdit;

  private VsCodeChat(TurnBuilder draft) {
    this.draft = draft;
  }

  static void read(RecordValue chat, String name, @Nullable String folder, TurnCollector turns) {
    String session = requireNonNullElse(chat.textOrNull("sessionId"), name);
    TurnContext turnContext =
        new TurnContext(session, null, new Turn.Place(folder, null, null, null));
    turns.title(session, chat.text("customTitle"));
    turns.at(chat.get("creationDate"));
    for (RecordValue request : chat.get("requests").items()) {
      turns.at(request.get("timestamp"));
      TurnBuilder draft = turns.open(request.text("requestId"), turnContext);
      // A click on a button such as Continue is logged as a request too.
      if (!request.get("isSystemInitiated").isTrue() && !request.get("confirmation").exists()) {
        draft.ask(InjectedText.withoutRecalled(request.get("message").joinedText()).strip());
      }
      VsCodeChat response = new VsCodeChat(draft);
      request.get("response").items().forEach(response::accept);
      response.sayWords(false);
      RecordValue error = request.get("result").get("errorDetails");
      if (error.exists()
          && !error.text("code").equals("canceled")
          && !error.text("message").equals("Canceled")) {
        draft.tools().fail(draft.tools().newId(), "api", error.text("message"));
      }
      draft.touch(Timestamps.of(request.get("modelState").get("completedAt")));
    }
  }

  /** The path of an address, which on Windows has a slash before its drive. */
  static String localPath(String path) {
    return path.replaceFirst("^/(?=[A-Za-z]:)", "");
  }

  private void accept(RecordValue part) {
    switch (part.text("kind")) {
      case "" -> words.append(part.get("value").or(part).text());
      case "markdownContent", "markdownVuln" -> words.append(part.get("content").text("value"));
      case "inlineReference" -> {
        RecordValue target = part.get("inlineReference");
        String path = target.get("uri").or(target).text("path");
        String name = part.get("name").or(target.get("name")).text();
        words
            .append('`')
            .append(name.isEmpty() ? path.substring(path.lastIndexOf('/') + 1) : name)
            .append('`');
      }
      case "textEditGroup", "notebookEditGroup" -> edit(part);
      case "toolInvocationSerialized" -> tool(part);
      default -> {}
    }
  }

  /** An edit is shown inside a block of code that is otherwise empty. */
  private void sayWords(boolean beforeEdit) {
    String text = words.toString().strip();
    if (afterEdit && text.startsWith(FENCE)) {
      text = text.replaceFirst("^`+", "");
    }
    draft.say(beforeEdit ? text.replaceFirst("(?:^|\n)`{3,}\\w*\\z", "") : text);
    words.setLength(0);
    afterEdit = beforeEdit;
  }

  /** The editor logs the range that it replaced, and not the lines that stood there. */
  private void edit(RecordValue group) {
    sayWords(true);
    String written =
        group.get("edits").items().stream()
            .flatMap(batch -> batch.texts().stream())
            .collect(Collectors.joining("\n"));
    String id = draft.tools().newId();
    String path = localPath(group.get("uri").text("path"));
    draft.tools().startEdits(id, "edit", List.of(Edits.ofReplacement(path, "", written)));
    draft.tools().finish(id, Status.PASSED, null, () -> "");
  }

  private void tool(RecordValue call) {
    sayWords(false);
    ToolCalls tools = draft.tools();
    String id = tools.newId();
    RecordValue details = call.get("toolSpecificData");
    RecordValue result = call.get("resultDetails");
    if (details.text("kind").equals("terminal")) {
      RecordValue line = details.get("commandLine");
      Integer exitCode = details.get("terminalCommandState").get("exitCode").integer();
      tools.startCommand(
          id, line.get("userEdited").or(line.get("original")).or(details.get("command")).text());
      tools.finish(
          id,
          ToolCalls.statusOf(exitCode),
          exitCode,
          () -> details.get("terminalCommandOutput").text("text"));
    } else if (details.text("kind").equals("subagent")) {
      draft.report(details.text("result"));
    } else if (result.get("isError").isTrue()
        && !REFUSALS.contains(call.get("isConfirmed").get("type").id())) {
      String message =
          result.get("output").items().stream()
              .map(one -> one.get("value").or(one).text())
              .collect(Collectors.joining("\n"));
      tools.fail(id, call.text("toolId"), message);
    }
  }
}
