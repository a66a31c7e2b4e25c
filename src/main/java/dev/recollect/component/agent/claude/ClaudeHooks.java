package dev.recollect.component.agent.claude;

import dev.recollect.base.util.Texts;
import dev.recollect.component.agent.spi.HookPayload;
import dev.recollect.component.agent.spi.HookProtocol;
import dev.recollect.component.agent.spi.ToolCall;
import java.util.List;
import java.util.Optional;

/** Claude Code's hooks, whether a process or the MCP server answers them. */
final class ClaudeHooks implements HookProtocol {
  @Override
  public Optional<String> prompt(HookPayload payload) {
    return HookProtocol.super
        .prompt(payload)
        .filter(
            typed ->
                !typed.isBlank() && !Texts.startsWithAny(typed.strip(), ClaudeReader.NOT_TYPED));
  }

  /** After a failed request, the last message is the error. */
  @Override
  public String answer(HookPayload payload) {
    return payload.event().equals("StopFailure") ? "" : payload.answer();
  }

  @Override
  public ToolCall toolCall(HookPayload payload) {
    ToolCall call = payload.toolCall();
    List<String> changed =
        payload
            .toolResult()
            .path("bashEditDiff")
            .path("files")
            .valueStream()
            .map(file -> file.path("filePath").asString(""))
            .toList();
    return changed.isEmpty()
        ? call
        : new ToolCall(changed, call.command(), call.status(), call.output());
  }
}
