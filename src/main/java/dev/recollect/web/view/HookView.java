package dev.recollect.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.code;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;

import dev.recollect.conversation.Injections;
import dev.recollect.daemon.Services;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.model.Choices;
import dev.recollect.model.Texts;
import dev.recollect.model.UsageException;
import dev.recollect.operation.Paged;
import dev.recollect.setup.CustomHook;
import dev.recollect.setup.HookSettings;
import dev.recollect.web.frame.Address;
import dev.recollect.web.frame.Done;
import dev.recollect.web.frame.Fields;
import dev.recollect.web.frame.Forms;
import dev.recollect.web.frame.Page;
import dev.recollect.web.frame.Site;
import dev.recollect.web.frame.Ui;
import dev.recollect.web.frame.Visit;
import j2html.tags.DomContent;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Which hooks are on, the user's own hooks, and what the hooks have injected. */
public record HookView(Services services) {
  private static final int INJECTIONS_PER_PAGE = 20;
  private static final Address TOGGLE = Address.of("/hooks/toggle");
  private static final Address NEW = Address.of("/hooks/new");
  private static final Address APPROVE = Address.of("/hooks/approve");
  private static final Address REMOVE = Address.of("/hooks/remove");

  private enum Tab {
    INJECTED,
    AGENTS,
    CUSTOM
  }

  public void mount(Site site) {
    site.view(Links.HOOKS, this::show);
    site.change(
        TOGGLE.path(),
        visit -> {
          Fields form = visit.fields();
          settings(visit)
              .toggle(
                  new HookSettings.Toggle(
                      form.isSet("on"),
                      null,
                      form.orNull("agent"),
                      form.orNull("project"),
                      form.orNull("event")));
          return Done.saying("Switched " + (form.isSet("on") ? "on" : "off"));
        });
    site.view(
        NEW.path(),
        _ ->
            Forms.editor(
                Links.HOOKS,
                "New custom hook",
                NEW,
                "Add",
                Forms.field(
                    "When",
                    Forms.menu(
                        "event", "", CustomHook.EVENTS.stream().map(Forms.Choice::of).toList())),
                Forms.field("A command to run", Forms.line("command", "")),
                Forms.field("Or an address to post to", Forms.line("webhook", "")),
                Forms.field("A secret that signs what is posted", Forms.line("secret", ""))));
    site.change(
        NEW.path(),
        visit -> {
          Fields form = visit.fields();
          settings(visit)
              .add(
                  new CustomHook(
                      form.text("event"),
                      form.orNull("command"),
                      form.orNull("webhook"),
                      form.orNull("secret"),
                      null));
          return Done.saying("Added the hook");
        });
    site.change(
        APPROVE.path(),
        visit ->
            Done.saying(
                "Approved " + Texts.count(settings(visit).approve(onlyOne(visit)).size(), "hook")));
    site.change(
        REMOVE.path(),
        visit ->
            Done.saying(
                "Removed "
                    + Texts.count(settings(visit).remove(onlyOne(visit)).removed(), "hook")));
  }

  private Page show(Visit visit) {
    Tab current = visit.fields().choice("tab", Tab.class).orElse(Tab.INJECTED);
    return Page.of(
        Links.HOOKS,
        "Hooks",
        Ui.heading("Hooks", text("What Recollect hands your agents unasked")),
        Ui.tabs(current, tab -> Address.of(Links.HOOKS).with("tab", Choices.label(tab))),
        switch (current) {
          case INJECTED -> div(injected(visit)).withId("results").attr("data-follow");
          case AGENTS -> switches(visit);
          case CUSTOM -> custom(visit);
        });
  }

  private DomContent injected(Visit visit) {
    Paged<Injections.Injection> page =
        Paged.read(
            visit.fields().page(),
            INJECTIONS_PER_PAGE,
            (skip, limit) ->
                services
                    .hooks
                    .injections
                    .run(visit.caller(), new Injections.Request("all", null, skip + limit))
                    .stream()
                    .skip(skip)
                    .toList());
    return Ui.list(
        visit.address(),
        page,
        injection ->
            each(
                Ui.meta(
                    span(attrs(".repo"), injection.repo()),
                    Ui.agent(injection.agent().label()),
                    Ui.badge(injection.hook().label(), Ui.Tone.ACCENT),
                    Ui.when(injection.time(), visit.zone())),
                occasion(injection.occasion()),
                each(
                    injection.memories(),
                    given ->
                        div(
                            attrs(".commit"),
                            given.hit() == null
                                ? text("No longer stored")
                                : each(
                                    HitParts.icon(given.hit()),
                                    Ui.entry(Links.to(given.hit()), text(given.hit().title())),
                                    small(Ui.sentence(given.reason())))))),
        Ui.empty(
            "Nothing has been injected",
            "`recollect init` installs the hooks. They stay silent unless a prompt or an error matches something remembered."));
  }

  private static DomContent occasion(Injections.@Nullable Occasion occasion) {
    if (occasion == null) {
      return p(attrs(".muted"), "No indexed turn belongs to it");
    }
    return p(
        attrs(".asked"),
        Ui.to(
            Links.turn(occasion.turn()),
            occasion.prompt().isEmpty() ? "Its conversation" : occasion.prompt()));
  }

  private DomContent switches(Visit visit) {
    HookSettings.Listing listing = settings(visit).list(visit.fields().orNull("project"));
    HookSettings.OfProject project =
        visit.fields().isSet("project") ? listing.projectHooks() : null;
    return each(
        div(
            attrs(".panel"),
            switchRow(
                "All hooks", "The switch above every other", TOGGLE, listing.globalEnabled())),
        iff(
            listing.globalEnabled(),
            Ui.rows(
                listing.tools(),
                agent ->
                    switchRow(
                        agent.tool().title(),
                        agent.configExists() ? agent.configPath() : "Not set up here",
                        TOGGLE.with("agent", agent.tool().label()),
                        agent.enabled()))),
        h2(attrs(".caption"), "In one project"),
        Forms.live(
            Links.HOOKS,
            div(
                attrs(".filter-row"),
                Forms.hidden("tab", Choices.label(Tab.AGENTS)),
                Forms.filter(
                    "project",
                    visit.fields().text("project"),
                    "Choose a project",
                    services.knowledge.desk(visit.caller()).view().shelves().stream()
                        .map(Shelf::name)
                        .map(Forms.Choice::of)
                        .toList()))),
        div(project == null
                ? text("")
                : Ui.rows(
                    project.events(),
                    event ->
                        switchRow(
                            event.event(),
                            event.configured() == null ? "As everywhere" : "Set for this project",
                            TOGGLE.with("project", project.project()).with("event", event.event()),
                            event.enabled())))
            .withId("results"));
  }

  private DomContent custom(Visit visit) {
    List<HookSettings.Custom> hooks = settings(visit).list(null).customHooks();
    return each(
        EntryParts.toolbar(
            p(attrs(".muted"), "Run a command, or post to an address, when something happens"),
            NEW,
            "New custom hook"),
        hooks.isEmpty()
            ? Ui.empty(
                "No custom hooks", "Add one to be told when a finding is saved or a session ends.")
            : Ui.rows(
                hooks,
                custom -> {
                  Function<Address, Address> about =
                      action ->
                          action
                              .with("event", custom.hook().event())
                              .with("target", custom.hook().target());
                  return div(
                      attrs(".split"),
                      div(
                          code(custom.hook().target()),
                          Ui.meta(
                              span(custom.hook().event()),
                              iff(
                                  !custom.approved(),
                                  Ui.badge("waits for approval", Ui.Tone.WARN)))),
                      Ui.actions(
                          iff(!custom.approved(), Forms.press(about.apply(APPROVE), "Approve")),
                          Forms.press(about.apply(REMOVE), "Remove")));
                }));
  }

  /** Hooks are matched by a part of their command, but a button speaks for its own row alone. */
  private HookSettings.Matching onlyOne(Visit visit) {
    HookSettings.Matching wanted =
        new HookSettings.Matching(
            visit.fields().required("event"), visit.fields().required("target"));
    String target = visit.fields().text("target");
    if (settings(visit).list(null).customHooks().stream()
        .map(HookSettings.Custom::hook)
        .anyMatch(
            hook ->
                hook.event().equals(wanted.event())
                    && hook.target().contains(target)
                    && !hook.target().equals(target))) {
      throw new UsageException(
          "a longer hook of this event holds the same command; remove that one first");
    }
    return wanted;
  }

  private static DomContent switchRow(String name, String detail, Address toggle, boolean isOn) {
    return div(
        attrs(".split"), div(h2(name), Ui.meta(text(detail))), Forms.toggle(toggle, isOn, name));
  }

  private HookSettings settings(Visit visit) {
    return new HookSettings(services.knowledge.desk(visit.caller()).view());
  }
}
