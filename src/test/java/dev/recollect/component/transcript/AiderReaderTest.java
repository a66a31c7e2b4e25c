package dev.recollect.component.transcript;

import static dev.recollect.component.transcript.RecordedLogs.steps;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Turn;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class AiderReaderTest {
  @TempDir Path home;

  private List<Turn> read(String history) throws IOException {
    Logs.Read read =
        Logs.read(Agent.AIDER, Logs.write(home.resolve(".aider.chat.history.md"), history));
    assertThat(read.result().skipped()).isEmpty();
    return read.turns();
  }

  @Test
  void theRecordedHistoryIsRead() throws IOException {
    List<Turn> turns = read(RecordedLogs.text("aider.md"));
    assertThat(turns)
        .extracting(Turn::prompt)
        .containsExactly(
            null, "Fix the build", "Which currency is it?\n\nBe brief.", null, "Raise the price");
    assertThat(steps(turns.getFirst())).containsExactly("UNKNOWN null: sh build.sh");
    Turn fix = turns.get(1);
    assertThat(fix.answer())
        .isEqualTo(
            "The price needs a currency.\n\n#### The change\n\nThen build:\n\n```bash\nsh build.sh\n```");
    assertThat(steps(fix)).containsExactly("edit price.txt +1 -1", "UNKNOWN null: sh build.sh");
    assertThat(fix.commitsMade()).extracting(Turn.CommitMade::hash).containsExactly("99782c2");
    assertThat(fix.place().cwd()).isEqualTo(home.toString());
    assertThat(LocalDateTime.ofInstant(fix.time(), ZoneId.systemDefault()))
        .isEqualTo("2026-12-30T01:47:20");
    assertThat(turns.get(2).answer())
        .isEqualTo("It is in euros.\n\n> EUR is the code.\n\nNothing else changed.");
  }

  @Test
  void aHistoryThatAnEditorSavedReadsTheSame() throws IOException {
    String history = RecordedLogs.text("aider.md");
    assertThat(read("\uFEFF" + history.replace("\n", "\r\n"))).isEqualTo(read(history));
    // Without the spaces at the ends of its lines, an answer's heading cannot be told from a
    // prompt.
    String plain = history.replace("#### The change", "").replace("> EUR", "EUR");
    assertThat(read(plain.replace("  \n", "\n"))).isEqualTo(read(plain));
  }

  @Test
  void failuresOtherEditFormatsAndTheArchitectsPlanAreRead() throws IOException {
    List<Turn> turns =
        read(
            """
            # aider chat started at 2026-01-05 10:00:00

            #### /test make\s\s
            > Added 3 lines of output to the chat.\s\s

            Raise the price.

            #### Raise the price.\s\s

            **a.txt**
            ```
            price = 11
            ```
            ```diff
            --- b.txt
            +++ b.txt
            @@ ... @@
            -price = 10
            +price = 11
            ```

            > Tokens: 2k sent, 1k cache hit, 9 received.
            Cost: $0.01 message.\s\s
            > Commit 1234567 The user's own change\s\s
            > Applied edit to a.txt\s\s
            > Applied edit to b.txt\s\s
            > # 1 SEARCH/REPLACE block failed to match!

            The rest of the notice\s\s

            # aider chat started at 2026-01-05 10:00:00

            #### Another\s\s
            """);
    assertThat(turns).extracting(Turn::prompt).containsExactly(null, "Another");
    assertThat(turns).extracting(Turn::session).doesNotHaveDuplicates();
    assertThat(steps(turns.getFirst()))
        .containsExactly(
            "FAILED null: make", "edit a.txt +1 -0", "edit b.txt +1 -1", "failure of edit");
    assertThat(turns.getFirst().answer()).isEqualTo("Raise the price.");
    assertThat(turns.getFirst().commitsMade()).isEmpty();
  }
}
