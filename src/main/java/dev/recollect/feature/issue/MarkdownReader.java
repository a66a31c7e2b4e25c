package dev.recollect.feature.issue;

import dev.recollect.base.model.IssueText;
import dev.recollect.base.util.Texts;
import dev.recollect.component.transcript.TerminalOutput;
import dev.recollect.feature.issue.MarkdownSyntax.Label;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads SOLVED-ISSUES.md: cuts it into blocks at headings, then decides which blocks are entries.
 */
final class MarkdownReader {
  private static final Pattern HEADING =
      Pattern.compile(" {0,3}(#{1,6})(?:\\h++|(?<=##)(?=SI-\\d))(.*)", Pattern.DOTALL);
  private static final Pattern WITH_ID =
      Pattern.compile(
          "(?is)[\\[*]*+(SI-\\d++|N-[0-9a-f]{8,}+)\\b[\\]*]*+\\h*+[:.\u2013\u2014-]?\\h*+(.*)");
  private static final Pattern TEMPLATE =
      Pattern.compile(
          "(?is)[\\[*]*+SI-(?:\\d*+[xn#?]++(?!\\p{L})|[<\\[{]).*|(?:entry )?(?:template|format)");
  private static final Pattern RULE = Pattern.compile(" {0,3}(?:-{3,}+|_{3,}+|\\*{3,}+)\\h*+");

  /** A label, or else text: what follows a label on its line, or a line of its own. */
  private record Piece(@Nullable Label label, String text) {}

  private record Block(int line, String heading, String title, List<Piece> pieces) {
    boolean has(Label label) {
      return pieces.stream().anyMatch(piece -> piece.label() == label);
    }
  }

  private final List<String> lines;
  private final List<Block> blocks =
      new ArrayList<>(List.of(new Block(0, "", "", new ArrayList<>())));
  private final List<String> remarks = new ArrayList<>();

  private MarkdownReader(String text) {
    // Text pasted from a terminal may have colour codes, which would hide a heading or a label.
    this.lines = text.lines().map(TerminalOutput::plain).toList();
  }

  static IssueFile read(String text) {
    MarkdownReader reader = new MarkdownReader(text);
    for (int at = 0; at < reader.lines.size(); ) {
      at = reader.readFrom(at) + 1;
    }
    return new IssueFile(reader.entryBlocks().stream().map(reader::entry).toList(), reader.remarks);
  }

  /** Reads one line, or the comment or fenced code that starts there, and returns its last line. */
  private int readFrom(int at) {
    String line = lines.get(at);
    Matcher heading = HEADING.matcher(line);
    if (heading.matches()) {
      blocks.add(new Block(at + 1, line, Texts.strip(heading.group(2)), new ArrayList<>()));
      return at;
    }
    if (line.startsWith("<!--")) {
      int end =
          IntStream.range(at, lines.size())
              .filter(i -> lines.get(i).contains("-->"))
              .findFirst()
              .orElse(-1);
      if (end >= 0 && lines.get(end).stripTrailing().endsWith("-->")) {
        return end;
      }
    }
    List<Piece> pieces = blocks.getLast().pieces();
    String rest = RULE.matcher(line).matches() ? "" : readLabels(line, pieces);
    pieces.add(new Piece(null, MarkdownSyntax.unescape(rest) + "\n"));
    int end = MarkdownSyntax.fenceOpenedBy(rest).map(marks -> fenceEnd(at, marks)).orElse(at);
    lines.subList(at + 1, end + 1).forEach(code -> pieces.add(new Piece(null, code + "\n")));
    return end;
  }

  /** Adds the line's labels and the text between them, and returns what follows the last. */
  private static String readLabels(String line, List<Piece> pieces) {
    int from = 0;
    for (Matcher label = MarkdownSyntax.LABEL.matcher(line); label.find(); from = label.end()) {
      String before = line.substring(from, label.start()).strip();
      if (!before.matches("[-*+>|]?")) {
        pieces.add(
            new Piece(
                null,
                MarkdownSyntax.unescape(
                        before.endsWith("|") ? before.substring(0, before.length() - 1) : before)
                    + "\n"));
      }
      pieces.add(new Piece(Label.of(label.group(1)), ""));
    }
    return line.substring(from);
  }

  /**
   * A fence that was left open must not swallow the entries below it. It counts as open if it has
   * no end, or if it runs over an entry's heading and leaves the next fence without a partner.
   */
  private int fenceEnd(int at, String marks) {
    int end = MarkdownSyntax.fenceEnd(lines, at, lines.size(), marks);
    int heading = IntStream.range(at, end).filter(this::startsEntry).max().orElse(-1);
    boolean open =
        end < 0
            || (heading >= 0
                && IntStream.range(heading + 1, lines.size())
                            .takeWhile(i -> !startsEntry(i))
                            .filter(i -> lines.get(i).contains(marks))
                            .count()
                        % 2
                    == 0);
    if (open) {
      remarks.add("line %d opens a code fence that is never closed".formatted(at + 1));
    }
    return open ? at : end;
  }

  private boolean startsEntry(int at) {
    return startsEntry(lines.get(at));
  }

  static boolean startsEntry(String line) {
    Matcher heading = HEADING.matcher(line);
    return heading.matches() && WITH_ID.matcher(heading.group(2)).matches();
  }

  /**
   * A heading with no id starts an entry if its labels say so; otherwise it is part of the last.
   */
  private List<Block> entryBlocks() {
    List<Block> entries = new ArrayList<>();
    Block open = null;
    for (Block block : blocks) {
      if (TEMPLATE.matcher(block.title()).matches()) {
        open = null;
      } else if (WITH_ID.matcher(block.title()).matches() || standsAlone(block, open)) {
        entries.add(block);
        open = block;
      } else if (open != null
          && block.pieces().stream()
              .anyMatch(piece -> piece.label() != null || !piece.text().isBlank())) {
        open.pieces().add(new Piece(null, block.heading() + "\n"));
        open.pieces().addAll(block.pieces());
      }
    }
    return entries;
  }

  private static boolean standsAlone(Block block, @Nullable Block open) {
    // Above the first heading and under the file's title, labels explain the format.
    return !block.heading().isEmpty()
        && (open != null || block.heading().strip().startsWith("##"))
        && Stream.of(Label.values())
            .filter(Label::spansLines)
            .anyMatch(label -> block.has(label) && (open == null || open.has(label)));
  }

  private IssueFile.Entry entry(Block block) {
    Map<Label, StringBuilder> fields = new EnumMap<>(Label.class);
    Function<Label, StringBuilder> field =
        label -> fields.computeIfAbsent(label, _ -> new StringBuilder());
    Label current = Label.SYMPTOMS;
    Label prose = current;
    for (Piece piece : block.pieces()) {
      if (piece.label() != null) {
        current = piece.label();
        prose = current.spansLines() ? current : prose;
      } else {
        field.apply(current).append(piece.text());
        // A one-line field ends with its value; further lines belong to the text above.
        current = Texts.strip(piece.text()).isEmpty() ? current : prose;
      }
    }
    Function<Label, String> value = label -> Texts.strip(field.apply(label).toString());
    String place = "line " + block.line();
    if (block.pieces().stream().filter(piece -> piece.label() == Label.SYMPTOMS).count() > 1) {
      remarks.add(
          place
              + " starts an entry that has Symptoms more than once; if it is several, give each a heading such as `## SI-001: Title`");
    }
    Matcher withId = WITH_ID.matcher(block.title());
    boolean hasId = withId.matches();
    List<String> verified = List.of(value.apply(Label.VERIFIED).split("\\|", 2));
    String source =
        value.apply(Label.SOURCE).isEmpty() && verified.size() > 1
            ? verified.getLast()
            : value.apply(Label.SOURCE);
    return new IssueFile.Entry(
        place,
        hasId ? IssueIds.parse(withId.group(1)).orElse(null) : null,
        new IssueText(
            hasId ? withId.group(2) : block.title(),
            value.apply(Label.SYMPTOMS),
            value.apply(Label.ROOT_CAUSE),
            value.apply(Label.FIX),
            source,
            List.of(value.apply(Label.TAGS).split("[\\h\\v,`]+", -1)),
            verified.getFirst()),
        IssueFile.tierOf(place, value.apply(Label.TIER), remarks),
        IssueFile.timeOf(value.apply(Label.CREATED)).orElse(null),
        IssueIds.parse(value.apply(Label.SUPERSEDED_BY)).orElse(null));
  }
}
