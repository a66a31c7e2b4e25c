package dev.recollect.component.agent.codex;

import dev.recollect.base.util.Texts;
import dev.recollect.component.transcript.InjectedText;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells what a person typed from the context that Codex sends in their name. */
final class CodexInput {
  private static final List<String> NOT_TYPED =
      List.of(
          "# AGENTS.md instructions",
          "<environment_context>",
          "<recommended_plugins>",
          "<turn_aborted>",
          "<subagent_notification>",
          "<user_action>",
          "<image",
          "</image>",
          "<user_instructions>",
          "<skill>",
          "<hook_prompt");
  private static final List<String> WRAPPERS =
      List.of("# Context from ", "# Files mentioned by the user:");
  private static final String REQUEST = "## My request for Codex:";

  private CodexInput() {}

  static String typedAmong(List<String> parts) {
    return typed(
        parts.stream()
            .filter(part -> !Texts.startsWithAny(part, NOT_TYPED))
            .collect(Collectors.joining("\n")));
  }

  static String typed(String message) {
    String text = InjectedText.withoutRecalled(message).strip();
    int request = Texts.startsWithAny(text, WRAPPERS) ? text.indexOf(REQUEST) : -1;
    if (request >= 0) {
      return text.substring(request + REQUEST.length()).strip();
    }
    // Early builds logged their own context as prompt events too.
    return InjectedText.without(
            InjectedText.without(text, "environment_context"), "user_instructions")
        .strip();
  }

  static @Nullable String folderIn(String text) {
    String context = InjectedText.inside(text, "environment_context");
    String folder =
        context.contains("<cwd>")
            ? InjectedText.inside(context, "cwd")
            : Texts.between(context, "Current working directory:", "\n");
    return folder.isEmpty() ? null : folder;
  }
}
