package dev.recollect.feature.knowledge.format;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code tasks.md}. A task takes its indented lines with it wherever it goes. */
public final class TasksFile {
  private static final Pattern BOX = Pattern.compile("-\\s*(?:\\[([ xX])]\\s*)?");
  private static final String CONTEXT = "Context:";
  private static final String GITHUB = "GitHub:";

  /** phren reads the fields of a task's comment in this order only. */
  private static final List<String> FIELDS =
      List.of(
          "bid",
          "rank",
          "lastActivity",
          "created",
          "session",
          "scope",
          "findings",
          "parentFinding",
          "speculative");

  /** A task's lines on their way to being written. Only what is set changes. */
  public static final class Draft {
    private final List<String> lines;

    public Draft(String text, String key) {
      lines = new ArrayList<>(List.of("- [ ] " + Escapes.encode(text)));
      field("bid", key);
    }

    public Draft(MarkdownLines file, Task task) {
      lines = new ArrayList<>(file.lines(task.start(), task.end()));
      field("bid", task.key());
    }

    public void text(String text, boolean checked) {
      lines.set(
          0,
          new AnnotatedLine(lines.getFirst())
              .withVisible((checked ? "- [x] " : "- [ ] ") + Escapes.encode(text))
              .line());
    }

    /** A null value removes the field, and an empty one makes it a flag. */
    public void field(String name, @Nullable String value) {
      AnnotatedLine line = new AnnotatedLine(lines.getFirst());
      List<String> fields =
          new ArrayList<>(
              line.raw("bid:")
                  .map(rest -> List.of(("bid:" + rest).split(" +", -1)))
                  .orElse(List.of()));
      fields.removeIf(field -> nameOf(field).equals(name));
      if (value != null) {
        fields.add(value.isEmpty() ? name : name + ":" + value);
      }
      fields.sort(
          Comparator.comparingInt(
              field ->
                  FIELDS.contains(nameOf(field))
                      ? FIELDS.indexOf(nameOf(field))
                      : FIELDS.size() - 2));
      lines.set(0, line.with("bid:", String.join(" ", fields)).line());
    }

    public void context(String text) {
      detail(CONTEXT, text);
    }

    public void github(String link) {
      detail(GITHUB, link);
    }

    private void detail(String label, String text) {
      int at =
          IntStream.range(1, lines.size())
              .filter(i -> lines.get(i).strip().startsWith(label))
              .findFirst()
              .orElse(-1);
      if (at > 0) {
        lines.remove(at);
      }
      if (!text.isEmpty()) {
        boolean afterContext = lines.size() > 1 && lines.get(1).strip().startsWith(CONTEXT);
        lines.add(at > 0 ? at : afterContext ? 2 : 1, "  " + label + " " + Escapes.encode(text));
      }
    }

    private static String nameOf(String field) {
      return field.split(":", 2)[0];
    }
  }

  private TasksFile() {}

  public static List<Task> read(MarkdownLines file) {
    List<Task> tasks = new ArrayList<>();
    EntryKeys keys = new EntryKeys();
    Task.Section section = Task.Section.QUEUE;
    String heading = null;
    for (int at = 0; at < file.size(); at++) {
      String line = file.line(at);
      if (line.startsWith("## ")) {
        Optional<Task.Section> known =
            Stream.of(Task.Section.values()).filter(one -> one.isHeading(line)).findFirst();
        section = known.orElse(section);
        heading = known.isPresent() ? null : line.substring(3).strip();
      } else if (MarkdownLines.isItem(line)) {
        AnnotatedLine marks = file.parsed(at, AnnotatedLine.class, AnnotatedLine::new);
        MatchResult box = BOX.matcher(marks.visible()).results().findFirst().orElseThrow();
        String text = Escapes.decode(marks.visible().substring(box.end()));
        int end = file.endOfItem(at);
        List<String> details = file.lines(at + 1, end);
        if (!text.isEmpty()) {
          tasks.add(
              new Task(
                  keys.unique(marks.part("bid:", "bid").orElseGet(() -> EntryKeys.of(text))),
                  at,
                  end,
                  text,
                  marks,
                  section,
                  heading,
                  "x".equalsIgnoreCase(box.group(1)),
                  detail(details, CONTEXT),
                  detail(details, GITHUB)));
        }
      }
    }
    return tasks;
  }

  public static MarkdownLines add(
      MarkdownLines file, String project, Task.Section section, Draft task, boolean first) {
    MarkdownLines next =
        file.orNew("# " + project + " tasks", "", "## Active", "", "## Queue", "", "## Done");
    if (next.find(0, section::isHeading) == next.size()) {
      next =
          next.insertApart(
              section == Task.Section.DONE
                  ? next.size()
                  : next.find(0, Task.Section.DONE::isHeading),
              List.of("## " + section.title()));
    }
    int heading = next.find(0, section::isHeading);
    return first
        ? next.insertFirstUnder(heading, task.lines)
        : next.insertLastUnder(heading, task.lines);
  }

  public static MarkdownLines replace(MarkdownLines file, Task old, Draft next) {
    return file.splice(old.start(), old.end(), next.lines);
  }

  public static MarkdownLines move(MarkdownLines file, Task task, Task neighbour, boolean after) {
    int to = after ? neighbour.end() : neighbour.start();
    List<String> lines = file.lines(task.start(), task.end());
    return to <= task.start()
        ? file.remove(task.start(), task.end()).insert(to, lines)
        : file.insert(to, lines).remove(task.start(), task.end());
  }

  private static String detail(List<String> lines, String label) {
    return lines.stream()
        .map(String::strip)
        .filter(line -> line.startsWith(label))
        .findFirst()
        .map(line -> Escapes.decode(line.substring(label.length()).strip()))
        .orElse("");
  }
}
