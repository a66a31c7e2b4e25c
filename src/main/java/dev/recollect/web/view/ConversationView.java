package dev.recollect.web.view;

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

import dev.recollect.daemon.Services;
import dev.recollect.model.Agent;
import dev.recollect.model.RecollectException;
import dev.recollect.model.Texts;
import dev.recollect.provenance.Handover;
import dev.recollect.recall.Browsing;
import dev.recollect.recall.Lookup;
import dev.recollect.recall.Origins;
import dev.recollect.web.frame.Address;
import dev.recollect.web.frame.Fields;
import dev.recollect.web.frame.Forms;
import dev.recollect.web.frame.Page;
import dev.recollect.web.frame.Site;
import dev.recollect.web.frame.Ui;
import dev.recollect.web.frame.Visit;
import j2html.tags.DomContent;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The list of conversations, and one conversation a page at a time. */
public record ConversationView(Services services) {
  private static final Address HANDOVER = Address.of("/conversation/handover");

  public void mount(Site site) {
    site.view(Links.CONVERSATIONS, this::list);
    site.view(Links.CONVERSATION.path(), this::read);
    site.view(HANDOVER.path(), this::handOver);
  }

  private Page list(Visit visit) {
    Fields fields = visit.fields();
    Browsing.Listed listed =
        services.browsing.conversations.run(
            visit.caller(),
            new Browsing.Listing(
                fields.optional("repo").orElse("all"),
                fields.choice("agent", Agent.class).orElse(null),
                fields.text("q"),
                fields.orNull("since"),
                fields.orNull("until"),
                fields.page()));
    return Page.of(
        Links.CONVERSATIONS,
        "Conversations",
        Ui.heading("Conversations", text("Last active first")),
        Forms.live(
            Links.CONVERSATIONS,
            Forms.searchBox(fields.text("q"), "Filter by title"),
            div(
                attrs(".filter-row"),
                SearchView.repoAndAgent(services, visit),
                Forms.period(fields))),
        div(
                iff(
                    listed.total() > 0,
                    h2(attrs(".caption"), Texts.count(listed.total(), "conversation"))),
                Ui.list(
                    visit.address(),
                    listed.page(),
                    talk ->
                        each(
                            h2(
                                Ui.entry(
                                    Links.CONVERSATION.with("turn", talk.id()),
                                    text(titleOf(talk)))),
                            Ui.meta(facts(talk), Ui.when(talk.end(), visit.zone()))),
                    Stream.of("q", "since", "until").anyMatch(fields::isSet)
                        ? Ui.empty(
                            "No conversation matches",
                            "Widen the filters, or use Search, which reads more than titles.")
                        : Ui.empty(
                            "No conversations here",
                            "They appear as you work with an agent. `recollect doctor` says which agents' logs were found.")))
            .withId("results"));
  }

  private Page read(Visit visit) {
    Browsing.Transcript transcript =
        services.browsing.transcript.run(
            visit.caller(),
            new Browsing.Opening(
                visit.fields().required("turn"), visit.fields().number("page").orElse(null)));
    Lookup.Session talk = transcript.conversation();
    DomContent pager = pager(visit.address(), transcript);
    return Page.of(
        Links.CONVERSATIONS,
        titleOf(talk),
        Ui.heading(
            titleOf(talk),
            each(facts(talk), Ui.minute(talk.start(), visit.zone())),
            Ui.opener(HANDOVER.with("session", talk.session()), "Resume"),
            Ui.opener(Links.FORGET.with("session", talk.session()), "Forget…")),
        iff(transcript.strands().size() > 1, strands(transcript.strands())),
        pager,
        each(transcript.turns().items(), turn -> TurnParts.brief(turn, visit.zone())),
        pager);
  }

  private Page handOver(Visit visit) {
    Handover handover =
        services
            .origins
            .handover
            .run(visit.caller(), new Origins.Conversation(visit.fields().required("session"), null))
            .orElseThrow(() -> new RecollectException("that conversation is no longer stored"));
    return Page.of(
        Links.CONVERSATIONS,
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
        Ui.agent(talk.agent().label()),
        span(Texts.count(talk.turns(), "turn")));
  }

  private static DomContent strands(List<Browsing.Strand> strands) {
    return details(
            attrs(".fold"),
            summary(
                Texts.count(
                    strands.stream().filter(Browsing.Strand::isSubagent).count(), "subagent")),
            ul(
                attrs(".strands"),
                each(
                    strands,
                    strand ->
                        li(
                            Ui.to(
                                    Links.CONVERSATION.with("turn", strand.first()),
                                    strand.isSubagent()
                                        ? strand.title()
                                        : "The conversation itself")
                                .condAttr(strand.isShown(), "aria-current", "page"),
                            small(" " + Texts.count(strand.turns(), "turn"))))))
        .condAttr(
            strands.stream().anyMatch(strand -> strand.isShown() && strand.isSubagent()),
            "open",
            null);
  }

  /** The page is always named: without one, the address means the page of its turn. */
  private static DomContent pager(Address address, Browsing.Transcript transcript) {
    int number = transcript.turns().number();
    int last = transcript.pages();
    BiFunction<Integer, String, DomContent> step =
        (to, words) ->
            iff(
                to != number && to >= 1 && to <= last,
                Ui.to(address.with("page", to), words).withClass("button"));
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
