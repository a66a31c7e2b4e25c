package dev.recollect.frontend.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.SourceType;
import dev.recollect.feature.history.HistoryBrowser;
import dev.recollect.feature.operation.Paged;
import dev.recollect.feature.search.Search;
import dev.recollect.feature.search.SearchRequest;
import dev.recollect.feature.search.SearchResult;
import dev.recollect.feature.text.HitText;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.FormFields;
import dev.recollect.frontend.web.site.Forms;
import dev.recollect.frontend.web.site.Page;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.PageRequest;
import dev.recollect.frontend.web.site.Site;
import j2html.tags.DomContent;
import java.util.List;
import java.util.stream.Stream;

/** Search as you type, over every source. */
public final class SearchView {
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
    site.view(PageLinks.SEARCH, this::search);
  }

  static DomContent repoAndAgent(PageRequest request) {
    List<String> repos = request.run(new HistoryBrowser.Repos()).all();
    return each(
        Forms.filter(
            "repo",
            request.fields().text("repo"),
            "All repositories",
            repos.stream().map(Forms.Choice::of).toList()),
        Forms.filter(
            "agent",
            request.fields().text("agent"),
            "All agents",
            Forms.Choice.ofAll(Agent.values())));
  }

  private Page search(PageRequest request) {
    FormFields fields = request.fields();
    String query = fields.text("q");
    SearchResult result =
        request.run(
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
        PageLinks.SEARCH,
        query.isBlank() ? "Search" : query,
        h1(attrs(".unseen"), "Search"),
        Forms.live(
            PageLinks.SEARCH,
            Forms.searchBox(query, "Search conversations, code, commits and knowledge"),
            Forms.chips("type", fields.text("type"), TYPES),
            div(attrs(".filter-row"), repoAndAgent(request), Forms.period(fields))),
        div(
                iff(query.isBlank() && !result.hits().isEmpty(), h2(attrs(".caption"), "Newest")),
                iff(result.vectorsPending() > 0, p(attrs(".notice"), HitText.gapIn(result))),
                Components.list(
                    request.address(),
                    Paged.of(result.hits(), fields.page(), HITS_PER_PAGE),
                    hit -> HitHtml.row(hit, result.terms(), request.zone()),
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

  private static DomContent nothing(SearchResult result, FormFields fields) {
    if (result.memoryIsEmpty()) {
      return Components.empty(
          "Nothing is remembered yet",
          "Run `recollect index` in a repository to read its code, its commits and your agents' conversations, and `recollect init` to wire your agents in.",
          ProjectView.firstSteps());
    }
    return Stream.of("repo", "type", "agent", "since", "until").anyMatch(fields::isSet)
        ? Components.empty(
            "Nothing matches with these filters",
            "Widen them, or search without them.",
            Components.to(
                    PageAddress.of(PageLinks.SEARCH).with("q", result.query()), "Clear the filters")
                .withClass("button"))
        : Components.empty(
            "Nothing matches", "Try fewer words, an identifier, or a line of the error itself.");
  }
}
