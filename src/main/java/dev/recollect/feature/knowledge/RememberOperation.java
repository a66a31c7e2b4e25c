package dev.recollect.feature.knowledge;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Note;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.Tier;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.issue.SolvedIssues;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.finding.NewFinding;
import dev.recollect.feature.knowledge.note.Notes;
import dev.recollect.feature.knowledge.note.Truths;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Saves a finding, a truth, a note or a solved issue, whichever its fields describe, and says what
 * it did.
 */
public record RememberOperation(
    @Help("One lasting fact, decision or pitfall") @Nullable String text,
    @Help("Empty: this repository. 'global', or a name") @Nullable String repo,
    @Help("Such as decision, pitfall, pattern or bug; or truth, or note") @Nullable String tag,
    @Help("The code it is about") @Nullable String file,
    @Nullable Integer line,
    @Help("The id of the note it replaces") @Nullable String supersedes,
    @Help("With root_cause and fix, in place of text: a solved issue") @Nullable String symptoms,
    @Nullable String rootCause,
    @Nullable String fix,
    @Help("project and public go to the team") @Nullable Tier tier)
    implements Operation<String>, Operation.Write {
  @Override
  public String run(OperationContext context) {
    return remember(KnowledgeServices.of(context), this);
  }

  @Override
  public String alternative() {
    return KnowledgeOperation.USE_TOOLS;
  }

  private static String remember(KnowledgeServices knowledge, RememberOperation request) {
    if (Stream.of(request.symptoms(), request.rootCause(), request.fix())
        .anyMatch(Texts::isGiven)) {
      return solvedIssue(knowledge, request);
    }
    String text = Texts.required(request.text(), "give text, or symptoms, root_cause and fix");
    if (request.tier() != null && request.tier() != Tier.PERSONAL) {
      throw new UsageException(
          "tier is for a solved issue; give symptoms, root_cause and fix, or leave it out");
    }
    Note.Citation cite =
        Note.Citation.at(
                null, Texts.isGiven(request.file()) ? request.file() : null, request.line(), null)
            .superseding(request.supersedes());
    String tag = requireNonNullElse(request.tag(), "").strip().toLowerCase(Locale.ROOT);
    if ((tag.equals("truth") || tag.equals("note")) && !cite.equals(Note.Citation.NONE)) {
      throw new UsageException(
          "a %s takes no file, line or supersedes; leave those out, or use another tag to save a finding"
              .formatted(tag));
    }
    if (tag.equals("truth")) {
      Truths.Row truth = knowledge.truths().add(request.repo(), text);
      return "Saved as a truth of %s (id %s)".formatted(truth.project(), truth.recallId());
    }
    if (tag.equals("note")) {
      Notes.Row note = knowledge.notes().add(request.repo(), text, null);
      return "Saved as a note of %s (id %s)".formatted(note.project(), note.recallId());
    }
    String project =
        Texts.isGiven(request.repo()) || cite.supersedes() == null
            ? request.repo()
            : knowledge
                .findings()
                .find(EntryRef.of(null, cite.supersedes()))
                .projectFolder()
                .name();
    return knowledge
        .findings()
        .add(NewFinding.of(project, text, Author.AGENT).tagged(tag).citing(cite))
        .describe();
  }

  private static String solvedIssue(KnowledgeServices knowledge, RememberOperation request) {
    SolvedIssues.Saved saved =
        knowledge
            .issues()
            .remember(
                knowledge.access().caller(),
                new SolvedIssues.Draft(
                    request.text(),
                    requireNonNullElse(request.symptoms(), ""),
                    requireNonNullElse(request.rootCause(), ""),
                    requireNonNullElse(request.fix(), ""),
                    Texts.isGiven(request.repo())
                        ? request.repo()
                        : Optional.ofNullable(knowledge.access().place().project())
                            .map(Project::name)
                            .orElse(null),
                    List.of(requireNonNullElse(request.tag(), "")),
                    request.tier()));
    if (Texts.isGiven(request.supersedes())) {
      knowledge
          .issues()
          .revise(
              knowledge.access().caller(),
              SolvedIssues.Revision.supersede(
                  requireNonNull(request.supersedes()), saved.issue().id().toString()));
    }
    return saved.message() + "\n(id " + saved.issue().id() + ")";
  }
}
