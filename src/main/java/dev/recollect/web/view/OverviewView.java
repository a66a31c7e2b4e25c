package dev.recollect.web.view;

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

import dev.recollect.archive.Archive;
import dev.recollect.conversation.Injections;
import dev.recollect.daemon.Services;
import dev.recollect.knowledge.Appraisals;
import dev.recollect.knowledge.rules.Tags;
import dev.recollect.model.SourceType;
import dev.recollect.model.Texts;
import dev.recollect.recall.Browsing;
import dev.recollect.recall.Hit;
import dev.recollect.recall.Statistics;
import dev.recollect.setup.Doctor;
import dev.recollect.web.frame.Address;
import dev.recollect.web.frame.Page;
import dev.recollect.web.frame.Site;
import dev.recollect.web.frame.Ui;
import dev.recollect.web.frame.Visit;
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
public record OverviewView(Services services, Path launcher) {
  private static final List<Integer> SPANS = List.of(30, 90, 365);
  private static final int INJECTIONS_COUNTED = 200;
  private static final int MOST_SHOWN = 6;

  public void mount(Site site) {
    site.view(Links.OVERVIEW, this::show);
  }

  private Page show(Visit visit) {
    Statistics.Stats stats = services.stats.run(visit.caller(), new Statistics.Request());
    return Page.of(
        Links.OVERVIEW,
        "Overview",
        Ui.heading("Overview", text("What Recollect holds, and how it is used")),
        div(
            attrs(".tiles"),
            each(Stream.of(SourceType.values()).map(type -> tile(type, stats, visit.zone())))),
        activity(visit, stats),
        div(attrs(".side-by-side"), injected(visit), useful(visit)),
        sources(stats, visit.zone()),
        checks(visit));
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
    return Ui.to(
        Address.of(Links.SEARCH).with("type", type.label()),
        span(name),
        strong(Ui.number(stats.documents().getOrDefault(type.label(), 0L))),
        newest == null
            ? small("None yet")
            : small(text("Newest "), newest(type.label(), newest, zone)));
  }

  private static DomContent newest(String source, Instant time, ZoneId zone) {
    return source.equals(SourceType.NOTE.label()) ? Ui.dayOf(time) : Ui.when(time, zone);
  }

  /** Unless asked for another, the shortest span that has anything to show. */
  private DomContent activity(Visit visit, Statistics.Stats stats) {
    long idle =
        Duration.between(
                stats.newest().getOrDefault(SourceType.AGENT_TURN.label(), Instant.now()),
                Instant.now())
            .toDays();
    int chosen =
        visit
            .fields()
            .number("days")
            .orElseGet(
                () ->
                    SPANS.stream()
                        .filter(days -> days > idle + 1)
                        .findFirst()
                        .orElse(SPANS.getLast()));
    List<Browsing.Day> days =
        services.browsing.activity.run(visit.caller(), new Browsing.Days(chosen));
    return Ui.panel(
        "Activity by agent",
        Ui.tabs(
            SPANS.stream()
                .map(
                    count ->
                        new Ui.Tab(
                            count + " days", visit.address().with("days", count), count == chosen))
                .toList()),
        days.stream().anyMatch(day -> Chart.total(day) > 0)
            ? Chart.activity(days)
            : Ui.empty(
                "No turns in this time",
                "Choose a longer one, or work with an agent and come back."));
  }

  private DomContent injected(Visit visit) {
    List<Injections.Injection> latest =
        services.hooks.injections.run(
            visit.caller(), new Injections.Request("all", null, INJECTIONS_COUNTED));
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
    return Ui.panel(
        "What the hooks injected",
        latest.isEmpty()
            ? Ui.empty(
                "Nothing yet",
                "`recollect init` installs the hooks, which hand an agent what it has met before.")
            : each(
                p(
                    attrs(".muted"),
                    text("Most often, in the last "),
                    Ui.to(Address.of(Links.HOOKS), Texts.count(latest.size(), "injection"))),
                each(
                    commonest,
                    same ->
                        Chart.share(
                            Ui.to(Links.to(same.getFirst()), same.getFirst().title()),
                            same.size(),
                            commonest.getFirst().size()))));
  }

  private DomContent useful(Visit visit) {
    List<Appraisals.Appraised> best =
        new Appraisals(services.knowledge.desk(visit.caller()).view()).mostUseful(MOST_SHOWN);
    ToLongFunction<Appraisals.Appraised> credit =
        one -> Math.max(1, one.impact().completed() + Math.round(one.impact().feedback()));
    long most = best.stream().mapToLong(credit).max().orElse(1);
    return Ui.panel(
        "What proved useful",
        best.isEmpty()
            ? Ui.empty(
                "Nothing yet",
                "A finding counts here once it is rated helpful, or a task is completed in a session that was shown it.")
            : each(
                p(attrs(".muted"), "Helpful ratings, and tasks completed after it was shown"),
                each(
                    best,
                    one ->
                        Chart.share(
                            Ui.to(
                                Links.ITEM.with("id", one.finding().recallId()),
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
    return Ui.panel(
        "Sources",
        items.isEmpty()
            ? Ui.empty("No source has been read", "Run `recollect index` in a repository.")
            : Ui.grid(
                List.of("Source", "Items", "Newest", "Passed over"),
                each(
                    items.entrySet(),
                    source ->
                        tr(
                            td(
                                stats.agents().containsKey(source.getKey())
                                    ? Ui.agent(source.getKey())
                                    : text(source.getKey())),
                            td(Ui.number(source.getValue())),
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
        ? Ui.badge("nothing", Ui.Tone.GOOD)
        : details(
            summary(
                Ui.badge(
                    Ui.number(reasons.stream().mapToLong(Archive.Skipped::count).sum()),
                    Ui.Tone.WARN)),
            each(reasons, one -> div(Ui.number(one.count()) + " × " + one.reason())));
  }

  private DomContent checks(Visit visit) {
    Doctor.Report report =
        services.setup.doctor.run(
            visit.caller(), new Doctor.Request(launcher, ProcessHandle.current().pid(), false));
    return Ui.panel(
        "Health",
        dl(
            attrs(".facts"),
            each(
                report.checks(),
                check ->
                    each(
                        dt(
                            Ui.badge(
                                check.name(),
                                switch (check.status()) {
                                  case OK -> Ui.Tone.GOOD;
                                  case WARNING -> Ui.Tone.WARN;
                                  case FAILED -> Ui.Tone.BAD;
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
                                    attrs(".muted"), Ui.withCode(Ui.sentence(check.remedy()))))))));
  }
}
