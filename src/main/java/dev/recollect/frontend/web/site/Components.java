package dev.recollect.frontend.web.site;

import static j2html.TagCreator.a;
import static j2html.TagCreator.attrs;
import static j2html.TagCreator.button;
import static j2html.TagCreator.code;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.header;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.li;
import static j2html.TagCreator.mark;
import static j2html.TagCreator.nav;
import static j2html.TagCreator.ol;
import static j2html.TagCreator.p;
import static j2html.TagCreator.section;
import static j2html.TagCreator.span;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tag;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.text;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.time;
import static j2html.TagCreator.tr;

import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Texts;
import dev.recollect.component.index.TextAnalyzer;
import dev.recollect.feature.operation.Paged;
import j2html.tags.DomContent;
import j2html.tags.specialized.ATag;
import j2html.tags.specialized.ButtonTag;
import j2html.tags.specialized.SpanTag;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The small parts that views are built from. */
public final class Components {
  private static final DateTimeFormatter DAY =
      DateTimeFormatter.ofPattern("d MMM yyyy", Locale.ENGLISH);
  private static final DateTimeFormatter MINUTE =
      DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm", Locale.ENGLISH);

  /** A badge's colour. */
  public enum Tone {
    PLAIN,
    GOOD,
    WARN,
    BAD,
    ACCENT
  }

  public record Tab(String name, PageAddress address, boolean isCurrent) {}

  private Components() {}

  public static DomContent icon(String name) {
    return tag("svg")
        .withClass("icon")
        .attr("aria-hidden", "true")
        .with(tag("use").attr("href", Assets.addressOf("icons.svg") + "#" + name));
  }

  static ButtonTag iconButton(String icon, String name) {
    return button(attrs(".quiet"), icon(icon))
        .withType("button")
        .withTitle(name)
        .attr("aria-label", name);
  }

  public static ATag to(PageAddress address, String words) {
    return a(words).withHref(address.toString());
  }

  public static ATag to(PageAddress address, DomContent... content) {
    return a(content).withHref(address.toString());
  }

  /** The link that stands for an entry of a list, which the keyboard steps through. */
  public static ATag entry(PageAddress address, DomContent... content) {
    return to(address, content).attr("data-entry");
  }

  /** A button that shows another page in a dialog. */
  public static ATag opener(PageAddress address, String words) {
    return to(address, words).withClass("button").attr("data-dialog");
  }

  public static DomContent heading(String name, DomContent subtitle, DomContent... actions) {
    return header(
        attrs(".heading"), div(h1(name), div(attrs(".meta"), subtitle)), actions(actions));
  }

  public static DomContent actions(DomContent... buttons) {
    return div(attrs(".actions"), buttons);
  }

  public static DomContent meta(DomContent... parts) {
    return div(attrs(".meta"), parts);
  }

  public static SpanTag badge(String words, Tone tone) {
    return span(words).withClasses("badge", Choices.label(tone));
  }

  public static DomContent agent(String name) {
    return span(name).withClasses("agent", name);
  }

  /** {@code advice} says what to do next; commands in it stand between backticks. */
  public static DomContent empty(String what, String advice, DomContent... actions) {
    return div(attrs(".empty"), h2(what), p(withCode(advice)), each(actions));
  }

  /** Our own messages set commands in backticks. */
  public static DomContent withCode(String message) {
    String[] parts = message.split("`", -1);
    return each(
        IntStream.range(0, parts.length)
            .mapToObj(at -> at % 2 == 1 ? code(parts[at]) : (DomContent) text(parts[at])));
  }

  /** Messages are written for a terminal, where they follow the program's name. */
  public static String sentence(String message) {
    String start =
        message.matches("(?s)[a-z]+ .*")
            ? message.substring(0, 1).toUpperCase(Locale.ROOT) + message.substring(1)
            : message;
    return start.matches("(?s).*[.!?]") ? start : start + ".";
  }

  public static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  public static String day(LocalDate date) {
    return DAY.format(date);
  }

  /** In the last week, how long ago; before that, the day. */
  public static DomContent when(Instant moment, ZoneId zone) {
    Duration ago = Duration.between(moment, Instant.now());
    String words =
        ago.isNegative() || ago.toDays() >= 7
            ? DAY.format(moment.atZone(zone))
            : ago.toDays() >= 1
                ? Texts.count(ago.toDays(), "day") + " ago"
                : ago.toHours() >= 1
                    ? Texts.count(ago.toHours(), "hour") + " ago"
                    : ago.toMinutes() >= 1 ? ago.toMinutes() + " min ago" : "just now";
    return time(words)
        .attr("datetime", moment.toString())
        .withTitle(MINUTE.format(moment.atZone(zone)));
  }

  /** Written knowledge is dated by the day, in UTC, so its time is no moment. */
  public static DomContent dayOf(Instant start) {
    LocalDate date = LocalDate.ofInstant(start, ZoneOffset.UTC);
    return time(date.equals(LocalDate.now(ZoneOffset.UTC)) ? "today" : day(date))
        .attr("datetime", date.toString());
  }

  public static DomContent minute(Instant moment, ZoneId zone) {
    return time(MINUTE.format(moment.atZone(zone))).attr("datetime", moment.toString());
  }

  public static DomContent tabs(List<Tab> tabs) {
    return nav(
        attrs(".tabs"),
        each(
            tabs,
            tab ->
                to(tab.address(), tab.name()).condAttr(tab.isCurrent(), "aria-current", "page")));
  }

  /** A tab for each constant of the current one's type. */
  public static <E extends Enum<E>> DomContent tabs(E current, Function<E, PageAddress> addresses) {
    return tabs(
        Stream.of(current.getDeclaringClass().getEnumConstants())
            .map(
                tab ->
                    new Tab(
                        tab.name().charAt(0) + Choices.label(tab).substring(1),
                        addresses.apply(tab),
                        tab == current))
            .toList());
  }

  public static DomContent pager(PageAddress address, Paged<?> page) {
    return iff(
        page.number() > 1 || page.more(),
        nav(
                attrs(".pager"),
                iff(
                    page.number() > 1,
                    to(address.onPage(page.number() - 1), "← Previous").withClass("button")),
                span("Page " + page.number()),
                iff(
                    page.more(),
                    to(address.onPage(page.number() + 1), "Next →").withClass("button")))
            .attr("aria-label", "Pages"));
  }

  /** A page of entries, or what to say when there are none. */
  public static <T> DomContent list(
      PageAddress address, Paged<T> page, Function<T, DomContent> entry, DomContent whenEmpty) {
    return each(
        page.items().isEmpty()
            ? (page.number() == 1
                ? whenEmpty
                : empty("The list ends before this page", "Go back to an earlier one."))
            : rows(page.items(), entry),
        pager(address, page));
  }

  public static <T> DomContent rows(List<T> items, Function<T, DomContent> entry) {
    return ol(attrs(".rows"), each(items, item -> li(entry.apply(item))));
  }

  public static DomContent panel(String name, DomContent... content) {
    return section(attrs(".panel"), h2(name), each(content));
  }

  public static DomContent grid(List<String> columns, DomContent rows) {
    return div(
        attrs(".scroll"), table(thead(tr(each(columns, column -> th(column)))), tbody(rows)));
  }

  /** The text with every word that gave one of the terms marked. */
  public static DomContent marked(String words, Collection<String> terms) {
    BitSet matched = new BitSet();
    TextAnalyzer.scan(
        words,
        (term, start, end) -> {
          if (terms.contains(term)) {
            matched.set(start, end);
          }
        });
    List<DomContent> parts = new ArrayList<>();
    int at = 0;
    for (int start = matched.nextSetBit(0); start >= 0; start = matched.nextSetBit(at)) {
      parts.add(text(words.substring(at, start)));
      at = matched.nextClearBit(start);
      parts.add(mark(words.substring(start, at)));
    }
    parts.add(text(words.substring(at)));
    return each(parts.stream());
  }
}
