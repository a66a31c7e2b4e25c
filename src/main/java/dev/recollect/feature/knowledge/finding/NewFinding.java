package dev.recollect.feature.knowledge.finding;

import dev.recollect.base.model.Note;
import org.jspecify.annotations.Nullable;

/**
 * A finding to add.
 *
 * @param project null for the caller's
 * @param tag null to infer one
 * @param cite its {@code supersedes} names a finding to retire
 */
public record NewFinding(
    @Nullable String project,
    String text,
    Author source,
    @Nullable String tag,
    Note.Citation cite,
    @Nullable String session,
    @Nullable String scope) {
  public static NewFinding of(@Nullable String project, String text, Author source) {
    return new NewFinding(project, text, source, null, Note.Citation.NONE, null, null);
  }

  public NewFinding tagged(@Nullable String other) {
    return new NewFinding(project, text, source, other, cite, session, scope);
  }

  public NewFinding citing(Note.Citation other) {
    return new NewFinding(project, text, source, tag, other, session, scope);
  }
}
