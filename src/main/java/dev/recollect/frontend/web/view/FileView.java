package dev.recollect.frontend.web.view;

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

import dev.recollect.base.util.Texts;
import dev.recollect.feature.history.RepoFiles;
import dev.recollect.feature.operation.Paged;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.why.Why;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.Forms;
import dev.recollect.frontend.web.site.Page;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.PageRequest;
import dev.recollect.frontend.web.site.Site;
import j2html.tags.DomContent;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A repository's files, and one file with the conversation that each line came from. */
public final class FileView {
  public void mount(Site site) {
    site.view(PageLinks.FILES.path(), this::list);
    site.view(PageLinks.FILE.path(), this::read);
  }

  private Page list(PageRequest request) {
    String repo = request.fields().required("repo");
    String filter = request.fields().text("q");
    Paged<String> paths = request.run(new RepoFiles.Listing(repo, filter, request.fields().page()));
    return Page.of(
        PageLinks.PROJECTS,
        "Files of " + repo,
        Components.heading(
            "Files of " + repo, text("Open one to see which conversation each line came from")),
        Forms.live(
            PageLinks.FILES.path(),
            Forms.hidden("repo", repo),
            Forms.searchBox(filter, "Filter by path")),
        div(
                attrs(".dense"),
                Components.list(
                    request.address(),
                    paths,
                    path ->
                        Components.entry(PageLinks.file(repo, path), span(attrs(".path"), path)),
                    filter.isBlank()
                        ? Components.empty(
                            "No code of this repository is indexed",
                            "Run `recollect index` in its folder.")
                        : Components.empty(
                            "No path holds that", "Try a shorter part of the name.")))
            .withId("results"));
  }

  private Page read(PageRequest request) {
    RepoFiles.Opening wanted =
        new RepoFiles.Opening(
            request.fields().required("repo"),
            request.fields().required("path"),
            request.fields().page());
    try {
      return annotated(request, request.run(wanted));
    } catch (RepoFiles.NotIndexedException e) {
      return gone(request, wanted, String.valueOf(e.getMessage()));
    }
  }

  /** Old turns and commits name files that have since moved or gone. */
  private Page gone(PageRequest request, RepoFiles.Opening file, String reason) {
    String name = file.path().substring(file.path().lastIndexOf('/') + 1);
    List<String> namesakes =
        request.run(new RepoFiles.Listing(file.repo(), name, 1)).items().stream()
            .filter(path -> ("/" + path).endsWith("/" + name))
            .toList();
    return Page.of(
        PageLinks.PROJECTS,
        file.path(),
        Components.heading(
            file.path(),
            Components.to(PageLinks.FILES.with("repo", file.repo()), file.repo()).withClass("repo"),
            Components.to(
                    PageAddress.of(PageLinks.SEARCH)
                        .with("q", file.path())
                        .with("repo", file.repo()),
                    "Search for its past")
                .withClass("button")),
        p(attrs(".notice"), Components.withCode(Components.sentence(reason))).withId("reason"),
        iff(
            !namesakes.isEmpty(),
            each(
                h2(attrs(".caption"), "Files of the same name"),
                Components.rows(
                    namesakes,
                    path ->
                        Components.entry(
                            PageLinks.file(file.repo(), path), span(attrs(".path"), path))))));
  }

  private static Page annotated(PageRequest request, RepoFiles.Annotated file) {
    List<RepoFiles.Run> runs = file.runs().items();
    int shown = runs.stream().mapToInt(run -> run.lines().size()).sum();
    int traced =
        runs.stream().filter(run -> run.turn() != null).mapToInt(run -> run.lines().size()).sum();
    return Page.of(
        PageLinks.PROJECTS,
        file.path(),
        Components.heading(
            file.path(),
            each(
                Components.to(PageLinks.FILES.with("repo", file.repo()), file.repo())
                    .withClass("repo"),
                span(Texts.count(file.lines(), "line")),
                span(
                    "%s of the %s shown came from a conversation"
                        .formatted(Components.number(traced), Components.number(shown))))),
        div(attrs(".file"), each(runs, run -> block(run, request.zone())))
            .withData("language", file.path().replaceFirst(".*[./]", "")),
        Components.pager(request.address(), file.runs()));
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
                            Components.entry(
                                    PageLinks.to(turn.hit()),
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
                        Components.meta(
                            Components.agent(said.agent().label()),
                            Components.when(turn.hit().time(), zone),
                            HitHtml.certainty(turn.certainty())))
                    : text(""),
                commit == null
                    ? div(attrs(".muted"), run.isCommitted() ? "An older commit" : "Not committed")
                    : div(
                        Components.to(PageLinks.to(commit.hit()), commit.hit().title())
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
