package dev.recollect.feature.maintenance;

import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;

/** Gets ready for a caller that is about to ask, without waiting for anything. */
public record WarmUpOperation() implements Operation<Boolean> {
  @Override
  public Boolean run(OperationContext context) {
    context.get(IndexRefresher.class).warmUp(context.caller());
    return true;
  }
}
