package dev.recollect.feature.issue;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.IssueText;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.SourceType;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.ItemSelection;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Writes a registry's own entries as SOLVED-ISSUES.md, in a form that reads back the same. */
public final class MarkdownWriter {
  private MarkdownWriter() {}

  /** Gives the sink one block at a time, oldest first, and returns how many entries there were. */
  public static long write(Archive archive, Consumer<String> sink) {
    AtomicLong count = new AtomicLong();
    sink.accept("# Solved issues\n");
    archive.scan(
        ItemSelection.ALL.ofType(SourceType.ISSUE),
        stored -> {
          if (stored.item() instanceof SolvedIssue issue && issue.copy() == null) {
            sink.accept(block(issue));
            count.incrementAndGet();
          }
        });
    return count.get();
  }

  static String block(SolvedIssue issue) {
    IssueText text = issue.text();
    return "## "
        + issue.siId()
        + ": "
        + text.title()
        + "\n"
        + field("Symptoms", text.symptoms())
        + field("Root cause", text.rootCause())
        + field("Fix", text.fix())
        + field("Verified", text.verifiedAt())
        + field("Source", text.source())
        + field("Tags", String.join(", ", text.tags()).replaceAll("(?<!,) ", "-"))
        + field("Tier", issue.tier().label())
        + field("Created", issue.createdAt().toString())
        + field("Superseded by", requireNonNullElse(issue.supersededBy(), ""));
  }

  private static String field(String label, String value) {
    if (value.isEmpty()) {
      return "";
    }
    List<String> lines = value.lines().toList();
    List<String> written = new ArrayList<>();
    for (int at = 0; at < lines.size(); at = written.size()) {
      int from = at;
      int end =
          MarkdownSyntax.fenceOpenedBy(lines.get(at))
              .map(marks -> MarkdownSyntax.fenceEnd(lines, from, lines.size(), marks))

              // Around an entry's heading, a fence could be taken for one that was left open.
              .filter(
                  last ->
                      last > from
                          && lines.subList(from, last).stream()
                              .noneMatch(MarkdownReader::startsEntry))
              .orElse(-1);
      written.add(
          end < 0 || MarkdownSyntax.LABEL.matcher(lines.get(at)).find()
              ? MarkdownSyntax.escape(lines.get(at))
              : lines.get(at));
      written.addAll(lines.subList(at + 1, Math.max(at, end) + 1));
    }
    // A fence renders only at the start of a line.
    boolean ownLine = !MarkdownSyntax.escape(lines.getFirst()).equals(lines.getFirst());
    return "**" + label + ":**" + (ownLine ? "\n" : " ") + String.join("\n", written) + "\n";
  }
}
