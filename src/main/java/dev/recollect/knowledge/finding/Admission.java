package dev.recollect.knowledge.finding;

import static java.util.Objects.requireNonNull;

import dev.recollect.knowledge.format.Bullet;
import dev.recollect.knowledge.format.Finding;
import dev.recollect.knowledge.format.FindingsFile;
import dev.recollect.knowledge.format.Keys;
import dev.recollect.knowledge.format.Marked;
import dev.recollect.knowledge.rules.Claim;
import dev.recollect.knowledge.rules.Tags;
import dev.recollect.knowledge.store.Pen;
import dev.recollect.knowledge.store.Placed;
import dev.recollect.knowledge.store.Ref;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.Note;
import dev.recollect.model.Texts;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares a new finding with its project's others, and writes it unless it repeats one. */
record Admission(View view) {
  private static final int MOST_RELATED = 5;

  private static final Set<Claim.Relation> UNREPORTED =
      EnumSet.of(Claim.Relation.UNRELATED, Claim.Relation.REPEAT);

  Saved save(Pen pen, Shelf shelf, Draft draft, Note.Citation given) {
    String wording = pen.text("the finding", draft.text(), Pen.LONGEST_LINE);
    String scope = view.scopeFor(draft.scope());
    Findings findings = new Findings(view);

    List<Placed<Finding>> all = findings.in(shelf);
    Placed<Finding> old =
        given.supersedes() == null
            ? null
            : Ref.of(null, given.supersedes()).among(Note.Kind.FINDING, all);
    boolean inheritsTag = old != null && !Texts.isGiven(draft.tag()) && Tags.of(wording).isEmpty();
    String text =
        Tags.apply(wording, inheritsTag ? requireNonNull(old).entry().bullet().tag() : draft.tag());
    Claim claim = new Claim(text);
    List<Placed<Finding>> live =
        all.stream()
            .filter(
                one ->
                    !one.entry().isHistory()
                        && (old == null || !one.entry().key().equals(old.entry().key())))
            .toList();
    Note.Citation cite =
        new Note.Citation(
                view.now().toString(),
                given.repo(),
                given.file(),
                given.line(),
                given.commit(),
                old == null ? null : Bullet.linkTo(old.entry().text()),
                given.taskItem(),
                given.anchor())
            .mapText(pen::mask);
    Optional<Placed<Finding>> repeat =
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
                    Stream.iterate(pen.newKey(text), Keys::of)
                        .filter(
                            fresh -> all.stream().noneMatch(one -> one.entry().key().equals(fresh)))
                        .findFirst()
                        .orElseThrow());
    List<Saved.Related> related = repeat.isPresent() ? List.of() : relatedTo(claim, live);
    if (repeat.isEmpty()) {
      Bullet bullet =
          Contradictions.marked(bulletOf(text, key, scope, draft, old), related, view.today());
      pen.edit(
          Shelf.FINDINGS, file -> FindingsFile.add(file, shelf.name(), view.today(), bullet, cite));
      pen.log(key);
      Tags.doubt(bullet.tag()).ifPresent(view.caller().feedback()::notice);
      warnIfRetired(claim, all);
      new Contradictions(view).markOlder(pen, shelf, related, key, text);
    } else if (cite.citesCode()
        && (repeat.get().entry().cite() == null || !repeat.get().entry().cite().citesCode())) {
      Rewrites.cite(pen, repeat.get(), cite);
    }
    if (old != null) {
      findings.supersede(pen, findings.keyed(shelf, old.entry().key()), text, "superseded_by");
    }
    return new Saved(
        FindingRow.of(findings.keyed(shelf, key)),
        repeat.isEmpty(),
        related,
        old == null ? null : FindingRow.of(findings.keyed(shelf, old.entry().key())));
  }

  /**
   * It is saved, since what was wrong may hold again, but the writer may not know of the verdict.
   */
  private void warnIfRetired(Claim claim, List<Placed<Finding>> all) {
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
              view.caller()
                  .feedback()
                  .notice(
                      "the same finding was %s before%s; retract this one unless it holds again"
                          .formatted(
                              row.status().label(),
                              why == null || why.isBlank() ? "" : " (" + Texts.oneLine(why) + ")"));
            });
  }

  private Bullet bulletOf(
      String text, String key, String scope, Draft draft, @Nullable Placed<Finding> old) {
    String provenance =
        "source:%s machine:%s actor:%s%s"
            .formatted(
                draft.source().label(),
                Marked.word(view.machine()),
                Marked.word(view.actor()),
                draft.session() == null
                    ? ""
                    : " session:" + Marked.word(Texts.cut(draft.session(), 100)));
    return Bullet.of(text, key, view.today())
        .marked(
            line -> {
              Marked next =
                  (scope.equals(Note.SHARED) ? line : line.plus("scope:" + scope)).plus(provenance);
              return old == null
                  ? next
                  : next.withValue("phren:supersedes", Bullet.linkTo(old.entry().text()));
            });
  }

  static List<Saved.Related> relatedTo(Claim claim, List<Placed<Finding>> live) {
    record Match(Claim.Relation relation, double likeness, Placed<Finding> finding) {}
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
                new Saved.Related(
                    match.relation(),
                    Math.round(match.likeness() * 100) / 100.0,
                    FindingRow.of(match.finding())))
        .toList();
  }
}
