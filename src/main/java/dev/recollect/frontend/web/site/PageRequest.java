package dev.recollect.frontend.web.site;

import dev.recollect.feature.operation.Caller;
import java.time.ZoneId;

/** One request as a view sees it. The fields are a GET's query, or a POST's form. */
public record PageRequest(Caller caller, String path, FormFields fields) {
  public PageAddress address() {
    return new PageAddress(path, fields, "");
  }

  public ZoneId zone() {
    return caller.environment().zone();
  }
}
