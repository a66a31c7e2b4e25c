package dev.recollect.frontend.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.code;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Note;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.ProjectOperations;
import dev.recollect.feature.knowledge.skill.SkillManifest;
import dev.recollect.feature.knowledge.skill.Skills;
import dev.recollect.feature.operation.Paged;
import dev.recollect.frontend.web.site.ChangeResult;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.Forms;
import dev.recollect.frontend.web.site.Page;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.PageRequest;
import dev.recollect.frontend.web.site.Site;
import j2html.tags.DomContent;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Skills: read, write, switch and approve them. */
public final class SkillView {
  private static final int SKILLS_PER_PAGE = 50;
  private static final PageAddress READ = PageAddress.of("/skill");
  private static final PageAddress NEW = PageAddress.of("/skill/new");
  private static final PageAddress EDIT = EntryHtml.editing("skill");
  private static final PageAddress TOGGLE = PageAddress.of("/skill/toggle");
  private static final PageAddress APPROVE = PageAddress.of("/skill/approve");
  private static final PageAddress REMOVE = PageAddress.of("/skill/remove");

  public void mount(Site site) {
    site.view(PageLinks.SKILLS, this::list);
    site.view(READ.path(), this::read);
    site.view(
        NEW.path(),
        request ->
            Forms.editor(
                PageLinks.SKILLS,
                "New skill",
                NEW,
                "Save",
                div(
                    attrs(".side-by-side"),
                    Forms.field("Name", Forms.line("id", "").isRequired()),
                    Forms.field(
                        "For",
                        Forms.menu(
                            "project",
                            Note.GLOBAL,
                            Stream.concat(
                                    Stream.of(Note.GLOBAL),
                                    request.run(new ProjectOperations.Names()).stream())
                                .distinct()
                                .map(Forms.Choice::of)
                                .toList()))),
                source("---\nname: \ndescription: \n---\n\n")));
    site.change(NEW.path(), request -> saved(request.run(new Skills.Create(sent(request, null)))));
    site.view(
        EDIT.path(),
        request -> {
          Skills.Shown skill = shown(request);
          return Forms.editor(
              PageLinks.SKILLS,
              "Edit " + named(request).name(),
              request.address(),
              "Save",
              Forms.version(skill.version()),
              source(skill.content()));
        });
    site.change(
        EDIT.path(),
        request -> saved(request.run(sent(request, request.fields().required("version")))));
    site.change(
        TOGGLE.path(),
        request -> {
          Skills.Toggle now =
              request.run(
                  new Skills.Toggle(
                      named(request).name(),
                      request.fields().isSet("on"),
                      EntryHtml.project(request)));
          return ChangeResult.saying(
              "Switched %s %s".formatted(now.name(), now.enabled() ? "on" : "off"));
        });
    site.change(
        APPROVE.path(),
        request -> {
          request.run(
              new Skills.Approve(
                  named(request).name(),
                  EntryHtml.project(request),
                  request.fields().required("version")));
          return ChangeResult.saying("Approved on this machine");
        });
    site.view(
        REMOVE.path(),
        request ->
            Forms.confirmation(
                PageLinks.SKILLS,
                "Remove " + named(request).name() + "?",
                request.address(),
                "Remove",
                p("Its files move to the store's trash.")));
    site.change(
        REMOVE.path(),
        request ->
            ChangeResult.saying("Removed " + request.run(new Skills.Remove(named(request))).path())
                .thenGo(PageAddress.of(PageLinks.SKILLS)));
  }

  private Page list(PageRequest request) {
    Skills.Listing listing = request.run(new Skills.Scope(null));
    return Page.of(
        PageLinks.SKILLS,
        "Skills",
        Components.heading(
            "Skills",
            text("Instructions that your agents can call on"),
            Components.opener(NEW, "New skill").withClass("button primary")),
        each(listing.problems(), problem -> p(attrs(".notice"), problem.message())),
        Components.list(
            request.address(),
            Paged.of(listing.skills(), request.fields().page(), SKILLS_PER_PAGE),
            skill ->
                div(
                    attrs(".split"),
                    div(
                        h2(
                            Components.entry(
                                EntryHtml.naming(READ, skill.source(), skill.name()),
                                text(skill.name()))),
                        p(attrs(".brief"), requireNonNullElse(skill.description(), "")),
                        Components.meta(
                            span(attrs(".repo"), skill.source()),
                            span(attrs(".path"), skill.command()),
                            iff(
                                !skill.approved(),
                                Components.badge("waits for approval", Components.Tone.WARN)))),
                    Forms.toggle(
                        EntryHtml.naming(TOGGLE, skill.source(), skill.name()),
                        skill.enabled(),
                        skill.name())),
            Components.empty("No skills yet", "Write one here, and every wired agent gets it.")));
  }

  private Page read(PageRequest request) {
    Skills.Shown skill = shown(request);
    String name = named(request).name();
    Function<PageAddress, PageAddress> about =
        action -> EntryHtml.naming(action, EntryHtml.project(request), name);
    return Page.of(
        PageLinks.SKILLS,
        name,
        Components.heading(
            name,
            each(skill.files(), file -> span(attrs(".path"), file)),
            iff(
                !skill.approved(),
                Forms.press(about.apply(APPROVE).with("version", skill.version()), "Approve")),
            Components.opener(about.apply(EDIT), "Edit"),
            Components.opener(about.apply(REMOVE), "Remove…")),
        iff(
            !skill.approved(),
            p(
                attrs(".notice"),
                "This skill was written elsewhere. Agents get it once you approve it, so read all of its files below first.")),
        each(skill.errors(), error -> p(attrs(".notice"), Components.sentence(error))),
        // As source: whoever approves it must see all that an agent will.
        pre(attrs(".wrapped"), code(skill.content()).withClass("language-markdown")),
        each(request.run(new Skills.Attachments(named(request))), SkillView::attachment));
  }

  private static DomContent attachment(Skills.Attachment file) {
    DomContent name = h2(attrs(".path.attachment"), file.path());
    return file.text() == null
        ? each(name, p(attrs(".muted"), Texts.count(file.bytes(), "byte") + ", not text"))
        : each(name, pre(attrs(".wrapped"), code(file.text())));
  }

  private static Skills.Write sent(PageRequest request, @Nullable String version) {
    return new Skills.Write(
        request.fields().text("id"),
        request.fields().text("text"),
        EntryHtml.project(request),
        version);
  }

  private static ChangeResult saved(Skills.Written written) {
    return ChangeResult.saying(
        Stream.concat(
                Stream.of("Saved the skill"),
                written.problems().stream().map(SkillManifest.Problem::message))
            .collect(Collectors.joining(". ")));
  }

  private static DomContent source(String content) {
    return Forms.field("Markdown", Forms.area("text", content, 18).withClass("source"));
  }

  private static Skills.Named named(PageRequest request) {
    return new Skills.Named(request.fields().required("id"), EntryHtml.project(request));
  }

  private Skills.Shown shown(PageRequest request) {
    return request.run(named(request));
  }
}
