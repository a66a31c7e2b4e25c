package dev.recollect.frontend.web.view;

import static j2html.TagCreator.attrs;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.summary;

import dev.recollect.base.model.Remark;
import dev.recollect.base.util.Texts;
import dev.recollect.frontend.web.site.Components;
import dev.recollect.frontend.web.site.MarkdownRenderer;
import dev.recollect.frontend.web.site.PageAddress;
import dev.recollect.frontend.web.site.VerbatimText;
import j2html.tags.DomContent;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * What was said in a turn after its prompt. Of a long turn the end is kept, where the conclusion
 * is.
 */
final class RemarkHtml {
  static final int BRIEF_TEXT = 6_000;

  private RemarkHtml() {}

  static DomContent whole(List<Remark> remarks) {
    return each(
        remarks,
        remark ->
            switch (remark.voice()) {
              case AGENT -> MarkdownRenderer.of(remark.text());
              case USER ->
                  div(
                      attrs(".asked"),
                      Components.meta(strong("You")),
                      VerbatimText.of(remark.text()));
              case SUBAGENT ->
                  details(
                      attrs(".report"),
                      summary("A subagent's report"),
                      MarkdownRenderer.of(remark.text()));
            });
  }

  /** {@code alone} is where all of it can be read. */
  static DomContent brief(List<Remark> all, PageAddress alone) {
    Deque<Remark> kept = new ArrayDeque<>();
    int room = BRIEF_TEXT;
    for (Remark remark : all.reversed()) {
      if (remark.voice() == Remark.Voice.SUBAGENT) {
        continue;
      }
      if (remark.text().length() > room) {
        if (kept.isEmpty()) {
          kept.add(remark.withText(ends(remark.text())));
        }
        break;
      }
      kept.addFirst(remark);
      room -= remark.text().length();
    }
    List<Remark> shown = List.copyOf(kept);
    return each(
        iff(
            !shown.equals(all),
            readAll(alone, all.stream().mapToInt(remark -> remark.text().length()).sum())),
        whole(shown));
  }

  static DomContent readAll(PageAddress alone, int characters) {
    return p(
        attrs(".more"), Components.to(alone, "Read all " + Texts.count(characters, "character")));
  }

  private static String ends(String text) {
    String head = Texts.cut(text, BRIEF_TEXT / 3);
    int from = Texts.boundary(text, text.length() - 2 * BRIEF_TEXT / 3);
    int paragraph = text.indexOf("\n\n", from);
    int start = paragraph < 0 ? from : paragraph;
    // A cut must neither leave a code block open nor start inside one unmarked.
    return head
        + (isInCode(head) ? "\n```" : "")
        + "\n\n…\n\n"
        + (isInCode(text.substring(0, start)) ? "```\n" : "")
        + text.substring(start).strip();
  }

  private static boolean isInCode(String before) {
    return before.lines().filter(line -> line.stripLeading().startsWith("```")).count() % 2 == 1;
  }
}
