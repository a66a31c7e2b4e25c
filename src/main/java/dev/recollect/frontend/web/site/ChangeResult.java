package dev.recollect.frontend.web.site;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * A change that was made.
 *
 * @param go where to go next; null to stay, and show the page afresh
 * @param secret shown once, and never stored by the page
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ChangeResult(String message, @Nullable String go, @Nullable String secret) {
  public static ChangeResult saying(String message) {
    return new ChangeResult(message, null, null);
  }

  public ChangeResult thenGo(PageAddress next) {
    return new ChangeResult(message, next.toString(), secret);
  }
}
