package dev.recollect.feature.search;

import dev.recollect.base.util.Help;
import org.jspecify.annotations.Nullable;

/** A query and its filters. An empty text means the same as none. */
public record SearchRequest(
    @Help("A question, an identifier or a pasted error. Empty lists the newest items")
        @Nullable String query,
    @Help("How many hits; default 5") @Nullable Integer k,
    @Help("Empty: this repository. 'all', or a repository's name") @Nullable String repo,
    @Help("agent_turn, code, commit, note or issue") @Nullable String sourceType,
    @Help("24h, 7d, 2w, YYYY-MM or YYYY-MM-DD") @Nullable String since,
    @Help("Like since") @Nullable String until,
    @Help("claude, codex, gemini, copilot, cursor or opencode") @Nullable String agent,
    @Help("Only conversations on this git branch") @Nullable String branch,
    @Help("Only what touches this file or folder") @Nullable String file,
    @Help("Only what the user said") @Nullable Boolean userOnly,
    @Help("Show each score's factors") @Nullable Boolean explain) {

  public static SearchRequest of(String query) {
    return new SearchRequest(query, null, null, null, null, null, null, null, null, null, null);
  }
}
