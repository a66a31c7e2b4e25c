package dev.recollect.component.git;

import java.util.List;

/**
 * How far a repository's history reaches. While it is unchanged, there are no new commits.
 *
 * @param tips the commits at each worktree's HEAD and each local branch, sorted
 * @param boundary empty for a full clone; changes when a shallow one is deepened
 */
public record HistoryDepth(List<String> tips, String boundary) {
  public HistoryDepth {
    tips = List.copyOf(tips);
  }
}
