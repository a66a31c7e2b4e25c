package dev.recollect.component.code;

import dev.recollect.base.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.jspecify.annotations.Nullable;

/** Splits Markdown at its headings. */
final class MarkdownSections {
  private static final int LONGEST_HEADING = 200;

  /** Only blocks matter, so what is inside them is not parsed. */
  private static final Parser PARSER =
      Parser.builder()
          .includeSourceSpans(IncludeSourceSpans.BLOCKS)
          .inlineParserFactory(_ -> (_, _) -> {})
          .build();

  private MarkdownSections() {}

  static List<Span> of(SourceLines lines) {
    int body = afterFrontMatter(lines);
    Node document = PARSER.parse(lines.text(body, lines.count()).replace('\r', ' '));
    List<Span> spans = new ArrayList<>();
    int from = 0;
    String title = null;
    for (Node node = document.getFirstChild(); node != null; node = node.getNext()) {
      if (node instanceof Heading && !node.getSourceSpans().isEmpty()) {
        int line = body + node.getSourceSpans().getFirst().getLineIndex();
        spans.addAll(lines.spans(from, line, title, List.of()));
        from = line;
        title = title(lines.line(line));
      }
    }
    spans.addAll(lines.spans(from, lines.count(), title, List.of()));
    return spans;
  }

  /** The closing dashes would make the last setting a heading. */
  private static int afterFrontMatter(SourceLines lines) {
    if (!lines.line(0).strip().equals("---")) {
      return 0;
    }
    return IntStream.range(1, lines.count())
            .filter(line -> lines.line(line).strip().equals("---"))
            .findFirst()
            .orElse(-1)
        + 1;
  }

  private static @Nullable String title(String line) {
    String title =
        Texts.cut(line.strip(), LONGEST_HEADING).replaceAll("^#+(?=\\s|$)|\\s#+$", "").strip();
    return title.isEmpty() ? null : title;
  }
}
