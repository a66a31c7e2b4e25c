package dev.recollect.feature.knowledge;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.issue.LocalIssues;
import dev.recollect.feature.issue.SolvedIssues;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.impact.Impact;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Changes a note of any kind or a solved issue, by the id that a hit gave it, and says what it did.
 */
public record ReviseOperation(
    @Help("A note's or solved issue's id") String id,
    ReviseOperation.Revision action,
    @Help("The new text; why it is retracted; or helpful, reprompt or regression")
        @Nullable String text)
    implements Operation<String>, Operation.Write {
  public enum Revision {
    EDIT,
    SUPERSEDE,
    RETRACT,
    CONFIRM,
    RATE
  }

  @Override
  public String run(OperationContext context) {
    return revise(KnowledgeServices.of(context), this);
  }

  @Override
  public String alternative() {
    return KnowledgeOperation.USE_TOOLS;
  }

  private static String revise(KnowledgeServices knowledge, ReviseOperation request) {
    if (LocalIssues.isId(request.id())) {
      return knowledge.issues().revise(knowledge.access().caller(), revisionOf(request)).message();
    }
    NoteRevisions revisions = knowledge.revisions();
    Note note = revisions.named(request.id());
    return switch (request.action()) {
      case EDIT ->
          "Edited (id %s)"
              .formatted(revisions.edit(note, Texts.required(request.text(), "give the new text")));
      case SUPERSEDE ->
          knowledge
              .findings()
              .replace(
                  revisions.finding(note),
                  Texts.required(request.text(), "give the text that replaces it"),
                  Author.AGENT)
              .describe();
      case RETRACT -> revisions.retract(note, requireNonNullElse(request.text(), ""));
      case CONFIRM ->
          "Confirmed " + knowledge.findings().confirm(revisions.finding(note)).recallId();
      case RATE -> {
        revisions.rate(
            note,
            Choices.parse("rating", requireNonNullElse(request.text(), ""), Impact.Rating.class));
        yield "Rated " + note.id();
      }
    };
  }

  private static SolvedIssues.Revision revisionOf(ReviseOperation request) {
    return switch (request.action()) {
      case EDIT ->
          SolvedIssues.Revision.of(
              request.id(),
              SolvedIssues.Change.CORRECT,
              Texts.required(request.text(), "give the corrected fix"),
              null);
      case CONFIRM ->
          SolvedIssues.Revision.of(
              request.id(),
              SolvedIssues.Change.CORRECT,
              null,
              LocalDate.now(ZoneOffset.UTC).toString());
      case SUPERSEDE ->
          SolvedIssues.Revision.supersede(
              request.id(),
              Texts.required(request.text(), "give the id of the solved issue that replaces it"));
      case RETRACT -> SolvedIssues.Revision.delete(request.id());
      case RATE ->
          throw new UsageException(
              "only findings are rated; confirm a solved issue whose fix worked again");
    };
  }
}
