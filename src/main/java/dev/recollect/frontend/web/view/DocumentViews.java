package dev.recollect.frontend.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.code;
import static j2html.TagCreator.div;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.span;

import dev.recollect.feature.knowledge.ProjectDirectory;
import dev.recollect.feature.knowledge.ProjectDocuments;
import dev.recollect.feature.operation.Paged;
import dev.recollect.frontend.web.site.ChangeResult;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.FormFields;
import dev.recollect.frontend.web.site.Forms;
import dev.recollect.frontend.web.site.MarkdownRenderer;
import dev.recollect.frontend.web.site.Page;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.PageRequest;
import dev.recollect.frontend.web.site.Site;
import j2html.tags.DomContent;

/** A project's Markdown files: its summary, instructions and reference pages. */
final class DocumentViews {
  private static final int FILES_PER_PAGE = 100;
  private static final PageAddress READ = PageAddress.of("/writing");
  private static final PageAddress EDIT = PageAddress.of("/writing/edit");

  void mount(Site site) {
    site.view(
        READ.path(),
        request -> {
          ProjectDocuments.Writing writing = read(request);
          String project = EntryHtml.project(request);
          return Page.of(
              PageLinks.PROJECTS,
              writing.file(),
              Components.heading(
                  writing.file(),
                  Components.to(PageLinks.project(project, ProjectView.Tab.FILES), project),
                  iff(
                      writing.isEditable(),
                      Components.opener(
                          EDIT.with("project", project).with("file", writing.file()), "Edit"))),
              writing.isEditable()
                  ? div(attrs(".panel"), MarkdownRenderer.flowing(writing.text()))
                  : pre(attrs(".wrapped"), code(writing.text()).withClass("language-markdown")));
        });
    site.view(
        EDIT.path(),
        request -> {
          ProjectDocuments.Writing writing = read(request);
          return Forms.editor(
              PageLinks.PROJECTS,
              "Edit " + writing.file(),
              request.address(),
              "Save",
              Forms.version(writing.version()),
              Forms.field("Markdown", Forms.area("text", writing.text(), 20).withClass("source")));
        });
    site.change(
        EDIT.path(),
        request -> {
          FormFields form = request.fields();
          request.run(
              new ProjectDocuments.Save(
                  EntryHtml.project(request),
                  form.required("file"),
                  form.text("text"),
                  form.required("version")));
          return ChangeResult.saying("Saved the file");
        });
  }

  static DomContent list(PageRequest request, ProjectDirectory.Listed listed) {
    return div(
        attrs(".dense"),
        Components.list(
            request.address(),
            Paged.of(
                request.run(new ProjectDocuments.ListAll(listed.name())),
                request.fields().page(),
                FILES_PER_PAGE),
            file ->
                Components.entry(
                    READ.with("project", listed.name()).with("file", file),
                    span(attrs(".path"), file)),
            Components.empty(
                "No files yet",
                "The project's folder in the knowledge store is made with its first finding, task or note.")));
  }

  private static ProjectDocuments.Writing read(PageRequest request) {
    return request.run(
        new ProjectDocuments.Read(EntryHtml.project(request), request.fields().required("file")));
  }
}
