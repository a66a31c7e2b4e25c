package dev.recollect.feature.knowledge.format;

import static java.util.Objects.requireNonNullElse;

import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code notes/DATE.md}: a day's notes, each any Markdown under a heading with its time and id. */
public final class NotesFile {
  private static final Pattern HEADING =
      Pattern.compile(
          "## +([01]\\d|2[0-3]):([0-5]\\d)(?::([0-5]\\d))? +<!-- *nid:([a-z0-9]{8}) *-->.*");

  /** A line of a note that looks like a heading gets one more backslash than it had. */
  private static final Pattern LOOKALIKE =
      Pattern.compile("\\\\*+## .*<!-- *nid:.*", Pattern.DOTALL);

  public record DayNote(
      String key, int start, int end, String text, LocalTime time, boolean promoted)
      implements Entry {}

  private NotesFile() {}

  public static List<DayNote> read(MarkdownLines file) {
    List<DayNote> notes = new ArrayList<>();
    EntryKeys keys = new EntryKeys();
    for (int at = 0; at < file.size(); at++) {
      Matcher heading = HEADING.matcher(file.line(at));
      if (heading.matches()) {
        int end = file.find(at + 1, HEADING.asMatchPredicate());
        while (file.line(end - 1).isBlank()) {
          end--;
        }
        int first = Math.min(end, file.find(at + 1, line -> !line.isBlank()));
        String text =
            file.lines(first, end).stream()
                .map(
                    line ->
                        line.startsWith("\\") && LOOKALIKE.matcher(line).matches()
                            ? line.substring(1)
                            : line)
                .collect(Collectors.joining("\n"));
        LocalTime time =
            LocalTime.parse(
                heading.group(1)
                    + ":"
                    + heading.group(2)
                    + ":"
                    + requireNonNullElse(heading.group(3), "00"));
        if (!text.isEmpty()) {
          notes.add(
              new DayNote(
                  keys.unique(heading.group(4)),
                  at,
                  end,
                  text,
                  time,
                  new AnnotatedLine(file.line(at)).raw("promoted").isPresent()));
        }
      }
    }
    return notes;
  }

  public static MarkdownLines add(
      MarkdownLines file, String project, LocalDateTime when, String key, String text) {
    MarkdownLines next = file.orNew("# " + project + " Notes — " + when.toLocalDate());
    return next.insertApart(
        next.size(),
        linesOf(String.format(Locale.ROOT, "## %tT <!-- nid:%s -->", when, key), text));
  }

  public static MarkdownLines replace(MarkdownLines file, DayNote old, String text) {
    return file.splice(old.start(), old.end(), linesOf(file.line(old.start()), text));
  }

  public static MarkdownLines markPromoted(MarkdownLines file, DayNote note) {
    return file.splice(
        note.start(),
        note.start() + 1,
        List.of(new AnnotatedLine(file.line(note.start())).with("promoted", "promoted").line()));
  }

  private static List<String> linesOf(String heading, String text) {
    return Stream.concat(
            Stream.of(heading, ""),
            text.lines().map(line -> LOOKALIKE.matcher(line).matches() ? "\\" + line : line))
        .toList();
  }
}
