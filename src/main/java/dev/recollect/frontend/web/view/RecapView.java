package dev.recollect.frontend.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.history.ConversationFilters;
import dev.recollect.feature.history.Recap;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.FormFields;
import dev.recollect.frontend.web.site.Forms;
import dev.recollect.frontend.web.site.Page;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.PageRequest;
import dev.recollect.frontend.web.site.Site;
import j2html.tags.DomContent;
import java.time.ZoneId;

/** "Where was I?": each project's recent conversations, with what came of them. */
final class RecapView {
  static final PageAddress RECAP = PageAddress.of("/recap");

  private static final int MOST_SHOWN = 50;

  void mount(Site site) {
    site.view(RECAP.path(), this::show);
  }

  private Page show(PageRequest request) {
    FormFields fields = request.fields();
    Recap recap =
        request.run(
            new Recap.Request(
                new ConversationFilters(
                    fields.optional("repo").orElse("all"),
                    fields.orNull("since"),
                    fields.orNull("until"),
                    fields.orNull("agent"),
                    null,
                    null),
                MOST_SHOWN));
    return Page.of(
        PageLinks.CONVERSATIONS,
        "Where was I?",
        Components.heading(
            "Where was I?",
            text(
                "What was asked, concluded, shipped and left open, by default in your last week of work")),
        Forms.live(
            RECAP.path(),
            div(attrs(".filter-row"), SearchView.repoAndAgent(request), Forms.period(fields))),
        div(
                iff(
                    recap.projects().isEmpty(),
                    Components.empty(
                        "No conversation matches",
                        "Choose a longer period, or another repository.")),
                each(recap.projects(), project -> projectPart(project, request.zone())),
                iff(
                    recap.leftOut() > 0,
                    p(
                        attrs(".muted"),
                        "A narrower period shows "
                            + Texts.count(recap.leftOut(), "earlier conversation"))))
            .withId("results"));
  }

  private static DomContent projectPart(Recap.OfProject project, ZoneId zone) {
    return each(
        h2(attrs(".caption"), project.repo().isEmpty() ? "No repository" : project.repo()),
        Components.rows(project.conversations(), entry -> conversation(entry, zone)),
        each(
            project.automatic(),
            runs ->
                p(
                    attrs(".muted"),
                    text(Texts.count(runs.count(), "automatic run") + ": "),
                    Components.to(
                        PageLinks.turn(runs.latest()),
                        runs.request().isEmpty() ? "the latest" : Texts.cut(runs.request(), 80)))));
  }

  private static DomContent conversation(Recap.Entry entry, ZoneId zone) {
    String goal = entry.handover().goal();
    return each(
        h2(
            Components.entry(
                PageLinks.CONVERSATION.with("turn", entry.id()),
                text(goal.isEmpty() ? "Untitled conversation" : goal))),
        each(entry.lines().stream().skip(goal.isEmpty() ? 0 : 1).map(line -> p(line))),
        Components.meta(
            Components.agent(entry.agent().label()),
            span(requireNonNullElse(entry.handover().branch(), "")),
            span(Texts.count(entry.turns(), "turn")),
            Components.when(entry.end(), zone)));
  }
}
