package dev.recollect.frontend.mcp;

import dev.recollect.base.config.Environment;
import dev.recollect.base.config.Settings;
import dev.recollect.feature.issue.Viewer;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Notices;
import org.jspecify.annotations.Nullable;

/**
 * Who is calling a tool.
 *
 * @param environment its directory is the project that the agent works in
 * @param key unique to the request, and the same when it is sent again after a daemon's death: a
 *     write that stores it can be retried safely
 * @param viewer who signed in to a team server; null on this machine
 */
public record ToolCall(Environment environment, String key, @Nullable Viewer viewer) {
  public ToolCall(Environment environment, String key) {
    this(environment, key, null);
  }

  public Caller caller(Notices notices) {
    return new Caller(Settings.of(environment), Caller.Patience.AGENT, notices, key);
  }
}
