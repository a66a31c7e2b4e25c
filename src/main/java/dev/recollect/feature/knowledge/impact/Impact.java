package dev.recollect.feature.knowledge.impact;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Stored;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.Roles;
import dev.recollect.feature.knowledge.store.StoreAccess;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Records where findings were shown and how they were rated, and scores them by it. */
public final class Impact {
  static final String SHOWN = "impact.jsonl";
  static final String RATED = "ratings.jsonl";

  /**
   * A task that is completed without a session belongs to the one that was last shown something, if
   * that was this recent.
   */
  private static final Duration SAME_SITTING = Duration.ofHours(1);

  public enum Rating {
    HELPFUL(1),
    REPROMPT(-0.5),
    REGRESSION(-1);
    private final double weight;

    Rating(double weight) {
      this.weight = weight;
    }

    public double weight() {
      return weight;
    }

    @JsonValue
    public String label() {
      return Choices.label(this);
    }
  }

  /**
   * @param shown in how many sessions
   * @param completed in how many of those a task was completed
   * @param feedback the sum of its ratings
   */
  public record Score(int shown, int completed, double feedback) {
    public static final Score NONE = new Score(0, 0, 0);

    public boolean isUseful() {
      return feedback >= 1 || (feedback >= 0 && shown >= 3 && completed > 0);
    }

    /** What its rank is multiplied by. */
    public double factor() {
      return Math.clamp(1 + 0.15 * feedback + 0.05 * Math.min(completed, 4), 0.2, BEST_FACTOR);
    }
  }

  public static final double BEST_FACTOR = 1.5;

  private record Row(
      @Nullable String findingId,
      String project,
      @Nullable String sessionId,
      Instant timestamp,
      @Nullable Boolean taskCompleted,
      @Nullable Double weight) {}

  private final StoreAccess access;
  private @Nullable ImpactTotals tally;

  public Impact(StoreAccess access) {
    this.access = access;
  }

  /** Says that an agent was shown these items. Those that are no findings are passed over. */
  public void shown(String session, Collection<ItemId> ids) {
    for (ItemId id : ids) {
      if (id.type() == SourceType.NOTE
          && access.storage().archive().get(id).map(Stored::item).orElse(null) instanceof Note note
          && note.kind() == Note.Kind.FINDING) {
        shown(session, note.origin().project(), note.key());
      }
    }
  }

  public void shown(String session, String project, String key) {
    log(SHOWN, new Row("fid:" + key, project, session, access.now(), false, null));
  }

  public void taskCompleted(String project, @Nullable String session) {
    Optional.ofNullable(session)
        .or(() -> totals().sessionSince(project, access.now().minus(SAME_SITTING)))
        .ifPresent(known -> log(RATED, new Row(null, project, known, access.now(), true, null)));
  }

  /** {@code key} is a finding's {@code fid}. */
  public Score rate(ProjectFolder projectFolder, String key, Rating rating) {
    access.permit(
        projectFolder.store().equals(access.store()) ? projectFolder : access.global(),
        Roles.Role.CONTRIBUTOR,
        "rate");
    log(
        RATED,
        new Row("fid:" + key, projectFolder.name(), null, access.now(), null, rating.weight()));
    return of(projectFolder.name(), key, "");
  }

  public Score of(String project, String key, String text) {
    return totals().of(project, () -> List.of("fid:" + key, phrenHash(text)));
  }

  private ImpactTotals totals() {
    if (tally == null) {
      tally = access.store().shared(ImpactTotals.class, ImpactTotals::new);
      tally.follow(access.store());
    }
    return tally;
  }

  private void log(String name, Row row) {
    if (access.storage().writable()) {
      access.local().append(name, JsonAndYaml.JSON.writeValueAsString(row));
      tally = null;
    }
  }

  /** How phren's log names a finding that has no id. */
  private static String phrenHash(String text) {
    try {
      return "hash:"
          + HexFormat.of()
              .formatHex(
                  MessageDigest.getInstance("SHA-1")
                      .digest(Texts.oneLine(text).toLowerCase(Locale.ROOT).getBytes(UTF_8)),
                  0,
                  6);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has SHA-1", e);
    }
  }
}
