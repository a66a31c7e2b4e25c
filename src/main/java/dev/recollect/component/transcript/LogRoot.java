package dev.recollect.component.transcript;

import dev.recollect.base.model.Agent;
import java.nio.file.Path;

/** A folder, which need not exist, under which an agent keeps its logs. */
public record LogRoot(Agent agent, Path folder) {
  /** How many levels of folders below it are worth watching. An editor keeps much else there. */
  public int depth() {
    if (agent == Agent.OPENCODE || folder.endsWith("globalStorage")) {
      return 0;
    }
    return folder.endsWith("workspaceStorage") ? 1 : Integer.MAX_VALUE;
  }
}
