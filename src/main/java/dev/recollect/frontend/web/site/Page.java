package dev.recollect.frontend.web.site;

import static j2html.TagCreator.each;

import j2html.tags.DomContent;

/** What a view shows. {@code place} is the path of the menu entry that it belongs under. */
public record Page(String place, String title, DomContent content) {
  public static Page of(String place, String title, DomContent... parts) {
    return new Page(place, title, each(parts));
  }
}
