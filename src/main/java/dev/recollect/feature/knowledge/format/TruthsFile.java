package dev.recollect.feature.knowledge.format;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code truths.md}: what always holds in a project, newest first. */
public final class TruthsFile {
  private static final Pattern ADDED = Pattern.compile(" ?_\\(added \\d{4}-\\d{2}-\\d{2}\\)_$");

  public record Truth(String key, int start, int end, String text, @Nullable LocalDate added)
      implements Entry {
    /** With its date, as phren reports it. */
    public String dated() {
      return added == null ? text : text + " _(added " + added + ")_";
    }
  }

  private TruthsFile() {}

  public static List<Truth> read(MarkdownLines file) {
    List<Truth> truths = new ArrayList<>();
    EntryKeys keys = new EntryKeys();
    for (int at = 0; at < file.size(); at++) {
      if (MarkdownLines.isItem(file.line(at))) {
        String line = new AnnotatedLine(file.line(at)).visible().substring(1).strip();
        Matcher added = ADDED.matcher(line);
        int end = added.find() ? added.start() : line.length();
        String text = Escapes.decode(line.substring(0, end));
        if (!text.isEmpty()) {
          truths.add(
              new Truth(
                  keys.unique(EntryKeys.of(text)),
                  at,
                  at + 1,
                  text,
                  EntryKeys.dateIn(line.substring(end)).orElse(null)));
        }
      }
    }
    return truths;
  }

  public static MarkdownLines add(
      MarkdownLines file, String project, String text, LocalDate today) {
    MarkdownLines next = file.orNew("# " + project + " Truths", "", "## Truths");
    List<String> line = List.of(lineOf(text, today));
    int heading = next.find(0, one -> one.strip().equalsIgnoreCase("## Truths"));
    return heading < next.size()
        ? next.insertFirstUnder(heading, line)
        : next.insertLastUnder(-1, line);
  }

  public static MarkdownLines replace(MarkdownLines file, Truth old, String text, LocalDate today) {
    return file.splice(
        old.start(),
        old.end(),
        List.of(new AnnotatedLine(file.line(old.start())).withVisible(lineOf(text, today)).line()));
  }

  private static String lineOf(String text, LocalDate day) {
    return "- " + Escapes.encode(text) + " _(added " + day + ")_";
  }
}
