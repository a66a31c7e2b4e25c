package dev.recollect.frontend.web.view;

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

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Texts;
import dev.recollect.component.agent.spi.HookEvent;
import dev.recollect.feature.injection.Injections;
import dev.recollect.feature.knowledge.ProjectOperations;
import dev.recollect.feature.operation.Paged;
import dev.recollect.feature.setup.CustomHook;
import dev.recollect.feature.setup.HookSettings;
import dev.recollect.frontend.web.site.ChangeResult;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.FormFields;
import dev.recollect.frontend.web.site.Forms;
import dev.recollect.frontend.web.site.Page;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.PageRequest;
import dev.recollect.frontend.web.site.Site;
import j2html.tags.DomContent;
import java.util.List;
import java.util.function.Function;

/** Which hooks are on, the user's own hooks, and what the hooks have injected. */
public final class HookView {
  private static final int INJECTIONS_PER_PAGE = 20;
  private static final PageAddress TOGGLE = PageAddress.of("/hooks/toggle");
  private static final PageAddress NEW = PageAddress.of("/hooks/new");
  private static final PageAddress APPROVE = PageAddress.of("/hooks/approve");
  private static final PageAddress REMOVE = PageAddress.of("/hooks/remove");

  private enum Tab {
    INJECTED,
    AGENTS,
    CUSTOM
  }

  public void mount(Site site) {
    site.view(PageLinks.HOOKS, this::show);
    site.change(
        TOGGLE.path(),
        request -> {
          FormFields form = request.fields();
          request.run(
              new HookSettings.Toggle(
                  form.isSet("on"),
                  null,
                  form.orNull("agent"),
                  form.orNull("project"),
                  form.orNull("event")));
          return ChangeResult.saying("Switched " + (form.isSet("on") ? "on" : "off"));
        });
    site.view(
        NEW.path(),
        _ ->
            Forms.editor(
                PageLinks.HOOKS,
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
        request -> {
          FormFields form = request.fields();
          request.run(
              new HookSettings.Add(
                  new CustomHook(
                      form.text("event"),
                      form.orNull("command"),
                      form.orNull("webhook"),
                      form.orNull("secret"),
                      null)));
          return ChangeResult.saying("Added the hook");
        });
    site.change(
        APPROVE.path(),
        request ->
            ChangeResult.saying(
                "Approved "
                    + Texts.count(
                        request.run(new HookSettings.Approve(onlyOne(request))).size(), "hook")));
    site.change(
        REMOVE.path(),
        request ->
            ChangeResult.saying(
                "Removed "
                    + Texts.count(
                        request.run(new HookSettings.Remove(onlyOne(request))).removed(), "hook")));
  }

  private Page show(PageRequest request) {
    Tab current = request.fields().choice("tab", Tab.class).orElse(Tab.INJECTED);
    return Page.of(
        PageLinks.HOOKS,
        "Hooks",
        Components.heading("Hooks", text("What Recollect hands your agents unasked")),
        Components.tabs(
            current, tab -> PageAddress.of(PageLinks.HOOKS).with("tab", Choices.label(tab))),
        switch (current) {
          case INJECTED -> div(injected(request)).withId("results").attr("data-follow");
          case AGENTS -> switches(request);
          case CUSTOM -> custom(request);
        });
  }

  private DomContent injected(PageRequest request) {
    Paged<Injections.Injection> page =
        Paged.read(
            request.fields().page(),
            INJECTIONS_PER_PAGE,
            (skip, limit) ->
                request.run(new Injections.Request("all", null, skip + limit)).stream()
                    .skip(skip)
                    .toList());
    return Components.list(
        request.address(),
        page,
        injection ->
            each(
                Components.meta(
                    span(attrs(".repo"), injection.repo()),
                    Components.agent(injection.agent().label()),
                    Components.badge(injection.hook().label(), Components.Tone.ACCENT),
                    Components.when(injection.time(), request.zone())),
                occasion(injection),
                each(
                    injection.memories(),
                    given ->
                        div(
                            attrs(".commit"),
                            given.hit() == null
                                ? text("No longer stored")
                                : each(
                                    HitHtml.icon(given.hit()),
                                    Components.entry(
                                        PageLinks.to(given.hit()), text(given.hit().title())),
                                    small(Components.sentence(given.reason())))))),
        Components.empty(
            "Nothing has been injected",
            "`recollect init` installs the hooks. They stay silent unless a prompt or an error matches something remembered."));
  }

  private static DomContent occasion(Injections.Injection injection) {
    Injections.PromptingTurn occasion = injection.occasion();
    String trigger = injection.trigger();
    if (occasion == null) {
      return trigger == null
          ? p(attrs(".muted"), "No indexed turn belongs to it")
          : p(attrs(".asked"), trigger);
    }
    return each(
        p(
            attrs(".asked"),
            Components.to(
                PageLinks.turn(occasion.turn()),
                occasion.prompt().isEmpty() ? "Its conversation" : occasion.prompt())),
        trigger == null || injection.hook() == HookEvent.PROMPT ? text("") : p(code(trigger)));
  }

  private DomContent switches(PageRequest request) {
    HookSettings.Listing listing =
        request.run(new HookSettings.ListAll(request.fields().orNull("project")));
    HookSettings.OfProject project =
        request.fields().isSet("project") ? listing.projectHooks() : null;
    return each(
        div(
            attrs(".panel"),
            switchRow(
                "All hooks", "The switch above every other", TOGGLE, listing.globalEnabled())),
        iff(
            listing.globalEnabled(),
            Components.rows(
                listing.tools(),
                agent ->
                    switchRow(
                        agent.tool().title(),
                        agent.configExists() ? agent.configPath() : "Not set up here",
                        TOGGLE.with("agent", agent.tool().label()),
                        agent.enabled()))),
        h2(attrs(".caption"), "In one project"),
        Forms.live(
            PageLinks.HOOKS,
            div(
                attrs(".filter-row"),
                Forms.hidden("tab", Choices.label(Tab.AGENTS)),
                Forms.filter(
                    "project",
                    request.fields().text("project"),
                    "Choose a project",
                    request.run(new ProjectOperations.Names()).stream()
                        .map(Forms.Choice::of)
                        .toList()))),
        div(project == null
                ? text("")
                : Components.rows(
                    project.events(),
                    event ->
                        switchRow(
                            event.event(),
                            event.configured() == null ? "As everywhere" : "Set for this project",
                            TOGGLE.with("project", project.project()).with("event", event.event()),
                            event.enabled())))
            .withId("results"));
  }

  private DomContent custom(PageRequest request) {
    List<HookSettings.Custom> hooks = request.run(new HookSettings.ListAll(null)).customHooks();
    return each(
        EntryHtml.toolbar(
            p(attrs(".muted"), "Run a command, or post to an address, when something happens"),
            NEW,
            "New custom hook"),
        hooks.isEmpty()
            ? Components.empty(
                "No custom hooks", "Add one to be told when a finding is saved or a session ends.")
            : Components.rows(
                hooks,
                custom -> {
                  Function<PageAddress, PageAddress> about =
                      action ->
                          action
                              .with("event", custom.hook().event())
                              .with("target", custom.hook().target());
                  return div(
                      attrs(".split"),
                      div(
                          code(custom.hook().target()),
                          Components.meta(
                              span(custom.hook().event()),
                              iff(
                                  !custom.approved(),
                                  Components.badge("waits for approval", Components.Tone.WARN)))),
                      Components.actions(
                          iff(!custom.approved(), Forms.press(about.apply(APPROVE), "Approve")),
                          Forms.press(about.apply(REMOVE), "Remove")));
                }));
  }

  /** Hooks are matched by a part of their command, but a button speaks for its own row alone. */
  private HookSettings.Matching onlyOne(PageRequest request) {
    HookSettings.Matching wanted =
        new HookSettings.Matching(
            request.fields().required("event"), request.fields().required("target"));
    String target = request.fields().text("target");
    if (request.run(new HookSettings.ListAll(null)).customHooks().stream()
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

  private static DomContent switchRow(
      String name, String detail, PageAddress toggle, boolean isOn) {
    return div(
        attrs(".split"),
        div(h2(name), Components.meta(text(detail))),
        Forms.toggle(toggle, isOn, name));
  }
}
