package dev.recollect.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;

import dev.recollect.daemon.Services;
import dev.recollect.knowledge.Desk;
import dev.recollect.knowledge.Directory;
import dev.recollect.knowledge.Overview;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.model.Note;
import dev.recollect.model.Texts;
import dev.recollect.operation.Paged;
import dev.recollect.web.frame.Address;
import dev.recollect.web.frame.Done;
import dev.recollect.web.frame.Forms;
import dev.recollect.web.frame.Page;
import dev.recollect.web.frame.Site;
import dev.recollect.web.frame.Ui;
import dev.recollect.web.frame.Visit;
import j2html.tags.DomContent;

/** The list of projects, and one project under its tabs. */
public record ProjectView(Services services) {
  private static final int PROJECTS_PER_PAGE = 50;
  private static final Address NEW = Address.of("/project/new");

  enum Tab {
    FINDINGS,
    TASKS,
    NOTES,
    TRUTHS,
    FILES,
    TOPICS
  }

  public void mount(Site site) {
    site.view(Links.PROJECTS, this::list);
    site.view(Links.PROJECT.path(), this::show);
    site.view(
        NEW.path(),
        _ ->
            Forms.editor(
                Links.PROJECTS,
                "New project",
                NEW,
                "Create",
                Forms.field(
                    "Name, of letters, digits, - and _", Forms.line("name", "").isRequired())));
    site.change(
        NEW.path(),
        visit -> {
          Shelf shelf =
              services
                  .knowledge
                  .desk(visit.caller())
                  .shelving()
                  .create(visit.fields().required("name"));
          return Done.saying("Made the project " + shelf.name())
              .thenGo(Links.project(shelf.name(), Tab.FINDINGS));
        });
    new FindingViews(services).mount(site);
    new TaskBoard(services).mount(site);
    new NoteViews(services).mount(site);
    new WritingViews(services).mount(site);
    new TopicViews(services).mount(site);
  }

  /** For a home that holds nothing yet. */
  static DomContent firstSteps() {
    return Ui.actions(
        Ui.opener(Links.NEW_FINDING.with("project", Note.GLOBAL), "Write a finding"),
        Ui.opener(TaskBoard.NEW.with("project", Note.GLOBAL), "Add a task"));
  }

  private Page list(Visit visit) {
    Desk desk = services.knowledge.desk(visit.caller());
    return Page.of(
        Links.PROJECTS,
        "Projects",
        Ui.heading(
            "Projects",
            text("What is written down about each, and its code"),
            Ui.opener(NEW, "New project").withClass("button primary")),
        Ui.list(
            visit.address(),
            Paged.of(new Directory(desk.view()).list(), visit.fields().page(), PROJECTS_PER_PAGE),
            project ->
                each(
                    h2(Ui.entry(Links.project(project.name(), Tab.FINDINGS), text(project.name()))),
                    project.hasKnowledge()
                        ? glance(desk, project.name())
                        : Ui.meta(text("Nothing written down yet"))),
            Ui.empty(
                "No projects yet",
                "Run `recollect index` in a repository, or `recollect init` to adopt a phren store.",
                firstSteps())));
  }

  private static DomContent glance(Desk desk, String name) {
    Shelf shelf = desk.view().shelf(name);
    String brief = briefOf(desk, shelf);
    int waiting = desk.review().written(shelf);
    return each(
        iff(!brief.isEmpty(), p(attrs(".brief"), brief)),
        Ui.meta(
            span(Texts.count(desk.findings().written(name, false).size(), "finding")),
            span(
                Texts.count(
                    desk.tasks().list(name).stream().filter(task -> !task.checked()).count(),
                    "open task")),
            iff(
                waiting > 0,
                Ui.to(Address.of(Links.REVIEW).with("project", name), waiting + " to review"))));
  }

  /** A summary in phren's layout opens with a label. */
  private static String briefOf(Desk desk, Shelf shelf) {
    return HitParts.plain(Overview.of(desk.view(), shelf).brief()).replaceFirst("^What: ", "");
  }

  private Page show(Visit visit) {
    Desk desk = services.knowledge.desk(visit.caller());
    Directory.Listed project = new Directory(desk.view()).named(EntryParts.project(visit));
    Tab current = visit.fields().choice("tab", Tab.class).orElse(Tab.FINDINGS);
    Shelf shelf = desk.view().shelfFor(project.name());
    String repo = project.repo();
    return Page.of(
        Links.PROJECTS,
        project.name(),
        Ui.heading(
            project.name(),
            text(project.hasKnowledge() ? briefOf(desk, shelf) : ""),
            iff(
                repo != null,
                each(
                    Ui.to(Address.of(Links.CONVERSATIONS).with("repo", repo), "Conversations")
                        .withClass("button"),
                    Ui.to(Links.FILES.with("repo", repo), "Code").withClass("button")))),
        Ui.tabs(current, tab -> Links.project(project.name(), tab)),
        switch (current) {
          case FINDINGS -> FindingViews.list(visit, desk, shelf, repo);
          case TASKS -> TaskBoard.board(visit, desk, shelf);
          case NOTES -> NoteViews.notes(visit, desk, shelf);
          case TRUTHS -> NoteViews.truths(visit, desk, shelf);
          case FILES -> WritingViews.list(visit, desk, shelf);
          case TOPICS -> TopicViews.list(visit, desk, shelf);
        });
  }
}
