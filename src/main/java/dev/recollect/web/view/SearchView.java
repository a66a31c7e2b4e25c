package dev.recollect.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;

import dev.recollect.daemon.Services;
import dev.recollect.model.Agent;
import dev.recollect.model.SourceType;
import dev.recollect.operation.Paged;
import dev.recollect.recall.Browsing;
import dev.recollect.recall.HitText;
import dev.recollect.recall.Search;
import dev.recollect.recall.SearchRequest;
import dev.recollect.recall.SearchResult;
import dev.recollect.web.frame.Address;
import dev.recollect.web.frame.Fields;
import dev.recollect.web.frame.Forms;
import dev.recollect.web.frame.Page;
import dev.recollect.web.frame.Site;
import dev.recollect.web.frame.Ui;
import dev.recollect.web.frame.Visit;
import j2html.tags.DomContent;
import java.util.List;
import java.util.stream.Stream;

/** Search as you type, over every source. */
public record SearchView(Services services) {
  private static final int HITS_PER_PAGE = 20;

  private static final String USER_ONLY = "user";
  private static final List<Forms.Choice> TYPES =
      List.of(
          new Forms.Choice("", "Everything"),
          new Forms.Choice(SourceType.AGENT_TURN.label(), "Conversations"),
          new Forms.Choice(USER_ONLY, "What you said"),
          new Forms.Choice(SourceType.CODE.label(), "Code"),
          new Forms.Choice(SourceType.COMMIT.label(), "Commits"),
          new Forms.Choice(SourceType.NOTE.label(), "Knowledge"),
          new Forms.Choice(SourceType.ISSUE.label(), "Solved issues"));

  public void mount(Site site) {
    site.view(Links.SEARCH, this::search);
  }

  static DomContent repoAndAgent(Services services, Visit visit) {
    List<String> repos = services.browsing.repos.run(visit.caller(), new Browsing.Repos()).all();
    return each(
        Forms.filter(
            "repo",
            visit.fields().text("repo"),
            "All repositories",
            repos.stream().map(Forms.Choice::of).toList()),
        Forms.filter(
            "agent",
            visit.fields().text("agent"),
            "All agents",
            Forms.Choice.ofAll(Agent.values())));
  }

  private Page search(Visit visit) {
    Fields fields = visit.fields();
    String query = fields.text("q");
    SearchResult result =
        services.search.run(
            visit.caller(),
            new SearchRequest(
                query,
                Math.clamp((long) fields.page() * HITS_PER_PAGE + 1, 1, Search.MOST_HITS),
                fields.optional("repo").orElse("all"),
                fields.text("type").equals(USER_ONLY) ? null : fields.orNull("type"),
                fields.orNull("since"),
                fields.orNull("until"),
                fields.orNull("agent"),
                null,
                null,
                fields.text("type").equals(USER_ONLY),
                true));
    return Page.of(
        Links.SEARCH,
        query.isBlank() ? "Search" : query,
        h1(attrs(".unseen"), "Search"),
        Forms.live(
            Links.SEARCH,
            Forms.searchBox(query, "Search conversations, code, commits and knowledge"),
            Forms.chips("type", fields.text("type"), TYPES),
            div(attrs(".filter-row"), repoAndAgent(services, visit), Forms.period(fields))),
        div(
                iff(query.isBlank() && !result.hits().isEmpty(), h2(attrs(".caption"), "Newest")),
                iff(result.vectorsPending() > 0, p(attrs(".notice"), HitText.gapIn(result))),
                Ui.list(
                    visit.address(),
                    Paged.of(result.hits(), fields.page(), HITS_PER_PAGE),
                    hit -> HitParts.row(hit, result.terms(), visit.zone()),
                    nothing(result, fields)),
                iff(
                    result.hits().size() == Search.MOST_HITS
                        && fields.page() * HITS_PER_PAGE >= Search.MOST_HITS,
                    p(
                        attrs(".notice"),
                        "A search ends after its best %d hits. Add a word or a filter to reach others."
                            .formatted(Search.MOST_HITS))))
            .withId("results"));
  }

  private static DomContent nothing(SearchResult result, Fields fields) {
    if (result.memoryIsEmpty()) {
      return Ui.empty(
          "Nothing is remembered yet",
          "Run `recollect index` in a repository to read its code, its commits and your agents' conversations, and `recollect init` to wire your agents in.",
          ProjectView.firstSteps());
    }
    return Stream.of("repo", "type", "agent", "since", "until").anyMatch(fields::isSet)
        ? Ui.empty(
            "Nothing matches with these filters",
            "Widen them, or search without them.",
            Ui.to(Address.of(Links.SEARCH).with("q", result.query()), "Clear the filters")
                .withClass("button"))
        : Ui.empty(
            "Nothing matches", "Try fewer words, an identifier, or a line of the error itself.");
  }
}
