package dev.recollect.survival;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.config.Options;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.Days;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.TextFiles;
import dev.recollect.feature.issue.Importer;
import dev.recollect.feature.issue.LocalIssues;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestHome;
import dev.recollect.testing.TestRepo;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every kind of file that people save, in each way that they save it, under a Turkish locale. */
final class SavedFilesTest {
  private static final Locale USUAL = Locale.getDefault();

  enum Saved {
    CRLF(text -> text.replace("\n", "\r\n").getBytes(UTF_8)),
    WITH_BOM_AND_BLANK_ROWS(
        text -> ("\uFEFF\n" + text.replace("\n", "\n\n").strip()).getBytes(UTF_8)),
    UTF_16(text -> ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_16LE)),
    OTHER_CASE(
        text ->
            Pattern.compile("## Done|Fix:|Symptoms:|commit_window\\w*|work_penalty|\\[x]")
                .matcher(text)
                .replaceAll(word -> word.group().toUpperCase(Locale.ROOT))
                .getBytes(UTF_8)),
    TITLED(text -> (text.startsWith("##") ? "My list\n=======\n\n" + text : text).getBytes(UTF_8)),
    OTHER_DATES(
        text ->
            text.replace("## 2026-01-15", "## January 15, 2026")
                .replace("** 2026-01-15", "** 15/01/2026")
                .replace("T10:00:00Z", " 12:00:00+0200")
                .getBytes(UTF_8));

    @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
    private final Function<String, byte[]> bytes;

    Saved(Function<String, byte[]> bytes) {
      this.bytes = bytes;
    }

    void write(Path file, String text) throws IOException {
      TextFiles.write(file, bytes.apply(text));
    }
  }

  @BeforeAll
  static void speakTurkish() {
    Locale.setDefault(Locale.forLanguageTag("tr-TR"));
  }

  @AfterAll
  static void speakAsUsual() {
    Locale.setDefault(USUAL);
  }

  @ParameterizedTest
  @EnumSource
  void readsLikeACleanFile(Saved saved, @TempDir Path scratch) throws IOException {
    try (TestHome home = new TestHome(scratch)) {
      TestRepo shop =
          TestRepo.at(home.path().resolve("shop"))
              .write("café.py", "hidden = 1")
              .write("Index.py", "shown = 1");
      shop.commit("Add two files");
      saved.write(shop.root().resolve(".recollectignore"), "café.py\n.recollectignore\n");
      saved.write(home.dataHome().resolve("config.toml"), "work_penalty = 3\n");
      saved.write(
          home.dataHome().resolve("knowledge/global/FINDINGS.md"),
          "## 2026-01-15\n- The café's INDEX is slow\n");
      saved.write(
          home.dataHome().resolve("knowledge/global/tasks.md"),
          "## Done\n- [x] Rebuild the café's INDEX\n");
      saved.write(
          home.path().resolve("SOLVED-ISSUES.md"),
          "## SI-001: The INDEX is lost\n**Symptoms:** no café\n**Fix:** rebuild\n**Created:** 2026-01-15\n");
      saved.write(
          home.path().resolve(".claude/projects/a/s.jsonl"),
          "{\"type\":\"user\",\"timestamp\":\"2026-01-15T10:00:00Z\",\"message\":{\"content\":\"Is the café's INDEX fine?\"}}\n");
      home.indexIn(shop.root());
      home.services()
          .get(LocalIssues.class)
          .importFile(home.caller(), new Importer.Request("SOLVED-ISSUES.md", null, null, null));

      assertThat(home.caller().settings().get(Options.WORK_PENALTY)).isEqualTo(3);
      assertThat(home.stored(SourceType.CODE)).extracting(Hit::text).containsExactly("shown = 1");
      assertThat(home.searchIn(home.path(), "index", "k", 20, "until", "2026-02"))
          .extracting(hit -> hit.time() + " " + hit.title())
          .containsExactlyInAnyOrder(
              "2026-01-15T00:00:00Z The café's INDEX is slow",
              "2026-01-15T00:00:00Z The INDEX is lost",
              "2026-01-15T10:00:00Z Is the café's INDEX fine?");
      assertThat(
              Json.MAPPER
                  .valueToTree(home.stored(SourceType.NOTE))
                  .valueStream()
                  .map(note -> note.path("kind").asString() + " " + note.path("status").asString()))
          .containsOnlyOnce("finding active", "task done");
      assertThat(home.stored(SourceType.ISSUE).getFirst().text())
          .contains("no café", "Fix: rebuild");
    }
  }

  @Test
  void dayThatCouldBeTwoIsNotGuessed() {
    assertThat(Days.parse("01/02/2026")).isEmpty();
    assertThat(Stream.of("2026/2/1", "1.2.2026", "1 feb 2026", "FEBRUARY 1, 2026").map(Days::parse))
        .containsOnly(Optional.of(LocalDate.of(2026, 2, 1)));
  }

  @Test
  void commandsAnswerAlikeInAnyLocale(@TempDir Path scratch) {
    try (Product user = new Product(scratch)) {
      new TestConversation(user.home(), "one", user.home())
          .asks("İzmir's café INDEX 回滚")
          .answers("Done.")
          .save();
      assertThat(
              Stream.of("tr_TR.UTF-8", "tr_TR.ISO-8859-9", "C")
                  .map(
                      locale ->
                          user.set("LC_ALL", locale)
                              .set("LANG", locale)
                              .run("search", "回滚 index", "--type", "AGENT_TURN"))
                  .distinct())
          .singleElement()
          .asString()
          .contains("İzmir's café INDEX 回滚");
    }
  }
}
