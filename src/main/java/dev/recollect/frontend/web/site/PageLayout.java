package dev.recollect.frontend.web.site;

import static j2html.TagCreator.a;
import static j2html.TagCreator.attrs;
import static j2html.TagCreator.body;
import static j2html.TagCreator.button;
import static j2html.TagCreator.dd;
import static j2html.TagCreator.dialog;
import static j2html.TagCreator.div;
import static j2html.TagCreator.dl;
import static j2html.TagCreator.dt;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.head;
import static j2html.TagCreator.header;
import static j2html.TagCreator.html;
import static j2html.TagCreator.kbd;
import static j2html.TagCreator.link;
import static j2html.TagCreator.main;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.nav;
import static j2html.TagCreator.noscript;
import static j2html.TagCreator.p;
import static j2html.TagCreator.script;
import static j2html.TagCreator.span;
import static j2html.TagCreator.title;

import j2html.tags.DomContent;
import java.util.List;

/** The document around every page: its head, the menu and the dialogs. */
public final class PageLayout {
  /** An entry of the menu; {@code key} opens it after {@code g}. */
  public record Place(String path, String name, String icon, char key) {}

  private final List<Place> places;
  private final DomContent account;

  /** {@code account} stands at the foot of the menu. */
  public PageLayout(List<Place> places, DomContent account) {
    this.places = List.copyOf(places);
    this.account = account;
  }

  String render(Page page, List<String> notices, String csrfToken, DomContent... moreHead) {
    return "<!doctype html>"
        + html(
                head(
                    meta().withCharset("utf-8"),
                    meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
                    meta().withName("csrf-token").withContent(csrfToken),
                    link().withRel("home").withHref("/"),
                    meta()
                        .withName("highlighter")
                        .withContent(Assets.addressOf("highlight.min.js")),
                    title(page.title() + " · Recollect"),
                    link().withRel("icon").withHref(Assets.addressOf("logo.svg")),
                    link().withRel("stylesheet").withHref(Assets.addressOf("page.css")),
                    script().withSrc(Assets.addressOf("page.js")),
                    each(moreHead)),
                body(
                    a(attrs(".skip"), "Skip to the content").withHref("#content"),
                    menu(page),
                    main(
                            noscript(
                                p(
                                    attrs(".notice"),
                                    "Without JavaScript you can read here, but change nothing.")),
                            div(each(
                                    notices,
                                    notice -> p(attrs(".notice"), Components.sentence(notice))))
                                .withId("notices")
                                .attr("role", "status"),
                            page.content())
                        .withId("content")
                        .withTabindex(-1),
                    dialog().withId("dialog"),
                    keys(),
                    div().withId("toast").attr("role", "status")))
            .withLang("en")
            .render();
  }

  private DomContent menu(Page page) {
    return header(
        attrs(".menu"),
        a(attrs(".brand"), Components.icon("logo"), span("Recollect")).withHref("/"),
        nav(each(
                places,
                place ->
                    a(Components.icon(place.icon()), span(place.name()))
                        .withHref(place.path())
                        .withData("key", String.valueOf(place.key()))
                        .condAttr(place.path().equals(page.place()), "aria-current", "page")))
            .attr("aria-label", "Main"),
        div(
            attrs(".menu-foot"),
            account,
            Components.iconButton("theme", "Switch between light and dark")
                .attr("data-theme-switch"),
            Components.iconButton("keys", "Keyboard shortcuts").attr("data-keys")));
  }

  private DomContent keys() {
    return dialog(
            h1("Keyboard"),
            dl(
                attrs(".facts"),
                dt(kbd("/")),
                dd("Search"),
                dt(kbd("j"), kbd("k")),
                dd("Next and previous entry; the arrows too, in a list"),
                dt(kbd("Enter")),
                dd("Open the entry"),
                dt(kbd("Ctrl"), kbd("Enter")),
                dd("Save a form"),
                dt(kbd("Esc")),
                dd("Close a dialog"),
                each(
                    places,
                    place ->
                        each(dt(kbd("g"), kbd(String.valueOf(place.key()))), dd(place.name())))),
            form(attrs(".buttons"), button("Close")).withMethod("dialog"))
        .withId("keys");
  }
}
