package dev.recollect.frontend.web.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;

/**
 * A place on the site. Values are encoded here, so stored text cannot change where a link leads.
 */
public record PageAddress(String path, FormFields fields, String fragment) {
  public static PageAddress of(String path) {
    return new PageAddress(path, FormFields.NONE, "");
  }

  /** A null or empty value removes the field. */
  public PageAddress with(String name, @Nullable Object value) {
    return new PageAddress(
        path, fields.with(name, value == null ? "" : value.toString()), fragment);
  }

  public PageAddress onPage(int number) {
    return with("page", number == 1 ? null : number);
  }

  public PageAddress at(Object anchor) {
    return new PageAddress(path, fields, anchor.toString());
  }

  @Override
  public String toString() {
    String query = fields.encoded();
    return path
        + (query.isEmpty() ? "" : "?" + query)
        + (fragment.isEmpty() ? "" : "#" + URLEncoder.encode(fragment, UTF_8));
  }
}
