package dev.recollect.feature.knowledge.format;

import dev.recollect.base.model.Note;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.rules.FindingClaim;
import dev.recollect.feature.knowledge.rules.Tags;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A finding's own line: its text and its metadata. Immutable. */
public final class FindingLine {
  private static final Pattern CONFIDENCE = Pattern.compile(" ?\\[confidence ([01](?:\\.\\d+)?)]$");
  private static final String CONFLICT = "recollect:conflicts";
  private static final String CONFIRMED = "recollect:confirmed";

  /** phren links findings by this much of their text. */
  private static final int LINK_LENGTH = 60;

  private final AnnotatedLine marks;
  private final String text;
  private final String confidenceMark;
  private final String key;
  private final String tag;
  private final String scope;
  private final Note.Status status;
  private final @Nullable LocalDate created;
  private final @Nullable LocalDate confirmed;
  private final List<String> conflicts;
  private volatile @Nullable FindingClaim claim;

  FindingLine(String line) {
    this(new AnnotatedLine(line));
  }

  private FindingLine(AnnotatedLine marks) {
    this.marks = marks;
    String visible = marks.visible().substring(1).strip();
    Matcher confidence = CONFIDENCE.matcher(visible);
    confidenceMark = visible.endsWith("]") && confidence.find() ? confidence.group() : "";
    text = Escapes.decode(visible.substring(0, visible.length() - confidenceMark.length()));
    key = marks.value("fid:").orElseGet(() -> EntryKeys.of(text));
    tag = Tags.of(text);
    scope = marks.value("scope:").or(() -> marks.part("source:", "scope")).orElse(Note.SHARED);
    created = marks.value("created:").flatMap(EntryKeys::dateIn).orElse(null);
    confirmed = marks.value(CONFIRMED).flatMap(EntryKeys::dateIn).orElse(null);
    conflicts = marks.value(CONFLICT).map(keys -> List.of(keys.split(" ", -1))).orElse(List.of());
    status =
        marks
            .value("phren:status")
            .flatMap(
                label ->
                    Stream.of(Note.Status.values())
                        .filter(
                            known ->
                                known != Note.Status.DONE && known.name().equalsIgnoreCase(label))
                        .findFirst())
            .orElseGet(
                () ->
                    supersededBy().isPresent()
                        ? Note.Status.SUPERSEDED
                        : contradicts().isEmpty() ? Note.Status.ACTIVE : Note.Status.CONTRADICTED);
  }

  public static FindingLine of(String text, String key, LocalDate created) {
    return new FindingLine(
        new AnnotatedLine("- " + Escapes.encode(text))
            .plus("fid:" + key)
            .plus("created: " + created));
  }

  /** The start of a text, by which phren recognises the finding that a link means. */
  public static String linkTo(String text) {
    return text.substring(0, Texts.boundary(text, Math.min(text.length(), LINK_LENGTH)));
  }

  public AnnotatedLine marks() {
    return marks;
  }

  /** With its tag. */
  public String text() {
    return text;
  }

  public String tag() {
    return tag;
  }

  public String scope() {
    return scope;
  }

  public Note.Status status() {
    return status;
  }

  public Optional<LocalDate> created() {
    return Optional.ofNullable(created);
  }

  public Optional<LocalDate> confirmed() {
    return Optional.ofNullable(confirmed);
  }

  /** The keys of the findings that it has an unresolved conflict with. */
  public List<String> conflicts() {
    return conflicts;
  }

  public Optional<Double> confidence() {
    return CONFIDENCE
        .matcher(confidenceMark)
        .results()
        .findFirst()
        .map(mark -> Double.valueOf(mark.group(1)));
  }

  public Optional<String> supersededBy() {
    return marks.value("phren:superseded_by").or(() -> marks.value("superseded_by:"));
  }

  public List<String> contradicts() {
    return Stream.concat(
            marks.values("phren:contradicts").stream(), marks.values("conflicts_with:").stream())
        .toList();
  }

  /** A part of the provenance comment, under its present name or its older one. */
  public Optional<String> provenance(String part, String olderName) {
    return marks
        .part("source:", part)
        .or(() -> marks.part("source:", olderName))
        .filter(value -> !value.isEmpty());
  }

  public FindingClaim claim() {
    FindingClaim known = claim;
    if (known == null) {
      known = new FindingClaim(text);
      claim = known;
    }
    return known;
  }

  public FindingLine marked(UnaryOperator<AnnotatedLine> change) {
    return new FindingLine(change.apply(marks));
  }

  public FindingLine withText(String other) {
    return marked(line -> line.withVisible("- " + Escapes.encode(other) + confidenceMark));
  }

  /** An empty reason or reference clears the old one. */
  public FindingLine withStatus(
      Note.Status next, LocalDate today, String reason, String reference) {
    AnnotatedLine line =
        marks
            .withValue("phren:status", next.label())
            .withValue("phren:status_updated", today.toString());
    line =
        reason.isBlank()
            ? line.without("phren:status_reason")
            : line.withValue("phren:status_reason", reason);
    return new FindingLine(
        reference.isBlank()
            ? line.without("phren:status_ref")
            : line.withValue("phren:status_ref", linkTo(reference)));
  }

  public FindingLine withConflicts(List<String> keys) {
    return marked(
        line ->
            keys.isEmpty()
                ? line.without(CONFLICT)
                : line.withValue(CONFLICT, String.join(" ", keys)));
  }

  public FindingLine confirmedOn(LocalDate day) {
    return marked(line -> line.withValue(CONFIRMED, day.toString()));
  }

  String key() {
    return key;
  }
}
