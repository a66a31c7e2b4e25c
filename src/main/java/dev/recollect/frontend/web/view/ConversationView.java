package dev.recollect.frontend.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.button;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.li;
import static j2html.TagCreator.nav;
import static j2html.TagCreator.p;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;
import static j2html.TagCreator.ul;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.Agent;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.history.Handover;
import dev.recollect.feature.history.HistoryBrowser;
import dev.recollect.feature.history.Lookup;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.FormFields;
import dev.recollect.frontend.web.site.Forms;
import dev.recollect.frontend.web.site.Page;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.PageRequest;
import dev.recollect.frontend.web.site.Site;
import j2html.tags.DomContent;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The list of conversations, and one conversation a page at a time. */
public final class ConversationView {
  private static final PageAddress HANDOVER = PageAddress.of("/conversation/handover");

  public void mount(Site site) {
    site.view(PageLinks.CONVERSATIONS, this::list);
    site.view(PageLinks.CONVERSATION.path(), this::read);
    site.view(HANDOVER.path(), this::handOver);
    new RecapView().mount(site);
  }

  private Page list(PageRequest request) {
    FormFields fields = request.fields();
    HistoryBrowser.Listed listed =
        request.run(
            new HistoryBrowser.Listing(
                fields.optional("repo").orElse("all"),
                fields.choice("agent", Agent.class).orElse(null),
                fields.text("q"),
                fields.orNull("since"),
                fields.orNull("until"),
                fields.page()));
    return Page.of(
        PageLinks.CONVERSATIONS,
        "Conversations",
        Components.heading(
            "Conversations",
            text("Last active first"),
            Components.to(RecapView.RECAP, "Where was I?").withClass("button")),
        Forms.live(
            PageLinks.CONVERSATIONS,
            Forms.searchBox(fields.text("q"), "Filter by title"),
            div(attrs(".filter-row"), SearchView.repoAndAgent(request), Forms.period(fields))),
        div(
                iff(
                    listed.total() > 0,
                    h2(attrs(".caption"), Texts.count(listed.total(), "conversation"))),
                Components.list(
                    request.address(),
                    listed.page(),
                    talk ->
                        each(
                            h2(
                                Components.entry(
                                    PageLinks.CONVERSATION.with("turn", talk.id()),
                                    text(titleOf(talk)))),
                            Components.meta(
                                facts(talk), Components.when(talk.end(), request.zone()))),
                    Stream.of("q", "since", "until").anyMatch(fields::isSet)
                        ? Components.empty(
                            "No conversation matches",
                            "Widen the filters, or use Search, which reads more than titles.")
                        : Components.empty(
                            "No conversations here",
                            "They appear as you work with an agent. `recollect doctor` says which agents' logs were found.")))
            .withId("results"));
  }

  private Page read(PageRequest request) {
    HistoryBrowser.Transcript transcript =
        request.run(
            new HistoryBrowser.Opening(
                request.fields().required("turn"), request.fields().number("page").orElse(null)));
    Lookup.Session talk = transcript.conversation();
    DomContent pager = pager(request.address(), transcript);
    return Page.of(
        PageLinks.CONVERSATIONS,
        titleOf(talk),
        Components.heading(
            titleOf(talk),
            each(facts(talk), Components.minute(talk.start(), request.zone())),
            Components.opener(HANDOVER.with("session", talk.session()), "Resume"),
            Components.opener(PageLinks.FORGET.with("session", talk.session()), "Forget…")),
        iff(transcript.turnGroups().size() > 1, turnGroups(transcript.turnGroups())),
        pager,
        each(transcript.turns().items(), turn -> TurnHtml.brief(turn, request.zone())),
        pager);
  }

  private Page handOver(PageRequest request) {
    Handover handover =
        request
            .run(new HistoryBrowser.Takeover(request.fields().required("session")))
            .orElseThrow(() -> new RecollectException("that conversation is no longer stored"));
    return Page.of(
        PageLinks.CONVERSATIONS,
        "Resume",
        div(
            attrs(".editor"),
            h1("Resume this conversation"),
            p("In its own agent:"),
            pre(attrs(".output"), handover.resume()).attr("data-copy"),
            p("Or hand this to another:"),
            pre(attrs(".output"), String.join("\n", handover.lines())).attr("data-copy"),
            div(attrs(".buttons"), button("Close").attr("data-cancel"))));
  }

  private static String titleOf(Lookup.Session talk) {
    return talk.title().isBlank() ? "Untitled conversation" : talk.title();
  }

  private static DomContent facts(Lookup.Session talk) {
    return each(
        iff(!talk.repo().isEmpty(), span(attrs(".repo"), talk.repo())),
        Components.agent(talk.agent().label()),
        span(Texts.count(talk.turns(), "turn")));
  }

  private static DomContent turnGroups(List<HistoryBrowser.TurnGroup> turnGroups) {
    return details(
            attrs(".fold"),
            summary(
                Texts.count(
                    turnGroups.stream().filter(HistoryBrowser.TurnGroup::isSubagent).count(),
                    "subagent")),
            ul(
                attrs(".strands"),
                each(
                    turnGroups,
                    turnGroup ->
                        li(
                            Components.to(
                                    PageLinks.CONVERSATION.with("turn", turnGroup.first()),
                                    turnGroup.isSubagent()
                                        ? turnGroup.title()
                                        : "The conversation itself")
                                .condAttr(turnGroup.isShown(), "aria-current", "page"),
                            small(" " + Texts.count(turnGroup.turns(), "turn"))))))
        .condAttr(
            turnGroups.stream()
                .anyMatch(turnGroup -> turnGroup.isShown() && turnGroup.isSubagent()),
            "open",
            null);
  }

  /** The page is always named: without one, the address means the page of its turn. */
  private static DomContent pager(PageAddress address, HistoryBrowser.Transcript transcript) {
    int number = transcript.turns().number();
    int last = transcript.pages();
    BiFunction<Integer, String, DomContent> step =
        (to, words) ->
            iff(
                to != number && to >= 1 && to <= last,
                Components.to(address.with("page", to), words).withClass("button"));
    return iff(
        last > 1,
        nav(
                attrs(".pager"),
                step.apply(1, "First"),
                step.apply(number - 1, "← Earlier"),
                span("Page %d of %d".formatted(number, last)),
                step.apply(number + 1, "Later →"),
                step.apply(last, "Last"))
            .attr("aria-label", "Pages"));
  }
}
