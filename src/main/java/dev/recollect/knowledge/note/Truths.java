package dev.recollect.knowledge.note;

import dev.recollect.knowledge.format.TruthsFile;
import dev.recollect.knowledge.rules.Claim;
import dev.recollect.knowledge.store.Pen;
import dev.recollect.knowledge.store.Placed;
import dev.recollect.knowledge.store.Ref;
import dev.recollect.knowledge.store.Refusal;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.ItemId;
import dev.recollect.model.Note;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What always holds in a project. */
public record Truths(View view) {
  /** {@code line} is the text with its date, as phren reports it. */
  public record Row(
      String stableId, ItemId recallId, String project, String text, String line, String version) {
    static Row of(Placed<TruthsFile.Truth> placed) {
      TruthsFile.Truth truth = placed.entry();
      return new Row(
          truth.key(),
          placed.shelf().idOf(Note.Kind.TRUTH, truth.key()),
          placed.shelf().name(),
          truth.text(),
          truth.dated(),
          placed.version());
    }
  }

  /** Newest first. {@code project} may be "all". */
  public List<Row> list(@Nullable String project) {
    return view.shelvesOrOwn(project).stream().flatMap(shelf -> rows(shelf).stream()).toList();
  }

  public List<Row> rows(Shelf shelf) {
    return in(shelf).stream().map(Row::of).toList();
  }

  public Row add(@Nullable String project, String text) {
    Shelf shelf = view.shelfFor(project);
    return view.write(
        shelf,
        "pin_memory",
        pen -> {
          String truth = pen.text("the truth", text, Pen.LONGEST_LINE);
          if (saying(shelf, truth).isEmpty()) {
            pen.edit(Shelf.TRUTHS, file -> TruthsFile.add(file, shelf.name(), truth, view.today()));
          }
          return saying(shelf, truth).orElseThrow(Refusal::changedMeanwhile);
        });
  }

  public Row edit(Ref ref, String text) {
    Placed<TruthsFile.Truth> old = find(ref);
    return view.write(
        old.shelf(),
        "edit_truth",
        pen -> {
          String truth = pen.revised("the truth", old.entry().text(), text, Pen.LONGEST_LINE);
          old.edit(
              pen,
              TruthsFile::read,
              (file, entry) -> TruthsFile.replace(file, entry, truth, view.today()));
          return saying(old.shelf(), truth).orElseThrow(Refusal::changedMeanwhile);
        });
  }

  public Placed<TruthsFile.Truth> find(Ref ref) {
    return ref.find(view, Note.Kind.TRUTH, Truths::in);
  }

  public Row remove(Ref ref) {
    Placed<TruthsFile.Truth> old = find(ref);
    return view.write(
        old.shelf(),
        "remove_truth",
        pen -> {
          old.edit(pen, TruthsFile::read, (file, entry) -> file.remove(entry.start(), entry.end()));
          return Row.of(old);
        });
  }

  private static Optional<Row> saying(Shelf shelf, String text) {
    return in(shelf).stream()
        .filter(one -> Claim.wordingOf(one.entry().text()).equals(Claim.wordingOf(text)))
        .findFirst()
        .map(Row::of);
  }

  private static List<Placed<TruthsFile.Truth>> in(Shelf shelf) {
    return Placed.in(shelf, List.of(Shelf.TRUTHS), TruthsFile::read, _ -> "T");
  }
}
