package dev.recollect.feature.knowledge.finding;

import static java.util.Objects.requireNonNull;

import dev.recollect.base.model.Note;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.format.AnnotatedLine;
import dev.recollect.feature.knowledge.format.EntryKeys;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.format.FindingLine;
import dev.recollect.feature.knowledge.format.FindingsFile;
import dev.recollect.feature.knowledge.rules.FindingClaim;
import dev.recollect.feature.knowledge.rules.Tags;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.StoreWriter;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares a new finding with its project's others, and writes it unless it repeats one. */
record FindingDeduplicator(StoreAccess access) {
  private static final int MOST_RELATED = 5;

  private static final Set<FindingClaim.Relation> UNREPORTED =
      EnumSet.of(FindingClaim.Relation.UNRELATED, FindingClaim.Relation.REPEAT);

  SavedFinding save(
      StoreWriter writer, ProjectFolder projectFolder, NewFinding draft, Note.Citation given) {
    String wording = writer.text("the finding", draft.text(), StoreWriter.LONGEST_LINE);
    String scope = access.scopeFor(draft.scope());
    Findings findings = new Findings(access);

    List<LocatedEntry<Finding>> all = findings.in(projectFolder);
    LocatedEntry<Finding> old =
        given.supersedes() == null
            ? null
            : EntryRef.of(null, given.supersedes()).among(Note.Kind.FINDING, all);
    boolean inheritsTag = old != null && !Texts.isGiven(draft.tag()) && Tags.of(wording).isEmpty();
    String text =
        Tags.apply(wording, inheritsTag ? requireNonNull(old).entry().bullet().tag() : draft.tag());
    FindingClaim claim = new FindingClaim(text);
    List<LocatedEntry<Finding>> live =
        all.stream()
            .filter(
                one ->
                    !one.entry().isHistory()
                        && (old == null || !one.entry().key().equals(old.entry().key())))
            .toList();
    Note.Citation cite =
        new Note.Citation(
                access.now().toString(),
                given.repo(),
                given.file(),
                given.line(),
                given.commit(),
                old == null ? null : FindingLine.linkTo(old.entry().text()),
                given.taskItem(),
                given.anchor())
            .mapText(writer::mask);
    Optional<LocatedEntry<Finding>> repeat =
        live.stream()
            .filter(
                one ->
                    one.entry().bullet().claim().wording().equals(claim.wording())
                        && (one.entry().bullet().scope().equals(scope)
                            || one.entry().bullet().scope().equals(Note.SHARED)))
            .findFirst();
    String key =
        repeat
            .map(one -> one.entry().key())
            .orElseGet(
                () ->
                    Stream.iterate(writer.newKey(text), EntryKeys::of)
                        .filter(
                            fresh -> all.stream().noneMatch(one -> one.entry().key().equals(fresh)))
                        .findFirst()
                        .orElseThrow());
    List<SavedFinding.Related> related = repeat.isPresent() ? List.of() : relatedTo(claim, live);
    if (repeat.isEmpty()) {
      FindingLine bullet =
          Contradictions.marked(bulletOf(text, key, scope, draft, old), related, access.today());
      writer.edit(
          ProjectFolder.FINDINGS,
          file -> FindingsFile.add(file, projectFolder.name(), access.today(), bullet, cite));
      writer.log(key);
      Tags.doubt(bullet.tag()).ifPresent(access.caller().feedback()::notice);
      warnIfRetired(claim, all);
      new Contradictions(access).markOlder(writer, projectFolder, related, key, text);
    } else if (cite.citesCode()
        && (repeat.get().entry().cite() == null || !repeat.get().entry().cite().citesCode())) {
      FindingRewriter.cite(writer, repeat.get(), cite);
    }
    if (old != null) {
      findings.supersede(
          writer, findings.keyed(projectFolder, old.entry().key()), text, "superseded_by");
    }
    return new SavedFinding(
        FindingRow.of(findings.keyed(projectFolder, key)),
        repeat.isEmpty(),
        related,
        old == null ? null : FindingRow.of(findings.keyed(projectFolder, old.entry().key())));
  }

  /**
   * It is saved, since what was wrong may hold again, but the writer may not know of the verdict.
   */
  private void warnIfRetired(FindingClaim claim, List<LocatedEntry<Finding>> all) {
    all.stream()
        .filter(
            one ->
                one.entry().isHistory()
                    && one.entry().bullet().claim().wording().equals(claim.wording()))
        .map(FindingRow::of)
        .filter(
            row -> row.status() == Note.Status.RETRACTED || row.status() == Note.Status.SUPERSEDED)
        .findFirst()
        .ifPresent(
            row -> {
              String why =
                  row.status() == Note.Status.RETRACTED ? row.statusReason() : row.supersededBy();
              access
                  .caller()
                  .feedback()
                  .notice(
                      "the same finding was %s before%s; retract this one unless it holds again"
                          .formatted(
                              row.status().label(),
                              why == null || why.isBlank() ? "" : " (" + Texts.oneLine(why) + ")"));
            });
  }

  private FindingLine bulletOf(
      String text,
      String key,
      String scope,
      NewFinding draft,
      @Nullable LocatedEntry<Finding> old) {
    String provenance =
        "source:%s machine:%s actor:%s%s"
            .formatted(
                draft.source().label(),
                AnnotatedLine.word(access.machine()),
                AnnotatedLine.word(access.actor()),
                draft.session() == null
                    ? ""
                    : " session:" + AnnotatedLine.word(Texts.cut(draft.session(), 100)));
    return FindingLine.of(text, key, access.today())
        .marked(
            line -> {
              AnnotatedLine next =
                  (scope.equals(Note.SHARED) ? line : line.plus("scope:" + scope)).plus(provenance);
              return old == null
                  ? next
                  : next.withValue("phren:supersedes", FindingLine.linkTo(old.entry().text()));
            });
  }

  static List<SavedFinding.Related> relatedTo(
      FindingClaim claim, List<LocatedEntry<Finding>> live) {
    record Match(FindingClaim.Relation relation, double likeness, LocatedEntry<Finding> finding) {}
    return live.stream()
        .filter(one -> !UNREPORTED.contains(claim.relationTo(one.entry().bullet().claim())))
        .map(
            one ->
                new Match(
                    claim.relationTo(one.entry().bullet().claim()),
                    claim.likeness(one.entry().bullet().claim()),
                    one))
        .sorted(
            Comparator.comparing(Match::relation)
                .thenComparing(Match::likeness, Comparator.reverseOrder()))
        .limit(MOST_RELATED)
        .map(
            match ->
                new SavedFinding.Related(
                    match.relation(),
                    Math.round(match.likeness() * 100) / 100.0,
                    FindingRow.of(match.finding())))
        .toList();
  }
}
