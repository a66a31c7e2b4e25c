package dev.recollect.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.code;
import static j2html.TagCreator.div;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.span;

import dev.recollect.daemon.Services;
import dev.recollect.knowledge.Desk;
import dev.recollect.knowledge.Writings;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.operation.Paged;
import dev.recollect.web.frame.Address;
import dev.recollect.web.frame.Done;
import dev.recollect.web.frame.Fields;
import dev.recollect.web.frame.Forms;
import dev.recollect.web.frame.Markdown;
import dev.recollect.web.frame.Page;
import dev.recollect.web.frame.Site;
import dev.recollect.web.frame.Ui;
import dev.recollect.web.frame.Visit;
import j2html.tags.DomContent;

/** A project's Markdown files: its summary, instructions and reference pages. */
record WritingViews(Services services) {
  private static final int FILES_PER_PAGE = 100;
  private static final Address READ = Address.of("/writing");
  private static final Address EDIT = Address.of("/writing/edit");

  void mount(Site site) {
    site.view(
        READ.path(),
        visit -> {
          Writings.Writing writing = read(visit);
          String project = EntryParts.project(visit);
          return Page.of(
              Links.PROJECTS,
              writing.file(),
              Ui.heading(
                  writing.file(),
                  Ui.to(Links.project(project, ProjectView.Tab.FILES), project),
                  iff(
                      writing.isEditable(),
                      Ui.opener(
                          EDIT.with("project", project).with("file", writing.file()), "Edit"))),
              writing.isEditable()
                  ? div(attrs(".panel"), Markdown.flowing(writing.text()))
                  : pre(attrs(".wrapped"), code(writing.text()).withClass("language-markdown")));
        });
    site.view(
        EDIT.path(),
        visit -> {
          Writings.Writing writing = read(visit);
          return Forms.editor(
              Links.PROJECTS,
              "Edit " + writing.file(),
              visit.address(),
              "Save",
              Forms.version(writing.version()),
              Forms.field("Markdown", Forms.area("text", writing.text(), 20).withClass("source")));
        });
    site.change(
        EDIT.path(),
        visit -> {
          View view = services.knowledge.desk(visit.caller()).view();
          Fields form = visit.fields();
          new Writings(view)
              .write(
                  view.shelf(EntryParts.project(visit)),
                  form.required("file"),
                  form.text("text"),
                  form.required("version"));
          return Done.saying("Saved the file");
        });
  }

  static DomContent list(Visit visit, Desk desk, Shelf shelf) {
    return div(
        attrs(".dense"),
        Ui.list(
            visit.address(),
            Paged.of(new Writings(desk.view()).list(shelf), visit.fields().page(), FILES_PER_PAGE),
            file ->
                Ui.entry(
                    READ.with("project", shelf.name()).with("file", file),
                    span(attrs(".path"), file)),
            Ui.empty(
                "No files yet",
                "The project's folder in the knowledge store is made with its first finding, task or note.")));
  }

  private Writings.Writing read(Visit visit) {
    View view = services.knowledge.desk(visit.caller()).view();
    return new Writings(view)
        .read(view.shelf(EntryParts.project(visit)), visit.fields().required("file"));
  }
}
