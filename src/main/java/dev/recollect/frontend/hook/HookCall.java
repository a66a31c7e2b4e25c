package dev.recollect.frontend.hook;

import dev.recollect.component.agent.spi.HookEvent;
import dev.recollect.component.agent.spi.HookPayload;
import dev.recollect.component.agent.spi.HookProtocol;
import dev.recollect.component.agent.spi.ToolCall;
import dev.recollect.feature.injection.AgentSession;
import dev.recollect.feature.injection.Hooks;
import dev.recollect.feature.injection.PlannedTool;
import dev.recollect.feature.operation.Operations;
import java.util.List;

/** Turns what an agent sent into the operation for its event. */
record HookCall(
    Operations operations, AgentSession session, HookProtocol protocol, HookPayload payload) {
  /** What the model is to be told; mostly nothing. */
  String context(HookEvent event) {
    return switch (event) {
      case SESSION_START -> operations.run(new Hooks.Start(session, payload.source())).text();
      case PROMPT ->
          protocol
              .prompt(payload)
              .map(typed -> operations.run(new Hooks.Prompt(session, typed)).text())
              .orElse("");
      case BEFORE_TOOL -> protocol.delivers(event) ? warnings() : "";
      // An agent that cannot be told before a tool is told with its result.
      case TOOL ->
          ((protocol.delivers(HookEvent.BEFORE_TOOL) ? "" : warnings()) + "\n" + afterTool())
              .strip();
      case STOP -> session.subagent() == null ? endTurn() : "";
    };
  }

  private String warnings() {
    List<PlannedTool.Edit> edits =
        payload.edits().stream()
            .map(edit -> new PlannedTool.Edit(edit.file(), edit.oldText(), edit.newText()))
            .toList();
    return edits.isEmpty() && payload.command().isEmpty()
        ? ""
        : operations.run(new PlannedTool(session, edits, payload.command())).text();
  }

  private String afterTool() {
    if (payload.isInterrupt()) {
      return endTurn();
    }
    ToolCall call = protocol.toolCall(payload);
    return operations
        .run(new Hooks.ToolUse(session, call.files(), call.command(), call.status(), call.output()))
        .text();
  }

  private String endTurn() {
    return operations.run(new Hooks.Stop(session, protocol.answer(payload))).text();
  }
}
