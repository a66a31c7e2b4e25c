package dev.recollect.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.daemon.ServicesOnDemand;
import dev.recollect.knowledge.Desk;
import dev.recollect.knowledge.Revisions;
import dev.recollect.knowledge.finding.Author;
import dev.recollect.knowledge.impact.Impact;
import dev.recollect.model.Choices;
import dev.recollect.model.Help;
import dev.recollect.model.Note;
import dev.recollect.model.UsageException;
import dev.recollect.registry.IssueDesk;
import dev.recollect.registry.LocalIssues;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** The {@code revise} tool. */
final class ReviseTool {
  enum Revision {
    EDIT,
    SUPERSEDE,
    RETRACT,
    CONFIRM,
    RATE
  }

  record Revise(
      @Help("A note's or solved issue's id") String id,
      Revision action,
      @Help("The new text; why it is retracted; or helpful, reprompt or regression")
          @Nullable String text) {}

  private ReviseTool() {}

  static Tool<Revise> of(ServicesOnDemand services) {
    return CoreTools.writing(
        services,
        "revise",
        "Edit, supersede, retract, confirm or rate what was remembered.",
        Revise.class,
        Effect.DESTRUCTIVE,
        ReviseTool::revise);
  }

  private static String revise(Desk desk, Revise request) {
    if (LocalIssues.isId(request.id())) {
      return desk.issues().revise(desk.view().caller(), revisionOf(request)).message();
    }
    Revisions revisions = desk.revisions();
    Note note = revisions.named(request.id());
    return switch (request.action()) {
      case EDIT ->
          "Edited (id %s)"
              .formatted(
                  revisions.edit(note, CoreTools.needed(request.text(), "give the new text")));
      case SUPERSEDE ->
          desk.findings()
              .replace(
                  revisions.finding(note),
                  CoreTools.needed(request.text(), "give the text that replaces it"),
                  Author.AGENT)
              .describe();
      case RETRACT -> revisions.retract(note, requireNonNullElse(request.text(), ""));
      case CONFIRM -> "Confirmed " + desk.findings().confirm(revisions.finding(note)).recallId();
      case RATE -> {
        revisions.rate(
            note,
            Choices.parse("rating", requireNonNullElse(request.text(), ""), Impact.Rating.class));
        yield "Rated " + note.id();
      }
    };
  }

  private static IssueDesk.Revision revisionOf(Revise request) {
    return switch (request.action()) {
      case EDIT ->
          new IssueDesk.Revision(
              request.id(),
              IssueDesk.Change.CORRECT,
              null,
              null,
              null,
              CoreTools.needed(request.text(), "give the corrected fix"),
              null,
              null,
              null,
              null,
              null,
              null);
      case CONFIRM ->
          new IssueDesk.Revision(
              request.id(),
              IssueDesk.Change.CORRECT,
              null,
              null,
              null,
              null,
              null,
              null,
              LocalDate.now(ZoneOffset.UTC).toString(),
              null,
              null,
              null);
      case SUPERSEDE ->
          IssueDesk.Revision.supersede(
              request.id(),
              CoreTools.needed(request.text(), "give the id of the solved issue that replaces it"));
      case RETRACT -> IssueDesk.Revision.delete(request.id());
      case RATE ->
          throw new UsageException(
              "only findings are rated; confirm a solved issue whose fix worked again");
    };
  }
}
