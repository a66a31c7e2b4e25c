package dev.recollect.frontend.mcp.tool;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Help;
import dev.recollect.feature.issue.LocalIssues;
import dev.recollect.feature.issue.SolvedIssues;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.NoteRevisions;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.impact.Impact;
import dev.recollect.frontend.mcp.Tool;
import dev.recollect.frontend.mcp.ToolEffect;
import dev.recollect.host.daemon.LazyServices;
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

  static Tool<Revise> of(LazyServices services) {
    return CoreTools.writing(
        services,
        "revise",
        "Edit, supersede, retract, confirm or rate what was remembered.",
        Revise.class,
        ToolEffect.DESTRUCTIVE,
        ReviseTool::revise);
  }

  private static String revise(KnowledgeServices desk, Revise request) {
    if (LocalIssues.isId(request.id())) {
      return desk.issues().revise(desk.access().caller(), revisionOf(request)).message();
    }
    NoteRevisions revisions = desk.revisions();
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

  private static SolvedIssues.Revision revisionOf(Revise request) {
    return switch (request.action()) {
      case EDIT ->
          new SolvedIssues.Revision(
              request.id(),
              SolvedIssues.Change.CORRECT,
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
          new SolvedIssues.Revision(
              request.id(),
              SolvedIssues.Change.CORRECT,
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
          SolvedIssues.Revision.supersede(
              request.id(),
              CoreTools.needed(request.text(), "give the id of the solved issue that replaces it"));
      case RETRACT -> SolvedIssues.Revision.delete(request.id());
      case RATE ->
          throw new UsageException(
              "only findings are rated; confirm a solved issue whose fix worked again");
    };
  }
}
