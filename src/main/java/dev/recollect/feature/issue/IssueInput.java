package dev.recollect.feature.issue;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.IssueText;
import dev.recollect.base.util.Hashes;
import dev.recollect.component.privacy.Masker;
import dev.recollect.feature.issue.SolvedIssues.Draft;
import dev.recollect.feature.issue.SolvedIssues.Revision;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.RequestLimits;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/** Turns what a caller sent into text that may be stored: checked, masked and titled. */
final class IssueInput {
  static final int LONGEST_TEXT = 100_000;
  private static final int LONGEST_LINE = 1_000;
  private static final int MOST_TAGS = 100;

  private IssueInput() {}

  static IssueText of(Draft draft, Masker masker) {
    IssueText text =
        new IssueText(
            requireNonNullElse(draft.title(), ""),
            draft.symptoms(),
            draft.rootCause(),
            draft.fix(),
            requireNonNullElse(draft.source(), ""),
            requireNonNullElse(draft.tags(), List.of()),
            "");
    if (text.symptoms().isEmpty() || text.fix().isEmpty()) {
      throw new UsageException(
          "a solved issue needs symptoms (what was seen) and a fix (what solved it)");
    }
    return checked(text).map(masker::mask).titled();
  }

  static IssueText corrected(IssueText old, Revision change, Masker masker) {
    if (Stream.of(
            change.title(),
            change.symptoms(),
            change.rootCause(),
            change.fix(),
            change.source(),
            change.tags(),
            change.verifiedAt(),
            change.tier())
        .allMatch(Objects::isNull)) {
      throw new UsageException(
          "nothing to correct; give a title, symptoms, root cause, fix, source, tags, date or tier");
    }
    if (Stream.of(change.symptoms(), change.fix())
        .anyMatch(text -> text != null && text.isBlank())) {
      throw new UsageException("symptoms and fix cannot be emptied; leave them out to keep them");
    }
    return checked(
            new IssueText(
                requireNonNullElse(change.title(), old.title()),
                requireNonNullElse(change.symptoms(), old.symptoms()),
                requireNonNullElse(change.rootCause(), old.rootCause()),
                requireNonNullElse(change.fix(), old.fix()),
                requireNonNullElse(change.source(), old.source()),
                requireNonNullElse(change.tags(), old.tags()),
                requireNonNullElse(change.verifiedAt(), old.verifiedAt())))
        .map(masker::mask)
        .titled();
  }

  /** The same for a retry of this request, and for no other. */
  static String keyOf(Caller caller, Draft draft) {
    String request = caller.key().isEmpty() ? UUID.randomUUID().toString() : caller.key();
    return Hashes.hex(
        Hashes.of(
            request,
            draft.symptoms(),
            draft.rootCause(),
            draft.fix(),
            String.valueOf(draft.tier())));
  }

  private static IssueText checked(IssueText text) {
    RequestLimits.limit("title", text.title(), LONGEST_LINE);
    RequestLimits.limit("symptoms", text.symptoms(), LONGEST_TEXT);
    RequestLimits.limit("root_cause", text.rootCause(), LONGEST_TEXT);
    RequestLimits.limit("fix", text.fix(), LONGEST_TEXT);
    RequestLimits.limit("source", text.source(), LONGEST_LINE);
    RequestLimits.limit("verified_at", text.verifiedAt(), LONGEST_LINE);
    text.tags().forEach(tag -> RequestLimits.limit("a tag", tag, LONGEST_LINE));
    if (text.tags().size() > MOST_TAGS) {
      throw new UsageException(
          "there are %d tags; the limit is %d".formatted(text.tags().size(), MOST_TAGS));
    }
    return text;
  }
}
