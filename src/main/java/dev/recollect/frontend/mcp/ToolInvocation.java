package dev.recollect.frontend.mcp;

import dev.recollect.base.config.Environment;
import dev.recollect.base.config.Settings;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Notices;
import dev.recollect.feature.operation.OperationRunner;
import dev.recollect.feature.operation.Operations;
import java.util.function.Function;

/**
 * One call of a tool.
 *
 * @param environment its directory is the project that the agent works in
 * @param callers makes the caller, given the notices to fill
 */
public record ToolInvocation(
    Environment environment, OperationRunner runner, Function<Notices, Caller> callers) {
  /**
   * {@code key} is the same when the request is sent again after a daemon's death, so a write that
   * stores it can be retried safely.
   */
  public ToolInvocation(Environment environment, OperationRunner runner, String key) {
    this(
        environment,
        runner,
        notices -> new Caller(Settings.of(environment), Caller.Patience.AGENT, notices, key));
  }

  public Operations operations(Notices notices) {
    return runner.forCaller(callers.apply(notices));
  }
}
