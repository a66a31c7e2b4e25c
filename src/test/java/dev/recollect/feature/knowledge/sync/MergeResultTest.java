package dev.recollect.feature.knowledge.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.feature.knowledge.format.EntryKeys;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.format.Task;
import dev.recollect.feature.knowledge.format.TasksFile;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

final class MergeResultTest {
  private static final String FINDINGS =
      "# app Findings\n\nRead me first.\n\n## 2026-01-01\n\n- Port is 8080 <!-- fid:aaaaaaaa -->\n- Cache is warm <!-- fid:bbbbbbbb -->\n";
  private static final String TASKS =
      "# app tasks\n\n## Active\n\n## Queue\n\n- [ ] Ship <!-- bid:aaaaaaaa rank:1 -->\n- [ ] Test <!-- bid:bbbbbbbb rank:2 -->\n\n## Done\n";

  @Test
  void daysAddedOnBothSidesStandNewestFirst() {
    String older = "## 2026-02-01\n\n- Ours <!-- fid:11111111 -->\n\n";
    String newer = "## 2026-03-01\n\n- Theirs <!-- fid:22222222 -->\n\n";
    String expected = FINDINGS.replace("## 2026-01-01", newer + older + "## 2026-01-01");
    assertThat(
            clean(
                "app/FINDINGS.md",
                FINDINGS,
                FINDINGS.replace("## 2026-01-01", older + "## 2026-01-01"),
                FINDINGS.replace("## 2026-01-01", newer + "## 2026-01-01")))
        .isEqualTo(expected);
    assertThat(
            clean(
                "app/FINDINGS.md",
                FINDINGS,
                FINDINGS.replace("## 2026-01-01", newer + "## 2026-01-01"),
                FINDINGS.replace("## 2026-01-01", older + "## 2026-01-01")))
        .isEqualTo(expected);
  }

  @Test
  void aTaskCompletedHereKeepsTheContextAddedThere() {
    String ours =
        TASKS.replace("- [ ] Ship <!-- bid:aaaaaaaa rank:1 -->\n", "")
            + "\n- [x] Ship <!-- bid:aaaaaaaa rank:1 lastActivity:1 -->\n";
    String theirs =
        TASKS.replace("rank:1 -->\n", "rank:1 lastActivity:2 -->\n  Context: needs the key\n");
    assertThat(clean("app/tasks.md", TASKS, ours, theirs))
        .isEqualTo(ours + "  Context: needs the key\n");
  }

  @Test
  void aRetractionThereHoldsForAFindingRewordedHere() {
    assertThat(
            clean(
                "app/FINDINGS.md",
                FINDINGS,
                FINDINGS.replace("8080", "9090"),
                FINDINGS.replace(
                    "aaaaaaaa -->", "aaaaaaaa --> <!-- phren:status \"retracted\" -->")))
        .contains("- Port is 9090 <!-- fid:aaaaaaaa --> <!-- phren:status \"retracted\" -->\n");
  }

  @Test
  void aTruthRewordedOnBothSidesIsReportedAndOtherChangesToTruthsAreNot() {
    String truths = "## Truths\n\n- Money is whole\n- Time is UTC\n";
    String ours = truths.replace("- Money is whole", "- Ids are text\n- Money is in cents");
    MergeResult merged = merge("app/truths.md", truths, ours, truths.replace("whole", "decimal"));
    assertThat(merged.file().text()).contains("in cents", "decimal", "Ids are text");
    assertThat(merged.disputes())
        .singleElement()
        .extracting(MergeResult.Dispute::text)
        .asString()
        .endsWith("\"Money is in cents\" or \"Money is decimal\"");
    assertThat(clean("app/truths.md", truths, ours, truths.replace("UTC", "local")))
        .contains("in cents", "local")
        .doesNotContain("whole", "UTC");
  }

  @Test
  void lineEndingsAreNoChangeAndOursAreKept() {
    assertThat(
            clean(
                "app/FINDINGS.md",
                FINDINGS,
                "\uFEFF" + FINDINGS.replace("\n", "\r\n"),
                FINDINGS.replace("warm", "cold")))
        .isEqualTo("\uFEFF" + FINDINGS.replace("warm", "cold").replace("\n", "\r\n"));
  }

  @Test
  void whatIsRemovedHereAndChangedThereIsKeptAndReported() {
    MergeResult merged =
        merge(
            "app/FINDINGS.md",
            FINDINGS,
            FINDINGS.replace("- Port is 8080 <!-- fid:aaaaaaaa -->\n", ""),
            FINDINGS.replace("8080", "9090"));
    assertThat(merged.file().text()).contains("9090");
    assertThat(merged.disputes())
        .singleElement()
        .asString()
        .contains("Removed on one machine", "9090");
  }

  @Test
  void proseMergesUnlessTheSameLineChanged() {
    String base = "# Guide\n\none\n\ntwo\n";
    assertThat(clean("app/CLAUDE.md", base, base.replace("one", "1") + "ours\n", base + "theirs\n"))
        .isEqualTo("# Guide\n\n1\n\ntwo\nours\ntheirs\n");
    assertThat(
            merge("app/CLAUDE.md", base, base.replace("one", "1"), base.replace("one", "uno"))
                .incomplete())
        .isTrue();
    assertThat(
            merge("app/skills/a.md", "", "---\nname: a\n---\nours\n", "---\nname: a\n---\ntheirs\n")
                .incomplete())
        .isTrue();
  }

  @Test
  void settingsMergeByKeyAndListsAsSets() {
    assertThat(
            clean(
                "profiles/work.yaml",
                "# mine\nprojects:\n  - a\n  - b\n",
                "# mine\nprojects:\n  - a\n  - c\n",
                "# mine\nprojects:\n  - a\n  - b\n  - d\n"))
        .isEqualTo("# mine\nprojects:\n  - a\n  - c\n  - d\n");
    assertThat(
            clean("app/phren.project.yaml", "", "sourcePath: /a\n", "sourcePath: /b\nremote: r\n"))
        .isEqualTo("sourcePath: /a\nremote: r\n");
    assertThat(merge(".config/x.json", "{\"a\":1}", "{\"a\":2}", "{\"a\":3}").incomplete())
        .isTrue();
  }

  @Property(tries = 300)
  void noTaskIsLostOrDoubledAndMergingAgainChangesNothing(@ForAll long seed) {
    Random random = new Random(seed);
    MarkdownLines base = worked(MarkdownLines.EMPTY, random, "base");
    MarkdownLines ours = worked(base, random, "ours");
    MarkdownLines theirs = worked(base, random, "theirs");
    MergeResult merged = MergeResult.of("app/tasks.md", base, ours, theirs);

    assertThat(merged.disputes()).isEmpty();
    assertThat(merged.incomplete()).isFalse();
    assertThat(texts(merged.file()))
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(texts(ours).stream(), texts(theirs).stream()).distinct().toList());
    assertThat(places(MergeResult.of("app/tasks.md", base, merged.file(), theirs).file()))
        .isEqualTo(places(merged.file()));
  }

  /** After some tasks were added and moved. */
  private static MarkdownLines worked(MarkdownLines start, Random random, String side) {
    MarkdownLines file = start;
    for (int step = random.nextInt(7); step > 0; step--) {
      List<Task> tasks = TasksFile.read(file);
      TasksFile.Draft draft = new TasksFile.Draft(side + step, EntryKeys.of(side + step));
      if (!tasks.isEmpty() && random.nextBoolean()) {
        Task moved = tasks.get(random.nextInt(tasks.size()));
        draft = new TasksFile.Draft(file, moved);
        file = file.remove(moved);
      }
      file =
          TasksFile.add(
              file,
              "app",
              List.of(Task.Section.values()).get(random.nextInt(3)),
              draft,
              random.nextBoolean());
    }
    return file;
  }

  private static List<String> texts(MarkdownLines file) {
    return TasksFile.read(file).stream().map(Task::text).toList();
  }

  private static Map<String, Task.Section> places(MarkdownLines file) {
    return TasksFile.read(file).stream().collect(Collectors.toMap(Task::text, Task::section));
  }

  private static MergeResult merge(String path, String base, String ours, String theirs) {
    return MergeResult.of(
        path, MarkdownLines.of(base), MarkdownLines.of(ours), MarkdownLines.of(theirs));
  }

  private static String clean(String path, String base, String ours, String theirs) {
    MergeResult merged = merge(path, base, ours, theirs);
    assertThat(merged.disputes()).isEmpty();
    assertThat(merged.incomplete()).isFalse();
    return new String(merged.file().bytes(), UTF_8);
  }
}
