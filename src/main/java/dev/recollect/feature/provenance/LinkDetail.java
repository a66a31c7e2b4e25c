package dev.recollect.feature.provenance;

import dev.recollect.base.model.Commit;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.util.Json;
import dev.recollect.component.archive.TurnLink;
import org.jspecify.annotations.Nullable;

/**
 * The detail of a stored {@link TurnLink}.
 *
 * @param undoes whether the commit took the work out again
 * @param target the one commit that a revert names; null when all of the work went
 * @param exact whether the commit has all that the turn wrote in its files, so that any other line
 *     is someone else's
 */
record LinkDetail(
    CommitLink.Basis basis,
    Certainty certainty,
    boolean undoes,
    @Nullable ItemId target,
    boolean exact) {
  static LinkDetail holding(CommitLink.Basis basis, Certainty certainty, boolean exact) {
    return new LinkDetail(basis, certainty, false, null, exact);
  }

  static LinkDetail of(TurnLink link) {
    return Json.MAPPER.readValue(link.detail(), LinkDetail.class);
  }

  TurnLink between(ItemId turn, ItemId commit) {
    return new TurnLink(turn, commit, Json.MAPPER.writeValueAsString(this));
  }

  CommitLink to(Commit commit) {
    return new CommitLink(commit.sha(), commit.subject(), basis, certainty);
  }
}
