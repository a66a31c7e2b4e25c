package dev.recollect.frontend.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.meter;
import static j2html.TagCreator.span;
import static j2html.TagCreator.tag;
import static j2html.TagCreator.text;
import static j2html.TagCreator.title;

import dev.recollect.base.model.Agent;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.history.HistoryBrowser;
import dev.recollect.frontend.web.site.Components;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;

/** Bar charts, drawn by the style sheet from SVG and {@code meter} elements. */
final class Chart {
  private static final int MOST_BARS = 92;
  private static final int HEIGHT = 100;

  private Chart() {}

  /** A stacked bar for each day, or for each week of a long time. */
  static DomContent activity(List<HistoryBrowser.Day> days) {
    int width = days.size() > MOST_BARS ? Math.max(7, Math.ceilDiv(days.size(), MOST_BARS)) : 1;
    List<HistoryBrowser.Day> bars =
        days.stream().gather(Gatherers.windowFixed(width)).map(Chart::sum).toList();
    int tallest = bars.stream().mapToInt(Chart::total).max().orElse(0);
    Map<Agent, Integer> totals = sum(days).turns();
    return div(
        attrs(".chart"),
        Components.meta(
            each(
                totals.entrySet(),
                entry ->
                    span(
                        Components.agent(entry.getKey().label()),
                        text(" " + Components.number(entry.getValue()))))),
        div(
            attrs(".axis"),
            "%s in %s".formatted(Texts.count(tallest, "turn"), Texts.count(width, "day"))),
        tag("svg")
            .attr("viewBox", "0 0 %d %d".formatted(bars.size(), HEIGHT))
            .attr("preserveAspectRatio", "none")
            .attr("role", "img")
            .attr("aria-label", "Turns by agent over time")
            .with(IntStream.range(0, bars.size()).mapToObj(at -> bar(bars.get(at), at, tallest))),
        div(
            attrs(".axis"),
            span(Components.day(days.getFirst().date())),
            span(Components.day(days.getLast().date()))));
  }

  static DomContent share(DomContent name, long value, long most) {
    return div(
        attrs(".share"),
        div(name),
        meter().attr("max", Math.max(1, most)).attr("value", value),
        span(Components.number(value)));
  }

  static int total(HistoryBrowser.Day day) {
    return day.turns().values().stream().mapToInt(Integer::intValue).sum();
  }

  private static DomContent bar(HistoryBrowser.Day day, int at, int tallest) {
    List<DomContent> parts = new ArrayList<>();
    double top = HEIGHT;
    for (Map.Entry<Agent, Integer> entry : day.turns().entrySet()) {
      double height = (double) HEIGHT * entry.getValue() / tallest;
      top -= height;
      parts.add(
          tag("rect")
              .withClass(entry.getKey().label())
              .attr("x", at + 0.12)
              .attr("width", 0.76)
              .attr("y", (float) top)
              .attr("height", (float) height)
              .with(
                  title(
                      "%s: %s, %s"
                          .formatted(
                              Components.day(day.date()),
                              entry.getKey().label(),
                              Texts.count(entry.getValue(), "turn")))));
    }
    return each(parts.stream());
  }

  private static HistoryBrowser.Day sum(List<HistoryBrowser.Day> days) {
    Map<Agent, Integer> turns = new EnumMap<>(Agent.class);
    days.forEach(
        day -> day.turns().forEach((agent, count) -> turns.merge(agent, count, Integer::sum)));
    return new HistoryBrowser.Day(days.getFirst().date(), turns);
  }
}
