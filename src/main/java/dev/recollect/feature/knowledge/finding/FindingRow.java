package dev.recollect.feature.knowledge.finding;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.feature.knowledge.anchor.AnchorStatus;
import dev.recollect.feature.knowledge.format.AnnotatedLine;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.format.FindingLine;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A finding as callers see it, under phren's names.
 *
 * @param id its position, which changes
 * @param stableId its {@code fid}
 * @param recallId its id in hits, which starts with n and the {@code fid}
 * @param version to give back with a change, which is then refused if someone else made one
 *     meanwhile
 */
public record FindingRow(
    String id,
    String stableId,
    ItemId recallId,
    String project,
    String file,
    String date,
    String text,
    String tag,
    Note.Status status,
    @JsonProperty("status_updated") @Nullable String statusUpdated,
    @JsonProperty("status_reason") @Nullable String statusReason,
    @JsonProperty("status_ref") @Nullable String statusRef,
    @Nullable String citation,
    AnchorStatus.@Nullable State freshness,
    Note.@Nullable Citation citationData,
    @Nullable Double confidence,
    String scope,
    Author source,
    @Nullable String actor,
    @Nullable String machine,
    @Nullable String session,
    @Nullable String supersededBy,
    @Nullable String supersedes,
    List<String> contradicts,
    boolean archived,
    String tier,
    String version) {
  /** As its file has it. */
  public static FindingRow of(LocatedEntry<Finding> located) {
    return of(located, null);
  }

  /** With the status and the place that follow from how its code has fared. */
  public static FindingRow of(LocatedEntry<Finding> located, @Nullable AnchorStatus now) {
    Finding finding = located.entry();
    FindingLine bullet = finding.bullet();
    AnnotatedLine marks = bullet.marks();
    Note.Citation cite = finding.cite();
    return new FindingRow(
        located.position(),
        finding.key(),
        located.projectFolder().idOf(Note.Kind.FINDING, finding.key()),
        located.projectFolder().name(),
        located.file(),
        Objects.toString(finding.date(), "unknown"),
        finding.text(),
        bullet.tag(),
        now == null ? finding.status() : now.statusOf(finding.status()),
        marks.value("phren:status_updated").orElse(null),
        marks.value("phren:status_reason").orElse(null),
        marks.value("phren:status_ref").orElse(null),
        now != null && now.file() != null ? now.place() : placeOf(cite),
        now == null ? null : now.state(),
        cite == null ? null : cite.withAnchor(null),
        bullet.confidence().orElse(null),
        bullet.scope(),
        Author.of(bullet.provenance("source", "kind").orElse(null)),
        bullet.provenance("actor", "agent").orElse(null),
        bullet.provenance("machine", "host").orElse(null),
        bullet.provenance("session", "session_id").orElse(null),
        bullet.supersededBy().orElse(null),
        marks.value("phren:supersedes").orElse(null),
        bullet.contradicts(),
        finding.archived(),
        finding.archived() ? "archived" : "current",
        located.version());
  }

  private static @Nullable String placeOf(Note.@Nullable Citation cite) {
    return cite == null
        ? null
        : cite.file() == null
            ? cite.commit()
            : cite.file() + (cite.line() == null ? "" : ":" + cite.line());
  }
}
