package dev.recollect.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.code;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;

import dev.recollect.daemon.Services;
import dev.recollect.model.Texts;
import dev.recollect.operation.Paged;
import dev.recollect.recall.Hit;
import dev.recollect.recall.RepoFiles;
import dev.recollect.recall.Why;
import dev.recollect.web.frame.Address;
import dev.recollect.web.frame.Forms;
import dev.recollect.web.frame.Page;
import dev.recollect.web.frame.Site;
import dev.recollect.web.frame.Ui;
import dev.recollect.web.frame.Visit;
import j2html.tags.DomContent;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A repository's files, and one file with the conversation that each line came from. */
public record FileView(Services services) {
  public void mount(Site site) {
    site.view(Links.FILES.path(), this::list);
    site.view(Links.FILE.path(), this::read);
  }

  private Page list(Visit visit) {
    String repo = visit.fields().required("repo");
    String filter = visit.fields().text("q");
    Paged<String> paths =
        services.browsing.files.run(
            visit.caller(), new RepoFiles.Listing(repo, filter, visit.fields().page()));
    return Page.of(
        Links.PROJECTS,
        "Files of " + repo,
        Ui.heading(
            "Files of " + repo, text("Open one to see which conversation each line came from")),
        Forms.live(
            Links.FILES.path(),
            Forms.hidden("repo", repo),
            Forms.searchBox(filter, "Filter by path")),
        div(
                attrs(".dense"),
                Ui.list(
                    visit.address(),
                    paths,
                    path -> Ui.entry(Links.file(repo, path), span(attrs(".path"), path)),
                    filter.isBlank()
                        ? Ui.empty(
                            "No code of this repository is indexed",
                            "Run `recollect index` in its folder.")
                        : Ui.empty("No path holds that", "Try a shorter part of the name.")))
            .withId("results"));
  }

  private Page read(Visit visit) {
    RepoFiles.Opening wanted =
        new RepoFiles.Opening(
            visit.fields().required("repo"),
            visit.fields().required("path"),
            visit.fields().page());
    try {
      return annotated(visit, services.browsing.file.run(visit.caller(), wanted));
    } catch (RepoFiles.NotIndexedException e) {
      return gone(visit, wanted, String.valueOf(e.getMessage()));
    }
  }

  /** Old turns and commits name files that have since moved or gone. */
  private Page gone(Visit visit, RepoFiles.Opening file, String reason) {
    String name = file.path().substring(file.path().lastIndexOf('/') + 1);
    List<String> namesakes =
        services
            .browsing
            .files
            .run(visit.caller(), new RepoFiles.Listing(file.repo(), name, 1))
            .items()
            .stream()
            .filter(path -> ("/" + path).endsWith("/" + name))
            .toList();
    return Page.of(
        Links.PROJECTS,
        file.path(),
        Ui.heading(
            file.path(),
            Ui.to(Links.FILES.with("repo", file.repo()), file.repo()).withClass("repo"),
            Ui.to(
                    Address.of(Links.SEARCH).with("q", file.path()).with("repo", file.repo()),
                    "Search for its past")
                .withClass("button")),
        p(attrs(".notice"), Ui.withCode(Ui.sentence(reason))).withId("reason"),
        iff(
            !namesakes.isEmpty(),
            each(
                h2(attrs(".caption"), "Files of the same name"),
                Ui.rows(
                    namesakes,
                    path -> Ui.entry(Links.file(file.repo(), path), span(attrs(".path"), path))))));
  }

  private static Page annotated(Visit visit, RepoFiles.Annotated file) {
    List<RepoFiles.Run> runs = file.runs().items();
    int shown = runs.stream().mapToInt(run -> run.lines().size()).sum();
    int traced =
        runs.stream().filter(run -> run.turn() != null).mapToInt(run -> run.lines().size()).sum();
    return Page.of(
        Links.PROJECTS,
        file.path(),
        Ui.heading(
            file.path(),
            each(
                Ui.to(Links.FILES.with("repo", file.repo()), file.repo()).withClass("repo"),
                span(Texts.count(file.lines(), "line")),
                span(
                    "%s of the %s shown came from a conversation"
                        .formatted(Ui.number(traced), Ui.number(shown))))),
        div(attrs(".file"), each(runs, run -> block(run, visit.zone())))
            .withData("language", file.path().replaceFirst(".*[./]", "")),
        Ui.pager(visit.address(), file.runs()));
  }

  private static DomContent block(RepoFiles.Run run, ZoneId zone) {
    Why.Linked turn = run.turn();
    Why.Change commit = run.commit();
    return div(
            div(
                attrs(".origin"),
                turn != null && turn.hit().details() instanceof Hit.OfTurn said
                    ? each(
                        div(
                            Ui.entry(
                                    Links.to(turn.hit()),
                                    text(
                                        Texts.oneLine(
                                            Stream.of(
                                                    said.question(),
                                                    turn.reason(),
                                                    turn.hit().title())
                                                .filter(words -> !words.isBlank())
                                                .findFirst()
                                                .orElse(""))))
                                .withTitle(turn.hit().citation())),
                        Ui.meta(
                            Ui.agent(said.agent().label()),
                            Ui.when(turn.hit().time(), zone),
                            HitParts.certainty(turn.certainty())))
                    : text(""),
                commit == null
                    ? div(attrs(".muted"), run.isCommitted() ? "An older commit" : "Not committed")
                    : div(
                        Ui.to(Links.to(commit.hit()), commit.hit().title())
                            .withClass("muted")
                            .withTitle(commit.hit().citation())),
                reasons(run)),
            div(
                each(
                    IntStream.range(0, run.lines().size())
                        .mapToObj(at -> line(run.firstLine() + at, run.lines().get(at))))))
        .withClass(turn == null ? "run" : "run traced");
  }

  private static DomContent line(int number, String words) {
    return div(attrs(".line"), span(String.valueOf(number)), code(words)).withId("L" + number);
  }

  /** Folded, so that the lines stay together. */
  private static DomContent reasons(RepoFiles.Run run) {
    List<String> quotes =
        Stream.of(
                run.turn() == null ? "" : run.turn().reason(),
                run.commit() == null ? "" : run.commit().gist())
            .filter(words -> !words.isBlank())
            .toList();
    return quotes.isEmpty() ? text("") : details(summary("Why"), each(quotes, words -> p(words)));
  }
}
