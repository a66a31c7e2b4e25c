package dev.recollect.feature.knowledge.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Note;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

final class FormatTest {
  private static final LocalDate DAY = LocalDate.parse("2026-03-04");

  /** Text that is made to be mistaken for structure. */
  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.oneOf(
            Arbitraries.of(
                "\n",
                "\r\n",
                "\r",
                "\n- ",
                "\n## 2020-01-01\n",
                "<!--",
                "-->",
                "<!-- phren:status \"retracted\" -->",
                "<!-- fid:aaaaaaaa -->",
                "&#10;",
                "&#38;",
                "&",
                " [confidence 0.50]",
                "[x] ",
                "[high]",
                "\n  Context: x",
                " _(added 2020-01-01)_",
                "\n## 10:00:00 <!-- nid:abcdefgh -->\n",
                "\\",
                "\"",
                " ",
                "\t",
                "\u2028",
                "輸入法",
                "😀",
                "word",
                "<details>"),
            Arbitraries.strings().ofMaxLength(4))
        .list()
        .ofMaxSize(8)
        .map(parts -> String.join("", parts).strip())
        .filter(text -> !text.isEmpty());
  }

  /** What people keep in these files, as their editors save it. */
  @Provide
  Arbitrary<byte[]> files() {
    Arbitrary<List<String>> lines =
        Arbitraries.of(
                "# Title",
                "",
                "",
                "Some prose, café.",
                "* a star <!-- mine -->",
                "  - a sub-step",
                "## Blocked",
                "## Active",
                "## Queue",
                "## Done",
                "## 2026-03-04",
                "## 2025-01-01",
                "- undated <!-- unknown:1 -->",
                "- [ ] by hand [low]",
                "<!-- a comment -->",
                "```",
                "\ttabbed  ")
            .list()
            .ofMaxSize(12);
    return lines.flatMap(
        some ->
            Arbitraries.of("\n", "\r\n")
                .flatMap(
                    end ->
                        Arbitraries.of("", end)
                            .flatMap(
                                last ->
                                    Arbitraries.of(
                                            "UTF-8",
                                            "bom UTF-8",
                                            "bom UTF-16LE",
                                            "bom UTF-16BE",
                                            "windows-1252")
                                        .map(
                                            form ->
                                                ((form.startsWith("bom") ? "\uFEFF" : "")
                                                        + String.join(end, some)
                                                        + last)
                                                    .getBytes(
                                                        Charset.forName(
                                                            form.replace("bom ", "")))))));
  }

  @Property(tries = 500)
  void anyBytesComeBackAsTheyWere(@ForAll byte[] bytes) {
    assertThat(MarkdownLines.of(bytes).bytes()).isEqualTo(bytes);
  }

  @Property(tries = 500)
  void anyTextIsOneFinding(@ForAll("files") byte[] bytes, @ForAll("texts") String text) {
    MarkdownLines before = MarkdownLines.of(bytes);
    MarkdownLines after =
        saved(
            FindingsFile.add(
                before,
                "app",
                DAY,
                FindingLine.of(text, "0123abcd", DAY),
                Note.Citation.at(null, text, 1, null)));
    Finding added = keyed(FindingsFile.read(after), "0123abcd");
    assertThat(added.text()).isEqualTo(text);
    assertThat(added.cite().file()).isEqualTo(text);
    assertThat(added.status()).isEqualTo(Note.Status.ACTIVE);
    assertThat(
            FindingsFile.read(after).stream()
                .filter(one -> !one.equals(added) && !one.key().equals("0123abcd"))
                .map(one -> one.text() + one.date()))
        .containsExactlyElementsOf(
            FindingsFile.read(before).stream().map(one -> one.text() + one.date()).toList());
    assertKeeps(before, after);
  }

  @Property(tries = 500)
  void anyTextIsOneTaskWithItsContext(
      @ForAll("files") byte[] bytes,
      @ForAll("texts") String text,
      @ForAll("texts") String context,
      @ForAll Task.Section section,
      @ForAll boolean first) {
    MarkdownLines before = MarkdownLines.of(bytes);
    TasksFile.Draft draft = new TasksFile.Draft(text, "0123abcd");
    draft.context(context);
    MarkdownLines after = saved(TasksFile.add(before, "app", section, draft, first));
    Task added = keyed(TasksFile.read(after), "0123abcd");
    assertThat(List.of(added.text(), added.context(), added.section(), added.checked()))
        .containsExactly(text, context, section, false);
    assertThat(
            TasksFile.read(after).stream()
                .filter(one -> !one.key().equals("0123abcd"))
                .map(one -> one.text() + one.section()))
        .containsExactlyElementsOf(
            TasksFile.read(before).stream().map(one -> one.text() + one.section()).toList());
    assertKeeps(before, after);
  }

  @Property(tries = 500)
  void anyTextIsOneTruthNoteAndReviewItem(
      @ForAll("files") byte[] bytes, @ForAll("texts") String text) {
    MarkdownLines before = MarkdownLines.of(bytes);
    MarkdownLines truths = saved(TruthsFile.add(before, "app", text, DAY));
    assertThat(TruthsFile.read(truths))
        .extracting(Entry::text)
        .contains(text)
        .hasSize(TruthsFile.read(before).size() + 1);
    MarkdownLines review =
        saved(
            ReviewFile.add(
                before,
                "app",
                new ReviewFile.Proposal(
                    ReviewFile.Section.STALE, text, null, null, null, text, null),
                DAY));
    assertThat(ReviewFile.read(review))
        .extracting(Entry::text)
        .contains(text)
        .hasSize(ReviewFile.read(before).size() + 1);
    // A note is Markdown on lines of its own, so its line ends become the file's.
    MarkdownLines notes = saved(NotesFile.add(before, "app", DAY.atTime(9, 0), "0123abcd", text));
    assertThat(NotesFile.read(notes))
        .extracting(Entry::text)
        .containsExactly(text.replaceAll("\r\n?", "\n"));
    Stream.of(truths, review, notes).forEach(after -> assertKeeps(before, after));
  }

  @Property(tries = 500)
  void anEditChangesItsOwnLineAlone(@ForAll("files") byte[] bytes, @ForAll("texts") String text) {
    MarkdownLines before = MarkdownLines.of(bytes);
    for (Finding finding :
        FindingsFile.read(before).stream()
            .filter(one -> one.bulletEnd() == one.start() + 1)
            .toList()) {
      MarkdownLines after =
          saved(
              FindingsFile.replace(
                  before,
                  finding,
                  finding.bullet().withText(text).withStatus(Note.Status.STALE, DAY, text, text)));
      assertThat(keyed(FindingsFile.read(after), finding.key()).text()).isEqualTo(text);
      assertThat(after.line(finding.start()).contains("<!-- unknown:1 -->"))
          .isEqualTo(before.line(finding.start()).contains("<!-- unknown:1 -->"));
      if (finding.start() + 1 < before.size()) {
        assertThat(after.remove(finding.start(), finding.start() + 1).bytes())
            .isEqualTo(before.remove(finding.start(), finding.start() + 1).bytes());
      }
    }
  }

  @Example
  void newLinesEndAndAreEncodedAsTheFileIs() {
    byte[] bytes = "\uFEFF# app\r\n".getBytes(StandardCharsets.UTF_16LE);
    assertThat(
            new String(
                TruthsFile.add(MarkdownLines.of(bytes), "app", "é", DAY).bytes(),
                StandardCharsets.UTF_16LE))
        .isEqualTo("\uFEFF# app\r\n\r\n- é _(added 2026-03-04)_\r\n");
  }

  @Example
  void aLineCopiedFromAWebPageIsRead() {
    assertThat(
            FindingsFile.read(
                MarkdownLines.of("- Keep UTC <!-- fid:0123abcd -->".replace(' ', '\u00a0'))))
        .extracting(one -> one.key() + " " + one.text())
        .containsExactly("0123abcd Keep UTC");
  }

  @Example
  void phrensOlderFormsAreRead() {
    List<Finding> findings =
        FindingsFile.read(
            MarkdownLines.of(
                """
      ## pitfalls
      ### Clock drift
      Runners are minutes off.
      ## 2026-01-02
      - old <!-- superseded_by: "new" -->
      - doubted [confidence 0.60] <!-- phren:status stale -->
      <details>
      ## Archived 2025-05-06
      - put away
      </details>
      """));
    assertThat(findings)
        .extracting(
            one ->
                "%s|%s|%s|%s"
                    .formatted(one.text(), one.status().label(), one.date(), one.archived()))
        .containsExactly(
            "[pitfalls] Clock drift — Runners are minutes off.|active|null|false",
            "old|superseded|2026-01-02|false",
            "doubted|stale|2026-01-02|false",
            "put away|active|2025-05-06|true");
  }

  private static MarkdownLines saved(MarkdownLines file) {
    return MarkdownLines.of(file.bytes());
  }

  private static <E extends Entry> E keyed(List<E> entries, String key) {
    return entries.stream().filter(one -> one.key().equals(key)).findFirst().orElseThrow();
  }

  private static void assertKeeps(MarkdownLines before, MarkdownLines after) {
    if (before.size() > 0) {
      assertThat(after.lines(0, after.size())).containsSubsequence(before.lines(0, before.size()));
    }
  }
}
