package dev.recollect.knowledge.finding;

import dev.recollect.knowledge.anchor.Anchors;
import dev.recollect.knowledge.anchor.Standing;
import dev.recollect.knowledge.format.Bullet;
import dev.recollect.knowledge.format.FileKind;
import dev.recollect.knowledge.format.Finding;
import dev.recollect.knowledge.format.FindingsFile;
import dev.recollect.knowledge.format.Marked;
import dev.recollect.knowledge.rules.Claim;
import dev.recollect.knowledge.rules.Tags;
import dev.recollect.knowledge.store.Pen;
import dev.recollect.knowledge.store.Placed;
import dev.recollect.knowledge.store.Ref;
import dev.recollect.knowledge.store.Refusal;
import dev.recollect.knowledge.store.Roles;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.Note;
import dev.recollect.model.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The findings of a project, in {@code FINDINGS.md}, topic files and journals alike. */
public record Findings(View view) {

  /** Every finding that the caller's scope sees, of any status, in the order of the files. */
  public List<Placed<Finding>> in(Shelf shelf) {
    List<Placed<Finding>> all = every(shelf);
    return view.scope().isEmpty()
        ? all
        : all.stream().filter(one -> view.sees(one.entry().bullet().scope())).toList();
  }

  /**
   * {@code project} may be "all". Superseded, retracted and archived findings need {@code history}.
   */
  public List<FindingRow> list(@Nullable String project, boolean history) {
    return judged(written(project, history));
  }

  /** Checks each one's citation against the code. */
  public List<FindingRow> judged(List<Placed<Finding>> findings) {
    Anchors anchors = new Anchors(view);
    return findings.stream()
        .map(
            one ->
                FindingRow.of(one, anchors.standing(one.shelf(), one.entry().cite()).orElse(null)))
        .toList();
  }

  /** Like {@link #list}, without looking at any code. */
  public List<Placed<Finding>> written(@Nullable String project, boolean history) {
    return view.shelvesOrOwn(project).stream()
        .flatMap(shelf -> in(shelf).stream())
        .filter(one -> history || !one.entry().isHistory())
        .toList();
  }

  public Placed<Finding> find(Ref ref) {
    return ref.find(view, Note.Kind.FINDING, this::in);
  }

  public Saved add(Draft draft) {
    return add(view.shelfFor(draft.project()), draft);
  }

  /** Only a true repeat is skipped. */
  public Saved add(Shelf shelf, Draft draft) {
    view.permit(shelf, Roles.Role.CONTRIBUTOR, "add_finding");
    Map<String, String> variables =
        draft.session() == null ? Map.of() : Map.of("PHREN_SESSION_ID", draft.session());
    view.announce("pre-finding", shelf.name(), variables);
    Note.Citation cite = citationFor(shelf, draft.cite());
    Saved saved =
        view.write(shelf, "add_finding", pen -> new Admission(view).save(pen, shelf, draft, cite));
    if (saved.added()) {
      view.announce("post-finding", shelf.name(), variables);
    }
    return saved;
  }

  /** A finding that replaces another is about the same code, unless it cites its own. */
  private Note.Citation citationFor(Shelf shelf, Note.Citation given) {
    Anchors anchors = new Anchors(view);
    Note.Citation old =
        given.citesCode() || given.line() != null || given.supersedes() == null
            ? null
            : Ref.of(null, given.supersedes()).among(Note.Kind.FINDING, in(shelf)).entry().cite();
    if (old == null || old.file() == null) {
      return anchors.tie(shelf, given);
    }
    Note.Citation inherited =
        new Note.Citation(
            given.createdAt(),
            old.repo(),
            old.file(),
            old.line(),
            old.commit(),
            given.supersedes(),
            given.taskItem(),
            old.anchor());
    return anchors
        .standing(shelf, old)
        .map(now -> anchors.renewed(shelf, inherited, now))
        .orElse(inherited);
  }

  /** Keeps the metadata, and the tag if the new text has none. */
  public FindingRow edit(Ref ref, String text) {
    return edit(ref, text, true);
  }

  /** For an editor that showed the tag as a part of the text, where leaving it out deletes it. */
  public FindingRow editWithTag(Ref ref, String text) {
    return edit(ref, text, false);
  }

  private FindingRow edit(Ref ref, String text, boolean keepsTag) {
    return change(
        ref,
        "edit_finding",
        (pen, old) -> {
          String wording = pen.revised("the finding", old.entry().text(), text, Pen.LONGEST_LINE);
          String tag = old.entry().bullet().tag();
          String tagged =
              keepsTag && Tags.of(wording).isEmpty() && !tag.isEmpty()
                  ? "[" + tag + "] " + wording
                  : wording;
          Tags.doubt(Tags.of(wording)).ifPresent(view.caller().feedback()::notice);
          Rewrites.rewrite(pen, old, bullet -> bullet.withText(tagged).confirmedOn(view.today()));
          new Contradictions(view).reconsider(pen, keyed(old.shelf(), old.entry().key()));
        });
  }

  /**
   * Marks a finding as replaced by another, which is named by its id or text and need not exist.
   */
  public FindingRow supersede(Ref ref, String successor) {
    return change(
        ref,
        "supersede_finding",
        (pen, old) -> {
          String wording = pen.text("what supersedes it", successor, Pen.LONGEST_LINE);
          List<Placed<Finding>> all = in(old.shelf());
          String text =
              all.stream()
                  .filter(one -> Ref.of(null, wording).isIdOf(Note.Kind.FINDING, one))
                  .findFirst()
                  .map(one -> one.entry().text())
                  .orElse(wording);
          supersede(pen, old, text, "superseded_by");
          String claim = Claim.wordingOf(text);
          if (all.stream()
              .noneMatch(one -> one.entry().bullet().claim().wording().contains(claim))) {
            view.caller()
                .feedback()
                .notice("no finding says that yet; add it, or searches will find neither");
          }
        });
  }

  /** Adds the finding that replaces another, in the same project and scope. */
  public Saved replace(Ref ref, String text, Author source) {
    Placed<Finding> old = find(ref);
    return add(
        old.shelf(),
        new Draft(
            null,
            text,
            source,
            null,
            Note.Citation.NONE.superseding(old.entry().key()),
            null,
            old.entry().bullet().scope()));
  }

  public FindingRow retract(Ref ref, String reason) {
    return change(
        ref,
        "retract_finding",
        (pen, old) ->
            retire(
                pen,
                old,
                bullet ->
                    bullet.withStatus(
                        Note.Status.RETRACTED,
                        view.today(),
                        Texts.cut(pen.mask(reason), 500),
                        "")));
  }

  /**
   * Says that it still holds: it is active and young again, and anchored to its code as that is
   * now. A citation of what is gone is dropped. If it had been superseded, it now contradicts its
   * successor.
   */
  public FindingRow confirm(Ref ref) {
    return change(
        ref,
        "confirm_finding",
        (pen, old) -> {
          Anchors anchors = new Anchors(view);
          Note.Citation cite = old.entry().cite();
          Standing now = anchors.standing(old.shelf(), cite).orElse(null);
          Rewrites.rewrite(
              pen,
              old,
              bullet ->
                  (bullet.status() == Note.Status.CONTRADICTED
                          ? bullet
                          : bullet
                              .withStatus(Note.Status.ACTIVE, view.today(), "", "")
                              .marked(
                                  line ->
                                      line.without("phren:superseded_by")
                                          .without("superseded_by:")))
                      .confirmedOn(view.today()));
          new Contradictions(view).opposeSuccessor(pen, old);
          if (cite != null && now != null && now.state() != Standing.State.CURRENT) {
            Rewrites.cite(
                pen,
                keyed(old.shelf(), old.entry().key()),
                anchors.renewed(old.shelf(), cite, now));
          }
        });
  }

  /** Deletes its line and its citation. */
  public FindingRow remove(Ref ref) {
    Placed<Finding> old = find(ref);
    view.write(
        old.shelf(),
        "remove_finding",
        pen -> {
          old.edit(pen, FindingsFile::read, FindingsFile::remove);
          new Contradictions(view).release(pen, old);
          return old;
        });
    return FindingRow.of(old);
  }

  Placed<Finding> keyed(Shelf shelf, String key) {
    return every(shelf).stream()
        .filter(one -> one.entry().key().equals(key))
        .findFirst()
        .orElseThrow(Refusal::changedMeanwhile);
  }

  void supersede(Pen pen, Placed<Finding> old, String successor, String reason) {
    retire(
        pen,
        old,
        bullet ->
            bullet
                .withStatus(Note.Status.SUPERSEDED, view.today(), reason, successor)
                .marked(
                    line ->
                        line.with(
                            "phren:superseded_by",
                            "phren:superseded_by "
                                + Marked.quote(Bullet.linkTo(successor))
                                + " "
                                + view.today())));
  }

  void retire(Pen pen, Placed<Finding> old, UnaryOperator<Bullet> change) {
    Rewrites.rewrite(pen, old, change);
    new Contradictions(view).release(pen, old);
  }

  /** Whatever the scope. */
  public static List<Placed<Finding>> every(Shelf shelf) {
    return Placed.in(
        shelf,
        shelf.files(FileKind.FINDINGS).stream()
            .sorted(Comparator.comparing(file -> file.contains("/")))
            .toList(),
        FindingsFile::read,
        _ -> "L");
  }

  private FindingRow change(Ref ref, String action, BiConsumer<Pen, Placed<Finding>> work) {
    Shelf shelf = find(ref).shelf();
    return view.write(
        shelf,
        action,
        pen -> {
          Placed<Finding> old = find(ref);
          work.accept(pen, old);
          return FindingRow.of(keyed(shelf, old.entry().key()));
        });
  }
}
