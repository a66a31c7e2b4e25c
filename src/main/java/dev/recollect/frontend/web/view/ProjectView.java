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
import dev.recollect.feature.knowledge.ProjectDirectory;
import dev.recollect.feature.knowledge.ProjectOperations;
import dev.recollect.feature.knowledge.admin.ProjectArchiver;
import dev.recollect.feature.operation.Paged;
import dev.recollect.frontend.web.site.ChangeResult;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.Forms;
import dev.recollect.frontend.web.site.Page;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.PageRequest;
import dev.recollect.frontend.web.site.Site;
import j2html.tags.DomContent;

/** The list of projects, and one project under its tabs. */
public final class ProjectView {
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
          String name = request.run(new ProjectArchiver.Create(request.fields().required("name")));
          return ChangeResult.saying("Made the project " + name)
              .thenGo(PageLinks.project(name, Tab.FINDINGS));
        });
    new FindingViews().mount(site);
    new TaskBoard().mount(site);
    new NoteViews().mount(site);
    new DocumentViews().mount(site);
    new TopicViews().mount(site);
  }

  /** For a home that holds nothing yet. */
  static DomContent firstSteps() {
    return Components.actions(
        Components.opener(PageLinks.NEW_FINDING.with("project", Note.GLOBAL), "Write a finding"),
        Components.opener(TaskBoard.NEW.with("project", Note.GLOBAL), "Add a task"));
  }

  private Page list(PageRequest request) {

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
                request.run(new ProjectOperations.ListAll()),
                request.fields().page(),
                PROJECTS_PER_PAGE),
            project ->
                each(
                    h2(
                        Components.entry(
                            PageLinks.project(project.name(), Tab.FINDINGS), text(project.name()))),
                    project.hasKnowledge()
                        ? glance(request, project.name())
                        : Components.meta(text("Nothing written down yet"))),
            Components.empty(
                "No projects yet",
                "Run `recollect index` in a repository, or `recollect init` to adopt a phren store.",
                firstSteps())));
  }

  private static DomContent glance(PageRequest request, String name) {
    String brief = briefOf(request, name);
    ProjectOperations.Counts counts = request.run(new ProjectOperations.Count(name));
    int waiting = counts.toReview();
    return each(
        iff(!brief.isEmpty(), p(attrs(".brief"), brief)),
        Components.meta(
            span(Texts.count(counts.findings(), "finding")),
            span(Texts.count(counts.openTasks(), "open task")),
            iff(
                waiting > 0,
                Components.to(
                    PageAddress.of(PageLinks.REVIEW).with("project", name),
                    waiting + " to review"))));
  }

  /** A summary in phren's layout opens with a label. */
  private static String briefOf(PageRequest request, String project) {
    return HitHtml.plain(request.run(new ProjectOperations.Brief(project)))
        .replaceFirst("^What: ", "");
  }

  private Page show(PageRequest request) {

    ProjectDirectory.Listed project =
        request.run(new ProjectOperations.Get(EntryHtml.project(request)));
    Tab current = request.fields().choice("tab", Tab.class).orElse(Tab.FINDINGS);

    String repo = project.repo();
    return Page.of(
        PageLinks.PROJECTS,
        project.name(),
        Components.heading(
            project.name(),
            text(project.hasKnowledge() ? briefOf(request, project.name()) : ""),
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
          case FINDINGS -> FindingViews.list(request, project);
          case TASKS -> TaskBoard.board(request, project);
          case NOTES -> NoteViews.notes(request, project);
          case TRUTHS -> NoteViews.truths(request, project);
          case FILES -> DocumentViews.list(request, project);
          case TOPICS -> TopicViews.list(request, project);
        });
  }
}
