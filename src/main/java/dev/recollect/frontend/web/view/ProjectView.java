package dev.recollect.frontend.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;

import dev.recollect.base.model.Note;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.ProjectDirectory;
import dev.recollect.feature.knowledge.ProjectOverview;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.operation.Paged;
import dev.recollect.frontend.web.site.ChangeResult;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.Forms;
import dev.recollect.frontend.web.site.Page;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.PageRequest;
import dev.recollect.frontend.web.site.Site;
import dev.recollect.host.daemon.Services;
import j2html.tags.DomContent;

/** The list of projects, and one project under its tabs. */
public record ProjectView(Services services) {
  private static final int PROJECTS_PER_PAGE = 50;
  private static final PageAddress NEW = PageAddress.of("/project/new");

  enum Tab {
    FINDINGS,
    TASKS,
    NOTES,
    TRUTHS,
    FILES,
    TOPICS
  }

  public void mount(Site site) {
    site.view(PageLinks.PROJECTS, this::list);
    site.view(PageLinks.PROJECT.path(), this::show);
    site.view(
        NEW.path(),
        _ ->
            Forms.editor(
                PageLinks.PROJECTS,
                "New project",
                NEW,
                "Create",
                Forms.field(
                    "Name, of letters, digits, - and _", Forms.line("name", "").isRequired())));
    site.change(
        NEW.path(),
        request -> {
          ProjectFolder projectFolder =
              services
                  .knowledge
                  .desk(request.caller())
                  .shelving()
                  .create(request.fields().required("name"));
          return ChangeResult.saying("Made the project " + projectFolder.name())
              .thenGo(PageLinks.project(projectFolder.name(), Tab.FINDINGS));
        });
    new FindingViews(services).mount(site);
    new TaskBoard(services).mount(site);
    new NoteViews(services).mount(site);
    new DocumentViews(services).mount(site);
    new TopicViews(services).mount(site);
  }

  /** For a home that holds nothing yet. */
  static DomContent firstSteps() {
    return Components.actions(
        Components.opener(PageLinks.NEW_FINDING.with("project", Note.GLOBAL), "Write a finding"),
        Components.opener(TaskBoard.NEW.with("project", Note.GLOBAL), "Add a task"));
  }

  private Page list(PageRequest request) {
    KnowledgeServices desk = services.knowledge.desk(request.caller());
    return Page.of(
        PageLinks.PROJECTS,
        "Projects",
        Components.heading(
            "Projects",
            text("What is written down about each, and its code"),
            Components.opener(NEW, "New project").withClass("button primary")),
        Components.list(
            request.address(),
            Paged.of(
                new ProjectDirectory(desk.access()).list(),
                request.fields().page(),
                PROJECTS_PER_PAGE),
            project ->
                each(
                    h2(
                        Components.entry(
                            PageLinks.project(project.name(), Tab.FINDINGS), text(project.name()))),
                    project.hasKnowledge()
                        ? glance(desk, project.name())
                        : Components.meta(text("Nothing written down yet"))),
            Components.empty(
                "No projects yet",
                "Run `recollect index` in a repository, or `recollect init` to adopt a phren store.",
                firstSteps())));
  }

  private static DomContent glance(KnowledgeServices desk, String name) {
    ProjectFolder projectFolder = desk.access().projectFolder(name);
    String brief = briefOf(desk, projectFolder);
    int waiting = desk.review().written(projectFolder);
    return each(
        iff(!brief.isEmpty(), p(attrs(".brief"), brief)),
        Components.meta(
            span(Texts.count(desk.findings().written(name, false).size(), "finding")),
            span(
                Texts.count(
                    desk.tasks().list(name).stream().filter(task -> !task.checked()).count(),
                    "open task")),
            iff(
                waiting > 0,
                Components.to(
                    PageAddress.of(PageLinks.REVIEW).with("project", name),
                    waiting + " to review"))));
  }

  /** A summary in phren's layout opens with a label. */
  private static String briefOf(KnowledgeServices desk, ProjectFolder projectFolder) {
    return HitHtml.plain(ProjectOverview.of(desk.access(), projectFolder).brief())
        .replaceFirst("^What: ", "");
  }

  private Page show(PageRequest request) {
    KnowledgeServices desk = services.knowledge.desk(request.caller());
    ProjectDirectory.Listed project =
        new ProjectDirectory(desk.access()).named(EntryHtml.project(request));
    Tab current = request.fields().choice("tab", Tab.class).orElse(Tab.FINDINGS);
    ProjectFolder projectFolder = desk.access().projectFolderFor(project.name());
    String repo = project.repo();
    return Page.of(
        PageLinks.PROJECTS,
        project.name(),
        Components.heading(
            project.name(),
            text(project.hasKnowledge() ? briefOf(desk, projectFolder) : ""),
            iff(
                repo != null,
                each(
                    Components.to(
                            PageAddress.of(PageLinks.CONVERSATIONS).with("repo", repo),
                            "Conversations")
                        .withClass("button"),
                    Components.to(PageLinks.FILES.with("repo", repo), "Code")
                        .withClass("button")))),
        Components.tabs(current, tab -> PageLinks.project(project.name(), tab)),
        switch (current) {
          case FINDINGS -> FindingViews.list(request, desk, projectFolder, repo);
          case TASKS -> TaskBoard.board(request, desk, projectFolder);
          case NOTES -> NoteViews.notes(request, desk, projectFolder);
          case TRUTHS -> NoteViews.truths(request, desk, projectFolder);
          case FILES -> DocumentViews.list(request, desk, projectFolder);
          case TOPICS -> TopicViews.list(request, desk, projectFolder);
        });
  }
}
