package dev.recollect.web.view;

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

import dev.recollect.daemon.Services;
import dev.recollect.knowledge.skills.Manifest;
import dev.recollect.knowledge.skills.Skills;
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
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Skills: read, write, switch and approve them. */
public record SkillView(Services services) {
  private static final int SKILLS_PER_PAGE = 50;
  private static final Address READ = Address.of("/skill");
  private static final Address NEW = Address.of("/skill/new");
  private static final Address EDIT = EntryParts.editing("skill");
  private static final Address TOGGLE = Address.of("/skill/toggle");
  private static final Address APPROVE = Address.of("/skill/approve");
  private static final Address REMOVE = Address.of("/skill/remove");

  public void mount(Site site) {
    site.view(Links.SKILLS, this::list);
    site.view(READ.path(), this::read);
    site.view(
        NEW.path(),
        visit ->
            Forms.editor(
                Links.SKILLS,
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
                                    services
                                        .knowledge
                                        .desk(visit.caller())
                                        .view()
                                        .shelves()
                                        .stream()
                                        .map(Shelf::name))
                                .distinct()
                                .map(Forms.Choice::of)
                                .toList()))),
                source("---\nname: \ndescription: \n---\n\n")));
    site.change(NEW.path(), visit -> saved(skills(visit).create(sent(visit, null))));
    site.view(
        EDIT.path(),
        visit -> {
          Skills.Shown skill = shown(visit);
          return Forms.editor(
              Links.SKILLS,
              "Edit " + named(visit).name(),
              visit.address(),
              "Save",
              Forms.version(skill.version()),
              source(skill.content()));
        });
    site.change(
        EDIT.path(),
        visit -> saved(skills(visit).write(sent(visit, visit.fields().required("version")))));
    site.change(
        TOGGLE.path(),
        visit -> {
          Skills.Toggle now =
              skills(visit)
                  .toggle(
                      new Skills.Toggle(
                          named(visit).name(),
                          visit.fields().isSet("on"),
                          EntryParts.project(visit)));
          return Done.saying("Switched %s %s".formatted(now.name(), now.enabled() ? "on" : "off"));
        });
    site.change(
        APPROVE.path(),
        visit -> {
          skills(visit)
              .approve(
                  new Skills.Approve(
                      named(visit).name(),
                      EntryParts.project(visit),
                      visit.fields().required("version")));
          return Done.saying("Approved on this machine");
        });
    site.view(
        REMOVE.path(),
        visit ->
            Forms.confirmation(
                Links.SKILLS,
                "Remove " + named(visit).name() + "?",
                visit.address(),
                "Remove",
                p("Its files move to the store's trash.")));
    site.change(
        REMOVE.path(),
        visit ->
            Done.saying("Removed " + skills(visit).remove(named(visit)).path())
                .thenGo(Address.of(Links.SKILLS)));
  }

  private Page list(Visit visit) {
    Skills.Listing listing = skills(visit).list(new Skills.Scope(null));
    return Page.of(
        Links.SKILLS,
        "Skills",
        Ui.heading(
            "Skills",
            text("Instructions that your agents can call on"),
            Ui.opener(NEW, "New skill").withClass("button primary")),
        each(listing.problems(), problem -> p(attrs(".notice"), problem.message())),
        Ui.list(
            visit.address(),
            Paged.of(listing.skills(), visit.fields().page(), SKILLS_PER_PAGE),
            skill ->
                div(
                    attrs(".split"),
                    div(
                        h2(
                            Ui.entry(
                                EntryParts.naming(READ, skill.source(), skill.name()),
                                text(skill.name()))),
                        p(attrs(".brief"), requireNonNullElse(skill.description(), "")),
                        Ui.meta(
                            span(attrs(".repo"), skill.source()),
                            span(attrs(".path"), skill.command()),
                            iff(!skill.approved(), Ui.badge("waits for approval", Ui.Tone.WARN)))),
                    Forms.toggle(
                        EntryParts.naming(TOGGLE, skill.source(), skill.name()),
                        skill.enabled(),
                        skill.name())),
            Ui.empty("No skills yet", "Write one here, and every wired agent gets it.")));
  }

  private Page read(Visit visit) {
    Skills.Shown skill = shown(visit);
    String name = named(visit).name();
    Function<Address, Address> about =
        action -> EntryParts.naming(action, EntryParts.project(visit), name);
    return Page.of(
        Links.SKILLS,
        name,
        Ui.heading(
            name,
            each(skill.files(), file -> span(attrs(".path"), file)),
            iff(
                !skill.approved(),
                Forms.press(about.apply(APPROVE).with("version", skill.version()), "Approve")),
            Ui.opener(about.apply(EDIT), "Edit"),
            Ui.opener(about.apply(REMOVE), "Remove…")),
        iff(
            !skill.approved(),
            p(
                attrs(".notice"),
                "This skill was written elsewhere. Agents get it once you approve it, so read all of its files below first.")),
        each(skill.errors(), error -> p(attrs(".notice"), Ui.sentence(error))),
        // As source: whoever approves it must see all that an agent will.
        pre(attrs(".wrapped"), code(skill.content()).withClass("language-markdown")),
        each(skills(visit).attachments(named(visit)), SkillView::attachment));
  }

  private static DomContent attachment(Skills.Attachment file) {
    DomContent name = h2(attrs(".path.attachment"), file.path());
    return file.text() == null
        ? each(name, p(attrs(".muted"), Texts.count(file.bytes(), "byte") + ", not text"))
        : each(name, pre(attrs(".wrapped"), code(file.text())));
  }

  private static Skills.Write sent(Visit visit, @Nullable String version) {
    return new Skills.Write(
        visit.fields().text("id"), visit.fields().text("text"), EntryParts.project(visit), version);
  }

  private static Done saved(Skills.Written written) {
    return Done.saying(
        Stream.concat(
                Stream.of("Saved the skill"),
                written.problems().stream().map(Manifest.Problem::message))
            .collect(Collectors.joining(". ")));
  }

  private static DomContent source(String content) {
    return Forms.field("Markdown", Forms.area("text", content, 18).withClass("source"));
  }

  private static Skills.Named named(Visit visit) {
    return new Skills.Named(visit.fields().required("id"), EntryParts.project(visit));
  }

  private Skills.Shown shown(Visit visit) {
    return skills(visit).read(named(visit));
  }

  private Skills skills(Visit visit) {
    return services.knowledge.desk(visit.caller()).skills();
  }
}
