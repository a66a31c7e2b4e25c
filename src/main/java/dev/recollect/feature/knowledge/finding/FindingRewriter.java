package dev.recollect.feature.knowledge.finding;

import dev.recollect.base.model.Note;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.format.FindingLine;
import dev.recollect.feature.knowledge.format.FindingsFile;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.StoreWriter;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Changes the lines of findings in place, with no rule about what may change. */
public final class FindingRewriter {
  private FindingRewriter() {}

  /** Changes a finding's own line, within an operation that holds a writer. */
  public static void rewrite(
      StoreWriter writer, LocatedEntry<Finding> located, UnaryOperator<FindingLine> change) {
    located.edit(
        writer,
        FindingsFile::read,
        (file, finding) -> FindingsFile.replace(file, finding, change.apply(finding.bullet())));
  }

  /**
   * Like {@link #rewrite}, with one write to each file. A finding that has changed since it was
   * read is passed over.
   */
  public static void rewriteAll(
      StoreWriter writer,
      List<LocatedEntry<Finding>> findings,
      Function<LocatedEntry<Finding>, FindingLine> change) {
    findings.stream()
        .collect(Collectors.groupingBy(LocatedEntry::file))
        .forEach(
            (name, some) ->
                writer.edit(
                    name,
                    file -> {
                      Map<String, LocatedEntry<Finding>> wanted =
                          some.stream()
                              .collect(Collectors.toMap(one -> one.entry().key(), one -> one));
                      MarkdownLines next = file;
                      for (Finding now : FindingsFile.read(file).reversed()) {
                        LocatedEntry<Finding> seen = wanted.get(now.key());
                        if (seen != null
                            && seen.entry()
                                .bullet()
                                .marks()
                                .line()
                                .equals(now.bullet().marks().line())) {
                          next = FindingsFile.replace(next, now, change.apply(seen));
                        }
                      }
                      return next;
                    }));
  }

  static void cite(StoreWriter writer, LocatedEntry<Finding> located, Note.Citation cite) {
    located.edit(
        writer, FindingsFile::read, (file, finding) -> FindingsFile.cite(file, finding, cite));
  }
}
