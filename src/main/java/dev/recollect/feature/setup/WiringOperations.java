package dev.recollect.feature.setup;

import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import java.nio.file.Path;
import java.util.List;

/**
 * {@code init} and {@code uninstall}. They need no archive or index, and {@code launcher} is the
 * command that agents are to call.
 */
public final class WiringOperations {
  private WiringOperations() {}

  public record Install(Path launcher, Wiring.Request request, boolean dryRun)
      implements Operation<Wiring.Result> {
    @Override
    public Wiring.Result run(OperationContext context) {
      Wiring wiring = new Wiring(context.environment(), launcher);
      return dryRun ? wiring.preview(request) : wiring.install(request);
    }
  }

  /** Finds nothing to do, and no agents, except the first time after an upgrade. */
  public record Upgrade(Path launcher)
      implements Operation<Wiring.Result>, Operation.WithoutSettings {
    @Override
    public Wiring.Result run(OperationContext context) {
      return new Wiring(context.environment(), launcher)
          .upgrade()
          .orElse(new Wiring.Result(List.of(), List.of(), List.of(), List.of()));
    }
  }

  public record Uninstall(Path launcher, boolean dryRun)
      implements Operation<Wiring.Result>, Operation.WithoutSettings {
    @Override
    public Wiring.Result run(OperationContext context) {
      Wiring wiring = new Wiring(context.environment(), launcher);
      return dryRun ? wiring.previewUninstall() : wiring.uninstall();
    }
  }
}
