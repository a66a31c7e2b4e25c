package dev.recollect.component.agent.vscode;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Step.Status;
import dev.recollect.base.model.Turn;
import dev.recollect.component.transcript.InjectedText;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.Timestamps;
import dev.recollect.component.transcript.ToolCalls;
import dev.recollect.component.transcript.TurnBuilder;
import dev.recollect.component.transcript.TurnCollector;
import dev.recollect.component.transcript.TurnContext;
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

  /** Parts that hold nothing to keep: progress, reasoning, buttons, and notices of the editor. */
  private static final Set<String> SILENT_PARTS =
      Set.of(
          """
          autoModeResolution clearToPreviousToolInvocation codeblockUri command confirmation
          disabledClaudeHooks elicitation elicitation2 elicitationSerialized extensions hook info
          mcpServersStarting multiDiffData planReview prepareToolInvocation progressMessage
          progressTask progressTaskSerialized pullRequest questionCarousel systemNotification
          thinking treeData undoStop warning
          """
              .split("\\s+"));

  private final TurnCollector turns;
  private final TurnBuilder draft;
  private final VsCodeEdits edits;

  /** A sentence is broken into parts wherever it links to a file or a symbol. */
  private final StringBuilder words = new StringBuilder();

  private boolean afterEdit;

  private VsCodeChat(TurnCollector turns, TurnBuilder draft, VsCodeEdits edits) {
    this.turns = turns;
    this.draft = draft;
    this.edits = edits;
  }

  static void read(RecordValue chat, String name, @Nullable String folder, TurnCollector turns) {
    String session = requireNonNullElse(chat.textOrNull("sessionId"), name);
    Turn.Place place =
        new Turn.Place(folder == null ? folderOfLinks(chat) : folder, null, null, null);
    TurnContext turnContext = new TurnContext(session, null, place);
    turns.title(session, chat.text("customTitle"));
    turns.at(chat.get("creationDate"));
    for (RecordValue request : chat.get("requests").items()) {
      turns.at(request.get("timestamp"));
      TurnBuilder draft = turns.open(request.text("requestId"), turnContext);
      // A click on a button such as Continue is logged as a request too.
      if (!request.get("isSystemInitiated").isTrue() && !request.get("confirmation").exists()) {
        draft.ask(InjectedText.withoutRecalled(request.get("message").joinedText()).strip());
      }
      VsCodeChat response = new VsCodeChat(turns, draft, new VsCodeEdits(request));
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

  /** code-server keeps no note of a workspace, but an answer names the folder of its links. */
  private static @Nullable String folderOfLinks(RecordValue chat) {
    return chat.get("requests").items().stream()
        .flatMap(request -> request.get("response").items().stream())
        .map(part -> part.get("baseUri").text("path").replaceFirst("/$", ""))
        .filter(path -> !path.isEmpty())
        .findFirst()
        .map(VsCodeChat::localPath)
        .orElse(null);
  }

  /** The path of an address, which on Windows has a slash before its drive. */
  static String localPath(String path) {
    return path.replaceFirst("^/(?=[A-Za-z]:)", "");
  }

  private void accept(RecordValue part) {
    String kind = part.text("kind");
    switch (kind) {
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
      case "textEditGroup", "notebookEditGroup", "externalEdit" ->
          edit(part.get("uri"), part.get("edits"));
      case "workspaceEdit" ->
          part.get("edits")
              .items()
              .forEach(
                  file ->
                      edit(
                          file.get("newResource").or(file.get("oldResource")),
                          RecordValue.MISSING));
      case "toolInvocationSerialized" -> tool(part);
      default -> {
        if (!SILENT_PARTS.contains(kind)) {
          turns.skipUnknown(kind);
        }
      }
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

  private void edit(RecordValue file, RecordValue batches) {
    sayWords(true);
    String id = draft.tools().newId();
    draft.tools().startEdits(id, "edit", edits.of(localPath(file.text("path")), batches));
    draft.tools().finish(id, Status.PASSED, null, () -> "");
  }

  private void tool(RecordValue call) {
    sayWords(false);
    edits.called(call.text("toolCallId"));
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
