package dev.recollect.frontend.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.dd;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.dl;
import static j2html.TagCreator.dt;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.Texts;
import dev.recollect.component.archive.Archive;
import dev.recollect.feature.history.HistoryBrowser;
import dev.recollect.feature.history.Statistics;
import dev.recollect.feature.injection.Injections;
import dev.recollect.feature.knowledge.FindingScores;
import dev.recollect.feature.knowledge.rules.Tags;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.setup.Doctor;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.Page;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.PageRequest;
import dev.recollect.frontend.web.site.Site;
import j2html.tags.DomContent;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is stored, who has been at work, what the hooks gave, and whether each source is well. */
public record OverviewView(Path launcher) {
  private static final List<Integer> SPANS = List.of(30, 90, 365);
  private static final int INJECTIONS_COUNTED = 200;
  private static final int MOST_SHOWN = 6;

  public void mount(Site site) {
    site.view(PageLinks.OVERVIEW, this::show);
  }

  private Page show(PageRequest request) {
    Statistics.Stats stats = request.run(new Statistics.Request());
    return Page.of(
        PageLinks.OVERVIEW,
        "Overview",
        Components.heading("Overview", text("What Recollect holds, and how it is used")),
        div(
            attrs(".tiles"),
            each(Stream.of(SourceType.values()).map(type -> tile(type, stats, request.zone())))),
        activity(request, stats),
        div(attrs(".side-by-side"), injected(request), useful(request)),
        sources(stats, request.zone()),
        checks(request));
  }

  private static DomContent tile(SourceType type, Statistics.Stats stats, ZoneId zone) {
    String name =
        switch (type) {
          case AGENT_TURN -> "Turns";
          case CODE -> "Code passages";
          case COMMIT -> "Commits";
          case NOTE -> "Knowledge";
          case ISSUE -> "Solved issues";
        };
    Instant newest = stats.newest().get(type.label());
    return Components.to(
        PageAddress.of(PageLinks.SEARCH).with("type", type.label()),
        span(name),
        strong(Components.number(stats.documents().getOrDefault(type.label(), 0L))),
        newest == null
            ? small("None yet")
            : small(text("Newest "), newest(type.label(), newest, zone)));
  }

  private static DomContent newest(String source, Instant time, ZoneId zone) {
    return source.equals(SourceType.NOTE.label())
        ? Components.dayOf(time)
        : Components.when(time, zone);
  }

  /** Unless asked for another, the shortest span that has anything to show. */
  private DomContent activity(PageRequest request, Statistics.Stats stats) {
    long idle =
        Duration.between(
                stats.newest().getOrDefault(SourceType.AGENT_TURN.label(), Instant.now()),
                Instant.now())
            .toDays();
    int chosen =
        request
            .fields()
            .number("days")
            .orElseGet(
                () ->
                    SPANS.stream()
                        .filter(days -> days > idle + 1)
                        .findFirst()
                        .orElse(SPANS.getLast()));
    List<HistoryBrowser.Day> days = request.run(new HistoryBrowser.Days(chosen));
    return Components.panel(
        "Activity by agent",
        Components.tabs(
            SPANS.stream()
                .map(
                    count ->
                        new Components.Tab(
                            count + " days",
                            request.address().with("days", count),
                            count == chosen))
                .toList()),
        days.stream().anyMatch(day -> Chart.total(day) > 0)
            ? Chart.activity(days)
            : Components.empty(
                "No turns in this time",
                "Choose a longer one, or work with an agent and come back."));
  }

  private DomContent injected(PageRequest request) {
    List<Injections.Injection> latest =
        request.run(new Injections.Request("all", null, INJECTIONS_COUNTED));
    List<Hit> given =
        latest.stream()
            .flatMap(injection -> injection.memories().stream())
            .map(Injections.Given::hit)
            .filter(Objects::nonNull)
            .toList();
    List<List<Hit>> commonest =
        given.stream()
            .collect(Collectors.groupingBy(Hit::id, LinkedHashMap::new, Collectors.toList()))
            .values()
            .stream()
            .sorted(Comparator.comparingInt(same -> -same.size()))
            .limit(MOST_SHOWN)
            .toList();
    return Components.panel(
        "What the hooks injected",
        latest.isEmpty()
            ? Components.empty(
                "Nothing yet",
                "`recollect init` installs the hooks, which hand an agent what it has met before.")
            : each(
                p(
                    attrs(".muted"),
                    text("Most often, in the last "),
                    Components.to(
                        PageAddress.of(PageLinks.HOOKS), Texts.count(latest.size(), "injection"))),
                each(
                    commonest,
                    same ->
                        Chart.share(
                            Components.to(PageLinks.to(same.getFirst()), same.getFirst().title()),
                            same.size(),
                            commonest.getFirst().size()))));
  }

  private DomContent useful(PageRequest request) {
    List<FindingScores.ScoredFinding> best = request.run(new FindingScores.MostUseful(MOST_SHOWN));
    ToLongFunction<FindingScores.ScoredFinding> credit =
        one -> Math.max(1, one.impact().completed() + Math.round(one.impact().feedback()));
    long most = best.stream().mapToLong(credit).max().orElse(1);
    return Components.panel(
        "What proved useful",
        best.isEmpty()
            ? Components.empty(
                "Nothing yet",
                "A finding counts here once it is rated helpful, or a task is completed in a session that was shown it.")
            : each(
                p(attrs(".muted"), "Helpful ratings, and tasks completed after it was shown"),
                each(
                    best,
                    one ->
                        Chart.share(
                            Components.to(
                                PageLinks.ITEM.with("id", one.finding().recallId()),
                                Tags.without(one.finding().text())),
                            credit.applyAsLong(one),
                            most))));
  }

  private static DomContent sources(Statistics.Stats stats, ZoneId zone) {
    Map<String, Long> items = new LinkedHashMap<>(stats.agents());
    stats
        .documents()
        .forEach(
            (type, count) -> {
              if (count > 0 && !type.equals(SourceType.AGENT_TURN.label())) {
                items.put(type, count);
              }
            });
    stats.skipped().forEach(skipped -> items.putIfAbsent(skipped.source(), 0L));
    return Components.panel(
        "Sources",
        items.isEmpty()
            ? Components.empty("No source has been read", "Run `recollect index` in a repository.")
            : Components.grid(
                List.of("Source", "Items", "Newest", "Passed over"),
                each(
                    items.entrySet(),
                    source ->
                        tr(
                            td(
                                stats.agents().containsKey(source.getKey())
                                    ? Components.agent(source.getKey())
                                    : text(source.getKey())),
                            td(Components.number(source.getValue())),
                            td(
                                Optional.ofNullable(stats.newest().get(source.getKey()))
                                    .map(time -> newest(source.getKey(), time, zone))
                                    .orElse(text("–"))),
                            td(
                                skipped(
                                    stats.skipped().stream()
                                        .filter(skipped -> skipped.source().equals(source.getKey()))
                                        .toList()))))));
  }

  private static DomContent skipped(List<Archive.Skipped> reasons) {
    return reasons.isEmpty()
        ? Components.badge("nothing", Components.Tone.GOOD)
        : details(
            summary(
                Components.badge(
                    Components.number(reasons.stream().mapToLong(Archive.Skipped::count).sum()),
                    Components.Tone.WARN)),
            each(reasons, one -> div(Components.number(one.count()) + " × " + one.reason())));
  }

  private DomContent checks(PageRequest request) {
    Doctor.Report report =
        request.run(new Doctor.Request(launcher, ProcessHandle.current().pid(), false));
    return Components.panel(
        "Health",
        dl(
            attrs(".facts"),
            each(
                report.checks(),
                check ->
                    each(
                        dt(
                            Components.badge(
                                check.name(),
                                switch (check.status()) {
                                  case OK -> Components.Tone.GOOD;
                                  case WARNING -> Components.Tone.WARN;
                                  case FAILED -> Components.Tone.BAD;
                                })),
                        dd(
                            iff(
                                check.status() != Doctor.Health.OK,
                                strong(
                                    check.status() == Doctor.Health.FAILED
                                        ? "Failed: "
                                        : "Warning: ")),
                            text(check.detail()),
                            check.remedy() == null
                                ? text("")
                                : div(
                                    attrs(".muted"),
                                    Components.withCode(Components.sentence(check.remedy()))))))));
  }
}
