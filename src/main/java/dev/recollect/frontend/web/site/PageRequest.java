package dev.recollect.frontend.web.site;

import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationRunner;
import dev.recollect.feature.operation.Operations;
import java.time.ZoneId;

/** One request as a view sees it. The fields are a GET's query, or a POST's form. */
public record PageRequest(OperationRunner runner, Caller caller, String path, FormFields fields)
    implements Operations {
  @Override
  public <R> R run(Operation<R> operation) {
    return runner.run(caller, operation);
  }

  public PageAddress address() {
    return new PageAddress(path, fields, "");
  }

  public ZoneId zone() {
    return caller.environment().zone();
  }
}
