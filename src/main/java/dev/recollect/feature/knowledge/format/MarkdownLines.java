package dev.recollect.feature.knowledge.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.util.TextFiles;
import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A text file as lines. It gives back the very bytes that it was read from, but for the lines that
 * were edited. Immutable.
 */
public final class MarkdownLines {
  public static final MarkdownLines EMPTY = of("");
  private static final Charset LEGACY = Charset.forName("windows-1252");
  private static final String BOM = "\uFEFF";

  private final List<Line> lines;
  private final Charset charset;
  private final boolean marked;
  private volatile @Nullable List<Finding> findings;

  private MarkdownLines(List<Line> lines, Charset charset, boolean marked) {
    this.lines = lines;
    this.charset = charset;
    this.marked = marked;
  }

  public static MarkdownLines of(String text) {
    return of(text, UTF_8);
  }

  public static MarkdownLines of(byte[] bytes) {
    Charset charset = TextFiles.charsetOf(bytes);
    String text = new String(bytes, charset);
    if (!text.contains("\uFFFD") || Arrays.equals(text.getBytes(charset), bytes)) {
      return of(text, charset);
    }
    // A legacy file, or one stray byte in a UTF-8 one: each line is decoded by itself and keeps its
    // bytes.
    boolean marked = charset.equals(UTF_8) && text.startsWith(BOM);
    List<Line> lines = split(new String(bytes, ISO_8859_1), marked ? 3 : 0);
    lines.replaceAll(
        line -> {
          byte[] original = line.text.getBytes(ISO_8859_1);
          return new Line(
              new String(original, TextFiles.isExact(original) ? UTF_8 : LEGACY),
              line.ending,
              original);
        });
    return new MarkdownLines(lines, UTF_8, marked);
  }

  private static MarkdownLines of(String text, Charset charset) {
    boolean marked = text.startsWith(BOM);
    return new MarkdownLines(split(text, marked ? 1 : 0), charset, marked);
  }

  public byte[] bytes() {
    ByteArrayOutputStream out =
        new ByteArrayOutputStream(lines.stream().mapToInt(line -> line.text.length() + 4).sum());
    out.writeBytes((marked ? BOM : "").getBytes(charset));
    for (Line line : lines) {
      out.writeBytes(line.original != null ? line.original : line.text.getBytes(charset));
      out.writeBytes(line.ending.getBytes(charset));
    }
    return out.toByteArray();
  }

  public int size() {
    return lines.size();
  }

  /** Without its ending; empty outside the file. */
  public String line(int index) {
    return index >= 0 && index < lines.size() ? lines.get(index).text : "";
  }

  public List<String> lines(int from, int to) {
    return lines.subList(from, to).stream().map(line -> line.text).toList();
  }

  /** With plain newlines and no byte order mark. */
  public String text() {
    return lines.stream()
        .map(line -> line.ending.isEmpty() ? line.text : line.text + "\n")
        .collect(Collectors.joining());
  }

  public boolean isBlank() {
    return lines.stream().allMatch(line -> line.text.isBlank());
  }

  /** Replaces lines {@code from} up to {@code to}. New lines end as the file's first does. */
  public MarkdownLines splice(int from, int to, List<String> replacement) {
    String ending =
        lines.isEmpty() || lines.getFirst().ending.isEmpty() ? "\n" : lines.getFirst().ending;
    List<Line> next = new ArrayList<>(lines.size() + replacement.size());
    next.addAll(lines.subList(0, from));
    if (!next.isEmpty() && next.getLast().ending.isEmpty() && !replacement.isEmpty()) {
      Line last = next.removeLast();
      next.add(new Line(last.text, ending, last.original));
    }
    List<Line> replaced = new ArrayList<>(lines.subList(from, to));
    for (String text : replacement) {
      Optional<Line> same =
          replaced.stream()
              .filter(line -> line.text.equals(text) && !line.ending.isEmpty())
              .findFirst();
      same.ifPresent(replaced::remove);
      next.add(same.orElseGet(() -> new Line(text, ending, null)));
    }
    next.addAll(lines.subList(to, lines.size()));
    return new MarkdownLines(next, charset, marked);
  }

  /**
   * The file with this text. Lines that stay keep their bytes, and an open last line stays open.
   */
  public MarkdownLines withText(String text) {
    MarkdownLines next = splice(0, size(), text.lines().toList());
    if (size() == 0
        || next.size() == 0
        || !lines.getLast().ending.isEmpty()
        || text.endsWith("\n")) {
      return next;
    }
    List<Line> open = new ArrayList<>(next.lines);
    Line last = open.removeLast();
    open.add(
        last.text.equals(lines.getLast().text)
            ? lines.getLast()
            : new Line(last.text, "", last.original));
    return new MarkdownLines(open, charset, marked);
  }

  public MarkdownLines insert(int at, List<String> added) {
    return splice(at, at, added);
  }

  public MarkdownLines remove(int from, int to) {
    return splice(from, to, List.of());
  }

  /** Takes along the blank line that only this entry needed. */
  public MarkdownLines remove(Entry entry) {
    boolean alone =
        line(entry.start() - 1).isBlank() && entry.end() < size() && line(entry.end()).isBlank();
    return remove(entry.start(), entry.end() + (alone ? 1 : 0));
  }

  /** Inserts lines with a blank one on each side that touches text. */
  public MarkdownLines insertApart(int at, List<String> added) {
    List<String> spaced = new ArrayList<>(added);
    if (!line(at - 1).isBlank()) {
      spaced.addFirst("");
    }
    if (!line(at).isBlank()) {
      spaced.add("");
    }
    return insert(at, spaced);
  }

  /** This file, or a new one with these lines if it holds nothing yet. */
  public MarkdownLines orNew(String... start) {
    return isBlank() ? insert(0, List.of(start)) : this;
  }

  /** The first line from here on that passes the test, else {@link #size}. */
  public int find(int from, Predicate<String> test) {
    int at = from;
    while (at < lines.size() && !test.test(lines.get(at).text)) {
      at++;
    }
    return at;
  }

  /** Adds a list item as the first under a heading. */
  MarkdownLines insertFirstUnder(int heading, List<String> item) {
    int first = find(heading + 1, line -> !line.isBlank());
    return isItem(line(first))
        ? insert(first, item)
        : insertApart(Math.min(first, heading + 2), item);
  }

  /** Adds a list item as the last before the next heading. */
  MarkdownLines insertLastUnder(int heading, List<String> item) {
    int end = find(heading + 1, line -> line.startsWith("## "));
    while (end > heading + 1 && line(end - 1).isBlank()) {
      end--;
    }
    return isItem(line(end - 1)) || isIndented(line(end - 1))
        ? insert(end, item)
        : insertFirstUnderText(end, item);
  }

  /**
   * Where the list item that starts here ends: after its indented lines, and the blank ones between
   * those.
   */
  int endOfItem(int start) {
    int end = start + 1;
    for (int at = end; at < lines.size() && (line(at).isBlank() || isIndented(line(at))); at++) {
      end = line(at).isBlank() ? end : at + 1;
    }
    return end;
  }

  <T> T parsed(int index, Class<T> type, Function<String, T> parser) {
    return lines.get(index).parsedAs(type, parser);
  }

  private MarkdownLines insertFirstUnderText(int end, List<String> item) {
    return insertApart(end < size() && line(end).isBlank() ? end + 1 : end, item);
  }

  /** Text that was copied from a web page may have a no-break space after its dash. */
  static boolean isItem(String line) {
    return line.startsWith("- ") || line.startsWith("-\u00a0");
  }

  /** The findings in this version of the file, which are read once. */
  List<Finding> findings(Function<MarkdownLines, List<Finding>> reader) {
    List<Finding> known = findings;
    if (known == null) {
      known = List.copyOf(reader.apply(this));
      findings = known;
    }
    return known;
  }

  private static boolean isIndented(String line) {
    return line.startsWith(" ") || line.startsWith("\t");
  }

  private static List<Line> split(String text, int from) {
    List<Line> lines = new ArrayList<>();
    for (int start = from; start < text.length(); ) {
      int end = start;
      while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
        end++;
      }
      String ending =
          end == text.length()
              ? ""
              : text.startsWith("\r\n", end) ? "\r\n" : text.charAt(end) == '\n' ? "\n" : "\r";
      lines.add(new Line(text.substring(start, end), ending, null));
      start = end + ending.length();
    }
    return lines;
  }
}
