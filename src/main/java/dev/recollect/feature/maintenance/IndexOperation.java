package dev.recollect.feature.maintenance;

import dev.recollect.feature.indexing.Indexer;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.knowledge.Knowledge;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import java.util.Map;

/** Indexes the written knowledge and the sources that are asked for. */
public record IndexOperation(Indexer.Request request)
    implements Operation<Indexer.Report>, Operation.Write {
  @Override
  public Indexer.Report run(OperationContext context) {
    Caller caller = context.caller();
    Knowledge knowledge = context.get(Knowledge.class);
    knowledge.announce(caller, "pre-index", Map.of());
    knowledge.catchUp(caller);
    Indexer.Report report = new Indexer(context.get(Storage.class)).index(caller, request);
    knowledge.announce(caller, "post-index", Map.of());
    return report;
  }

  @Override
  public String alternative() {
    return "The MCP tool `recall` indexes by itself; or run this outside the sandbox, or after `recollect daemon stop`.";
  }
}
