package dev.recollect.knowledge;

import dev.recollect.knowledge.format.FileKind;
import dev.recollect.knowledge.format.Keys;
import dev.recollect.knowledge.store.Refusal;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.UsageException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** A project's Markdown files, read and written whole. */
public record Writings(View view) {
  /** The other kinds hold entries, which have operations and checks of their own. */
  private static final Set<FileKind> FREE =
      EnumSet.of(
          FileKind.SUMMARY,
          FileKind.INSTRUCTIONS,
          FileKind.REFERENCE,
          FileKind.CHANGELOG,
          FileKind.OTHER);

  /** {@code text} is masked. {@code version} goes back with a change. */
  public record Writing(String file, String text, boolean isEditable, String version) {}

  public List<String> list(Shelf shelf) {
    return shelf.files().stream().filter(Shelf::isMarkdown).toList();
  }

  public Writing read(Shelf shelf, String file) {
    if (!list(shelf).contains(file)) {
      throw Refusal.notFound("file", file, "choose one from the project's files");
    }
    String text = shelf.read(file).text();
    return new Writing(
        file,
        view.memory().home().masker().mask(text),
        FREE.contains(FileKind.of(file)),
        Keys.of(text));
  }

  public void write(Shelf shelf, String file, String text, String version) {
    if (!read(shelf, file).isEditable()) {
      throw new UsageException(file + " holds entries; change them one at a time");
    }
    view.write(
        shelf,
        "edit_file",
        pen -> {
          pen.edit(
              file,
              now -> {
                if (!Keys.of(now.text()).equals(version)) {
                  throw Refusal.changedMeanwhile();
                }
                return now.withText(pen.revisedBody("the file", now.text(), text));
              });
          return file;
        });
  }
}
