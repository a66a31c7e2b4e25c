package dev.recollect.feature.injection;

import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import java.util.List;

/**
 * A tool that an agent is about to run. One that neither edits nor runs a command has no edits and
 * an empty command.
 *
 * @param edits one for each replacement, or for each hunk of a patch
 * @param command empty unless it is the shell
 */
public record PlannedTool(AgentSession agentSession, List<Edit> edits, String command)
    implements Operation<InjectedContext> {
  @Override
  public InjectedContext run(OperationContext context) {
    return context.get(Hooks.class).warn(context.caller(), this);
  }

  /**
   * @param file absolute, or from the working directory
   * @param oldText the text to be replaced, with any unchanged lines around it; empty when the
   *     whole file is written
   */
  public record Edit(String file, String oldText, String newText) {
    /** Agents often replace only a part of a line. */
    Edit inWholeLinesOf(String text) {
      int start = text.indexOf(oldText);
      if (oldText.isEmpty() || start < 0) {
        return this;
      }
      String before = text.substring(text.lastIndexOf('\n', start - 1) + 1, start);
      String after =
          oldText.endsWith("\n")
              ? ""
              : text.substring(start + oldText.length()).lines().findFirst().orElse("");
      return new Edit(file, before + oldText + after, before + newText + after);
    }
  }
}
