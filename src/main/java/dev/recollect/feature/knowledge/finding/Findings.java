package dev.recollect.feature.knowledge.finding;

import dev.recollect.base.model.Note;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.anchor.AnchorStatus;
import dev.recollect.feature.knowledge.anchor.Anchors;
import dev.recollect.feature.knowledge.format.AnnotatedLine;
import dev.recollect.feature.knowledge.format.FileKind;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.format.FindingLine;
import dev.recollect.feature.knowledge.format.FindingsFile;
import dev.recollect.feature.knowledge.rules.FindingClaim;
import dev.recollect.feature.knowledge.rules.Tags;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.Roles;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.StoreWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The findings of a project, in {@code FINDINGS.md}, topic files and journals alike. */
public record Findings(StoreAccess access) {

  /** Every finding that the caller's scope sees, of any status, in the order of the files. */
  public List<LocatedEntry<Finding>> in(ProjectFolder projectFolder) {
    List<LocatedEntry<Finding>> all = every(projectFolder);
    return access.scope().isEmpty()
        ? all
        : all.stream().filter(one -> access.sees(one.entry().bullet().scope())).toList();
  }

  /**
   * {@code project} may be "all". Superseded, retracted and archived findings need {@code history}.
   */
  public List<FindingRow> list(@Nullable String project, boolean history) {
    return judged(written(project, history));
  }

  /** Checks each one's citation against the code. */
  public List<FindingRow> judged(List<LocatedEntry<Finding>> findings) {
    Anchors anchors = new Anchors(access);
    return findings.stream()
        .map(
            one ->
                FindingRow.of(
                    one, anchors.statusOf(one.projectFolder(), one.entry().cite()).orElse(null)))
        .toList();
  }

  /** Like {@link #list}, without looking at any code. */
  public List<LocatedEntry<Finding>> written(@Nullable String project, boolean history) {
    return access.projectFoldersOrOwn(project).stream()
        .flatMap(projectFolder -> in(projectFolder).stream())
        .filter(one -> history || !one.entry().isHistory())
        .toList();
  }

  public LocatedEntry<Finding> find(EntryRef ref) {
    return ref.find(access, Note.Kind.FINDING, this::in);
  }

  public SavedFinding add(NewFinding draft) {
    return add(access.projectFolderFor(draft.project()), draft);
  }

  /** Only a true repeat is skipped. */
  public SavedFinding add(ProjectFolder projectFolder, NewFinding draft) {
    access.permit(projectFolder, Roles.Role.CONTRIBUTOR, "add_finding");
    Map<String, String> variables =
        draft.session() == null ? Map.of() : Map.of("PHREN_SESSION_ID", draft.session());
    access.announce("pre-finding", projectFolder.name(), variables);
    Note.Citation cite = citationFor(projectFolder, draft.cite());
    SavedFinding saved =
        access.write(
            projectFolder,
            "add_finding",
            writer -> new FindingDeduplicator(access).save(writer, projectFolder, draft, cite));
    if (saved.added()) {
      access.announce("post-finding", projectFolder.name(), variables);
    }
    return saved;
  }

  /** A finding that replaces another is about the same code, unless it cites its own. */
  private Note.Citation citationFor(ProjectFolder projectFolder, Note.Citation given) {
    Anchors anchors = new Anchors(access);
    Note.Citation old =
        given.citesCode() || given.line() != null || given.supersedes() == null
            ? null
            : EntryRef.of(null, given.supersedes())
                .among(Note.Kind.FINDING, in(projectFolder))
                .entry()
                .cite();
    if (old == null || old.file() == null) {
      return anchors.anchor(projectFolder, given);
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
        .statusOf(projectFolder, old)
        .map(now -> anchors.renewed(projectFolder, inherited, now))
        .orElse(inherited);
  }

  /** Keeps the metadata, and the tag if the new text has none. */
  public FindingRow edit(EntryRef ref, String text) {
    return edit(ref, text, true);
  }

  /** For an editor that showed the tag as a part of the text, where leaving it out deletes it. */
  public FindingRow editWithTag(EntryRef ref, String text) {
    return edit(ref, text, false);
  }

  private FindingRow edit(EntryRef ref, String text, boolean keepsTag) {
    return change(
        ref,
        "edit_finding",
        (writer, old) -> {
          String wording =
              writer.revised("the finding", old.entry().text(), text, StoreWriter.LONGEST_LINE);
          String tag = old.entry().bullet().tag();
          String tagged =
              keepsTag && Tags.of(wording).isEmpty() && !tag.isEmpty()
                  ? "[" + tag + "] " + wording
                  : wording;
          Tags.doubt(Tags.of(wording)).ifPresent(access.caller().feedback()::notice);
          FindingRewriter.rewrite(
              writer, old, bullet -> bullet.withText(tagged).confirmedOn(access.today()));
          new Contradictions(access)
              .reconsider(writer, keyed(old.projectFolder(), old.entry().key()));
        });
  }

  /**
   * Marks a finding as replaced by another, which is named by its id or text and need not exist.
   */
  public FindingRow supersede(EntryRef ref, String successor) {
    return change(
        ref,
        "supersede_finding",
        (writer, old) -> {
          String wording = writer.text("what supersedes it", successor, StoreWriter.LONGEST_LINE);
          List<LocatedEntry<Finding>> all = in(old.projectFolder());
          String text =
              all.stream()
                  .filter(one -> EntryRef.of(null, wording).isIdOf(Note.Kind.FINDING, one))
                  .findFirst()
                  .map(one -> one.entry().text())
                  .orElse(wording);
          supersede(writer, old, text, "superseded_by");
          String claim = FindingClaim.wordingOf(text);
          if (all.stream()
              .noneMatch(one -> one.entry().bullet().claim().wording().contains(claim))) {
            access
                .caller()
                .feedback()
                .notice("no finding says that yet; add it, or searches will find neither");
          }
        });
  }

  /** Adds the finding that replaces another, in the same project and scope. */
  public SavedFinding replace(EntryRef ref, String text, Author source) {
    LocatedEntry<Finding> old = find(ref);
    return add(
        old.projectFolder(),
        new NewFinding(
            null,
            text,
            source,
            null,
            Note.Citation.NONE.superseding(old.entry().key()),
            null,
            old.entry().bullet().scope()));
  }

  public FindingRow retract(EntryRef ref, String reason) {
    return change(
        ref,
        "retract_finding",
        (writer, old) ->
            retire(
                writer,
                old,
                bullet ->
                    bullet.withStatus(
                        Note.Status.RETRACTED,
                        access.today(),
                        Texts.cut(writer.mask(reason), 500),
                        "")));
  }

  /**
   * Says that it still holds: it is active and young again, and anchored to its code as that is
   * now. A citation of what is gone is dropped. If it had been superseded, it now contradicts its
   * successor.
   */
  public FindingRow confirm(EntryRef ref) {
    return change(
        ref,
        "confirm_finding",
        (writer, old) -> {
          Anchors anchors = new Anchors(access);
          Note.Citation cite = old.entry().cite();
          AnchorStatus now = anchors.statusOf(old.projectFolder(), cite).orElse(null);
          FindingRewriter.rewrite(
              writer,
              old,
              bullet ->
                  (bullet.status() == Note.Status.CONTRADICTED
                          ? bullet
                          : bullet
                              .withStatus(Note.Status.ACTIVE, access.today(), "", "")
                              .marked(
                                  line ->
                                      line.without("phren:superseded_by")
                                          .without("superseded_by:")))
                      .confirmedOn(access.today()));
          new Contradictions(access).opposeSuccessor(writer, old);
          if (cite != null && now != null && now.state() != AnchorStatus.State.CURRENT) {
            FindingRewriter.cite(
                writer,
                keyed(old.projectFolder(), old.entry().key()),
                anchors.renewed(old.projectFolder(), cite, now));
          }
        });
  }

  /** Deletes its line and its citation. */
  public FindingRow remove(EntryRef ref) {
    LocatedEntry<Finding> old = find(ref);
    access.write(
        old.projectFolder(),
        "remove_finding",
        writer -> {
          old.edit(writer, FindingsFile::read, FindingsFile::remove);
          new Contradictions(access).release(writer, old);
          return old;
        });
    return FindingRow.of(old);
  }

  LocatedEntry<Finding> keyed(ProjectFolder projectFolder, String key) {
    return every(projectFolder).stream()
        .filter(one -> one.entry().key().equals(key))
        .findFirst()
        .orElseThrow(KnowledgeException::changedMeanwhile);
  }

  void supersede(StoreWriter writer, LocatedEntry<Finding> old, String successor, String reason) {
    retire(
        writer,
        old,
        bullet ->
            bullet
                .withStatus(Note.Status.SUPERSEDED, access.today(), reason, successor)
                .marked(
                    line ->
                        line.with(
                            "phren:superseded_by",
                            "phren:superseded_by "
                                + AnnotatedLine.quote(FindingLine.linkTo(successor))
                                + " "
                                + access.today())));
  }

  void retire(StoreWriter writer, LocatedEntry<Finding> old, UnaryOperator<FindingLine> change) {
    FindingRewriter.rewrite(writer, old, change);
    new Contradictions(access).release(writer, old);
  }

  /** Whatever the scope. */
  public static List<LocatedEntry<Finding>> every(ProjectFolder projectFolder) {
    return LocatedEntry.in(
        projectFolder,
        projectFolder.files(FileKind.FINDINGS).stream()
            .sorted(Comparator.comparing(file -> file.contains("/")))
            .toList(),
        FindingsFile::read,
        _ -> "L");
  }

  private FindingRow change(
      EntryRef ref, String action, BiConsumer<StoreWriter, LocatedEntry<Finding>> work) {
    ProjectFolder projectFolder = find(ref).projectFolder();
    return access.write(
        projectFolder,
        action,
        writer -> {
          LocatedEntry<Finding> old = find(ref);
          work.accept(writer, old);
          return FindingRow.of(keyed(projectFolder, old.entry().key()));
        });
  }
}
