package dev.recollect.feature.knowledge.store;

import dev.recollect.feature.knowledge.format.Entry;
import dev.recollect.feature.knowledge.format.EntryKeys;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * An entry, and where it was read.
 *
 * @param file from the project's folder
 * @param position phren's positional id, such as {@code L3}
 */
public record LocatedEntry<E extends Entry>(
    ProjectFolder projectFolder, String file, MarkdownLines source, E entry, String position) {
  /** The entries of some files, numbered in order after a letter. */
  public static <E extends Entry> List<LocatedEntry<E>> in(
      ProjectFolder projectFolder,
      List<String> files,
      Function<MarkdownLines, List<E>> reader,
      Function<E, String> letter) {
    List<LocatedEntry<E>> all = new ArrayList<>();
    Map<String, Integer> counts = new HashMap<>();
    for (String file : files) {
      MarkdownLines source = projectFolder.read(file);
      for (E entry : reader.apply(source)) {
        all.add(
            new LocatedEntry<>(
                projectFolder,
                file,
                source,
                entry,
                letter.apply(entry) + counts.merge(letter.apply(entry), 1, Integer::sum)));
      }
    }
    return all;
  }

  /** Changes when the entry's own lines do. */
  public String version() {
    return versionOf(source, entry);
  }

  /** Edits the entry where it is now, unless another program has changed it since it was read. */
  public void edit(
      StoreWriter writer,
      Function<MarkdownLines, List<E>> reader,
      BiFunction<MarkdownLines, E, MarkdownLines> change) {
    writer.edit(file, now -> change.apply(now, again(now, reader)));
    writer.log(entry.key());
  }

  /** The same entry in a later version of its file. */
  public E again(MarkdownLines now, Function<MarkdownLines, List<E>> reader) {
    return reader.apply(now).stream()
        .filter(one -> one.key().equals(entry.key()) && versionOf(now, one).equals(version()))
        .findFirst()
        .orElseThrow(KnowledgeException::changedMeanwhile);
  }

  private static String versionOf(MarkdownLines file, Entry entry) {
    return EntryKeys.of(String.join("\n", file.lines(entry.start(), entry.end())));
  }
}
