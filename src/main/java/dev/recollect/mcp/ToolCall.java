package dev.recollect.mcp;

import dev.recollect.config.Environment;
import dev.recollect.config.Settings;
import dev.recollect.operation.Caller;
import dev.recollect.operation.Notices;
import dev.recollect.registry.Viewer;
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

  Caller caller(Notices notices) {
    return new Caller(Settings.of(environment), Caller.Patience.AGENT, notices, key);
  }
}
