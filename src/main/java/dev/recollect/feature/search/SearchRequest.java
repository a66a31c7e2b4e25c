package dev.recollect.feature.search;

import dev.recollect.base.util.Help;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.knowledge.Knowledge;
import dev.recollect.feature.operation.CommandLineField.Input;
import dev.recollect.feature.operation.CommandLineField.Named;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A query and its filters. An empty text means the same as none. */
public record SearchRequest(
    @Help("A question, an identifier or a pasted error. Empty lists the newest items")
        @Positional(value = "QUERY", from = Input.WORDS)
        @Nullable String query,
    @Help("How many hits; default 5") @Named({"-k", "--limit"}) @Nullable Integer k,
    @Help("Empty: this repository. 'all', or a repository's name") @Nullable String repo,
    @Help("agent_turn, code, commit, note or issue") @Named("--type") @Nullable String sourceType,
    @Help("24h, 7d, 2w, YYYY-MM or YYYY-MM-DD") @Nullable String since,
    @Help("Like since") @Nullable String until,
    @Help("Such as claude, codex, gemini or cursor") @Nullable String agent,
    @Help("Only conversations on this git branch") @Nullable String branch,
    @Help("Only what touches this file or folder") @Nullable String file,
    @Help("Only what the user said") @Nullable Boolean userOnly,
    @Help("Show each score's factors") @Nullable Boolean explain)
    implements Operation<SearchResult> {
  @Override
  public SearchResult run(OperationContext context) {
    SearchResult result =
        new Search(
                context.get(Storage.class),
                context.get(IndexRefresher.class),
                context.get(OpenConversations.class))
            .search(context.caller(), this);
    context
        .get(Knowledge.class)
        .announce(
            context.caller(),
            "post-search",
            Map.of(
                "PHREN_QUERY",
                result.query(),
                "PHREN_RESULT_COUNT",
                Integer.toString(result.hits().size())));
    return result;
  }

  public static SearchRequest of(String query) {
    return new SearchRequest(query, null, null, null, null, null, null, null, null, null, null);
  }
}
