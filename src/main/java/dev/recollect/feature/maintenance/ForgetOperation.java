package dev.recollect.feature.maintenance;

import dev.recollect.component.archive.ForgottenList;
import dev.recollect.feature.forget.Forget;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.injection.Hooks;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;

/** Erases items for good, with what the hooks drew from them. */
public record ForgetOperation(Forget.Target target, boolean dryRun)
    implements Operation<Forget.Result>, Operation.Write {
  @Override
  public Forget.Result run(OperationContext context) {
    Forget.Result result =
        context.get(Hooks.class).forget(context.caller(), new Forget.Request(target, dryRun));
    if (!dryRun) {
      new ForgottenList(context.environment().dataHome())
          .update(context.get(Storage.class).archive());
    }
    return result;
  }
}
