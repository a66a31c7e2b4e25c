package dev.recollect.feature.knowledge.store;

import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;

/**
 * An operation on written knowledge. The caller's role in a project is checked by each write to it.
 */
public interface KnowledgeOperation<R> extends Operation<R> {
  String USE_TOOLS =
      "Use the MCP tools `remember`, `revise` and `task`, or run this outside the sandbox.";

  R run(StoreAccess access);

  @Override
  default R run(OperationContext context) {
    return run(StoreAccess.of(context));
  }

  /** One that changes a store. */
  interface Change<R> extends KnowledgeOperation<R>, Operation.Write {
    @Override
    default String alternative() {
      return USE_TOOLS;
    }
  }
}
