package dev.recollect.frontend.web.site;

import static j2html.TagCreator.a;
import static j2html.TagCreator.attrs;
import static j2html.TagCreator.code;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.text;

import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Shows what a person typed or pasted, character for character, since someone may copy a command
 * from it. Code between backticks is only set in another type, and a fenced block gets a box.
 */
public final class VerbatimText {
  private static final Pattern OPENING_FENCE = Pattern.compile("(`{3,}+)([\\w+#-]*+)\\s*+");
  private static final Pattern SPAN = Pattern.compile("`[^`\\n]++`|https?://[^\\s<>\"'`]*[\\w/]");

  private VerbatimText() {}

  public static DomContent of(String text) {
    List<String> lines = text.lines().toList();
    List<DomContent> blocks = new ArrayList<>();
    int shown = 0;
    for (int at = 0; at < lines.size(); at++) {
      Matcher fence = OPENING_FENCE.matcher(lines.get(at));
      if (fence.matches()) {
        int length = lines.subList(at + 1, lines.size()).indexOf(fence.group(1));
        if (length < 0) {
          break;
        }
        blocks.add(paragraph(lines.subList(shown, at)));
        blocks.add(
            pre(
                code(String.join("\n", lines.subList(at + 1, at + 1 + length)))
                    .withClass("language-" + fence.group(2))));
        at += length + 1;
        shown = at + 1;
      }
    }
    blocks.add(paragraph(lines.subList(shown, lines.size())));
    return div(attrs(".prose.typed"), each(blocks.stream()));
  }

  private static DomContent paragraph(List<String> lines) {
    String words =
        lines.stream().dropWhile(String::isBlank).collect(Collectors.joining("\n")).stripTrailing();
    String[] parts = SPAN.splitWithDelimiters(words, -1);
    return iff(
        !words.isEmpty(),
        p(
            each(
                IntStream.range(0, parts.length)
                    .mapToObj(at -> at % 2 == 0 ? text(parts[at]) : marked(parts[at])))));
  }

  private static DomContent marked(String span) {
    if (span.startsWith("`")) {
      return code(span);
    }
    return a(span).withHref(span).withRel("noopener noreferrer nofollow");
  }
}
