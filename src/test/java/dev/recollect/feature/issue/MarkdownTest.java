package dev.recollect.feature.issue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.IssueText;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.Tier;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class MarkdownTest {
  private static List<IssueFile.Entry> entries(String markdown) {
    return MarkdownReader.read(markdown).entries();
  }

  @Test
  void readsEveryFieldWhateverTheCaseOfItsLabel() {
    assertThat(
            entries(
"""
# Solved issues
Each has a **Fix:** line.

## SI-7: Tools vanish
**SYMPTOMS:**

Gone at start-up
**root cause**: One deadline
- **Fix:** Use a gateway,
then restart.
**Verified:** 2026-01 | **Source:** gateway work
**Tags:** mcp, desktop `macos`

---
"""))
        .singleElement()
        .satisfies(
            entry -> {
              assertThat(entry.siId()).isEqualTo("SI-007");
              assertThat(entry.text())
                  .isEqualTo(
                      new IssueText(
                          "Tools vanish",
                          "Gone at start-up",
                          "One deadline",
                          "Use a gateway,\nthen restart.",
                          "gateway work",
                          List.of("mcp", "desktop", "macos"),
                          "2026-01"));
            });
  }

  @Test
  void fencedCodeIsTextEvenWhereItLooksLikeAnEntry() {
    String code = "```md\n## SI-002: Not an entry\n**Fix:** nor a label\n```";
    assertThat(entries("## SI-001: One\n**Fix:**\n" + code + "\n"))
        .singleElement()
        .extracting(entry -> entry.text().fix())
        .isEqualTo(code);
  }

  @Test
  void colourCodesHideNoHeadingLabelOrFence() {
    String clean =
        "## SI-001: One\n**Fix:**\n```\n## SI-009: Code\n```\n## SI-002: Two\n**Symptoms:** Slow\n";
    assertThat(entries(clean.replaceAll("(?m)^.+$", "\033[1;31m$0\033[0m")))
        .hasSize(2)
        .isEqualTo(entries(clean));
  }

  @Test
  void noBreakSpacesAroundAValueAreDropped() {
    String clean =
        "## SI-001: Disk full\n**Fix:** prune\n**Tier:** public\n**Created:** 15 January 2026\n";
    String pasted = clean.replace(' ', '\u00a0').replace("\n", "\u00a0\n");
    assertThat(entries(pasted)).isEqualTo(entries(clean));
    assertThat(new IssueText("\u00a0Disk full", "", "", "", "", List.of(), "").title())
        .isEqualTo("Disk full");
  }

  @Test
  void aMistypedHeadingIsReadOrReported() {
    IssueFile file =
        MarkdownReader.read(
            "## SI-001: One\n**Symptoms:** a\n##SI-002: Two\n**Symptoms:** b\nSI-003: Three\n**Symptoms:** c\n");
    assertThat(file.entries())
        .extracting(IssueFile.Entry::siId)
        .containsExactly("SI-001", "SI-002");
    assertThat(file.remarks())
        .singleElement()
        .asString()
        .contains("line 3", "Symptoms more than once");
    String quoted = MarkdownSyntax.escape("##SI-002: Two");
    assertThat(entries("## SI-001: One\n**Fix:**\n" + quoted))
        .extracting(entry -> entry.text().fix())
        .containsExactly("##SI-002: Two");
  }

  @Test
  void fenceLeftOpenSwallowsNoEntry() {
    IssueFile file =
        MarkdownReader.read(
            "## SI-001: One\n**Fix:**\n```\nopen\n## SI-002: Two\n**Fix:**\n```\nclosed\n```\n");
    assertThat(file.entries())
        .extracting(IssueFile.Entry::siId)
        .containsExactly("SI-001", "SI-002");
    assertThat(file.remarks()).containsExactly("line 3 opens a code fence that is never closed");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "## SI-XXX: Title\n**Fix:** describe it",
        "## Template\n**Fix:** describe it",
        "<!--\n## SI-002: Title\n**Fix:** describe it\n-->"
      })
  void templateIsNoEntryAndChangesNone(String template) {
    assertThat(entries("## SI-001: One\n**Fix:** real\n\n" + template + "\n"))
        .extracting(entry -> entry.text().fix())
        .containsExactly("real");
  }

  @Test
  void headingWithoutAnIdStartsAnEntryOnlyIfItHasItsOwnFields() {
    assertThat(
            entries(
                "## SI-001: One\n**Fix:** first\n### Details\nmore\n## Disk full\n**Symptoms:** ENOSPC\n**Fix:** prune\n"))
        .extracting(entry -> entry.siId() + " " + entry.text().fix())
        .containsExactly("SI-001 first\n### Details\nmore", "null prune");
  }

  @Test
  void whatIsWrittenReadsBackTheSame() {
    List<String> parts =
        List.of(
            "plain",
            "## SI-005: x",
            "**Fix:** y",
            "a **Tags:** b",
            "\\**Fix:**",
            "```",
            "```sh",
            "~~~",
            "<!--",
            "-->",
            "---",
            "",
            "  indented",
            "# c",
            "`**Fix:**`",
            "é 日本");
    Random random = new Random(1);
    Supplier<String> text =
        () ->
            random
                .ints(1 + random.nextInt(5), 0, parts.size())
                .mapToObj(parts::get)
                .collect(Collectors.joining("\n"));
    for (int round = 0; round < 2000; round++) {
      List<SolvedIssue> issues =
          Stream.of("SI-001", "SI-1000")
              .map(
                  id ->
                      new SolvedIssue(
                          id,
                          new IssueText(
                              "Title",
                              text.get(),
                              text.get(),
                              text.get(),
                              "ci",
                              List.of("a", "b"),
                              "2026-01"),
                          Tier.PROJECT,
                          null,
                          null,
                          Instant.EPOCH,
                          Instant.EPOCH,
                          "SI-003",
                          null))
              .toList();
      String markdown =
          issues.stream().map(MarkdownWriter::block).collect(Collectors.joining("\n"));
      assertThat(entries(markdown))
          .as(markdown)
          .map(
              entry ->
                  new SolvedIssue(
                      entry.siId(),
                      entry.text(),
                      entry.tier(),
                      null,
                      null,
                      entry.createdAt(),
                      entry.createdAt(),
                      entry.supersededBy(),
                      null))
          .isEqualTo(issues);
    }
  }
}
