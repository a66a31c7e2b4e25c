package dev.recollect.component.agent.spi;

import dev.recollect.base.model.Step;
import java.util.List;

/**
 * A call of one of the agent's tools, as a hook reports it.
 *
 * @param files those that it edits
 * @param command empty unless it is the shell
 */
public record ToolCall(List<String> files, String command, Step.Status status, String output) {
  static ToolCall editing(List<String> files) {
    return new ToolCall(files, "", Step.Status.PASSED, "");
  }
}
