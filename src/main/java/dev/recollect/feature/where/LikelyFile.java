package dev.recollect.feature.where;

import dev.recollect.base.model.ItemId;
import java.util.List;

/**
 * A file that a task may touch.
 *
 * @param path from the repository's root
 * @param score up to 8 for a file that leads in every signal, and 10 more if the task names it
 * @param evidence the best piece of code, commit and turn that speak for it
 */
public record LikelyFile(String path, double score, List<String> reasons, List<ItemId> evidence) {
  public boolean isNamed() {
    return score >= FileSignal.NAMED.weight;
  }
}
