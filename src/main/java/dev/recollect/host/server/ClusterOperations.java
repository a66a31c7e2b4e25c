package dev.recollect.host.server;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Help;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What an admin can do with a whole cluster. */
public final class ClusterOperations {
  private ClusterOperations() {}

  public record Status() implements Operation<ClusterAdmin.Status> {
    @Override
    public ClusterAdmin.Status run(OperationContext context) {
      return ClusterAdmin.statusFor(context.caller());
    }
  }

  public record Move() implements Operation<ClusterAdmin.Moved> {
    @Override
    public ClusterAdmin.Moved run(OperationContext context) {
      try (ClusterAdmin admin = new ClusterAdmin(context.caller())) {
        return admin.move();
      }
    }
  }

  public record Rebuild(
      @Help("Change the embedding model: a hub name, a folder on every server, or none")
          @Nullable String model,
      @Default("60") @Help("How many seconds the old index stays, for the servers to change over")
          int grace)
      implements Operation<ClusterAdmin.Status> {
    @Override
    public ClusterAdmin.Status run(OperationContext context) {
      if (grace < 0) {
        throw new UsageException("--grace must be 0 or more, not " + grace);
      }
      try (ClusterAdmin admin = new ClusterAdmin(context.caller())) {
        return admin.rebuild(model, Duration.ofSeconds(grace));
      }
    }
  }
}
