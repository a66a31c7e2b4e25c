package dev.recollect.compat.phren;

import dev.recollect.base.util.Help;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.NoteRevisions;
import dev.recollect.feature.knowledge.impact.Impact;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;

/** phren's {@code memory_feedback}: rates the finding that a search result names. */
public record PhrenFeedback(
    @Help("A finding's id, from a search") String key, Impact.Rating feedback)
    implements Operation<PhrenReply>, Operation.Write {
  @Override
  public PhrenReply run(OperationContext context) {
    NoteRevisions revisions = KnowledgeServices.of(context).revisions();
    return PhrenReply.of(
        "Recorded",
        "key",
        key,
        "feedback",
        feedback,
        "weight",
        feedback.weight(),
        "impact",
        revisions.rate(revisions.find(key), feedback));
  }

  @Override
  public String alternative() {
    return KnowledgeOperation.USE_TOOLS;
  }
}
