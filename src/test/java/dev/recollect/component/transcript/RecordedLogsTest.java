package dev.recollect.component.transcript;

import static dev.recollect.component.transcript.RecordedLogs.steps;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Turn;
import dev.recollect.component.agent.LogRoots;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The same work, as each real program logged it. */
final class RecordedLogsTest {
  private static final String COMMIT = "sh build.sh && git commit -am 'Give the price a currency'";

  @TempDir Path home;

  @ParameterizedTest
  @CsvSource({"PI, edit", "QWEN, edit", "GOOSE, edit", "CLINE, editor", "KILO, edit"})
  void theWorkIsFoundAndReadWithNothingSkipped(Agent agent, String editTool) throws Exception {
    Path log = RecordedLogs.install(agent, home);
    assertThat(RecordedLogs.found(agent, home)).containsExactly(log);
    assertThat(LogRoots.of(agent, home))
        .anyMatch(root -> log.startsWith(root.folder()) && !root.folder().equals(home));

    Logs.Read read = Logs.read(agent, log);

    assertThat(read.result().skipped()).isEmpty();
    Turn turn = read.turns().getFirst();
    assertThat(turn.prompt()).isEqualTo("Fix the build");
    // Goose did not log the words that came in one piece with a call.
    String before =
        agent == Agent.GOOSE
            ? ""
            : "I will look for earlier work.\n\nThe price lacks a currency.\n\n";
    assertThat(turn.answer()).isEqualTo(before + "The build passes now.");
    assertThat(steps(turn))
        .containsExactly(
            "FAILED 2: sh build.sh",
            "failure of " + editTool,
            "edit price.txt +1 -1",
            "edit notes.txt +1 -0",
            "PASSED 0: " + COMMIT);
    assertThat(turn.errors().getFirst().strip()).isEqualTo("error: no currency");
    assertThat(turn.commitsMade())
        .singleElement()
        .matches(made -> made.hash() != null && made.subject().equals("Give the price a currency"));
    assertThat(turn.place().cwd()).isEqualTo("/work/shop");
    assertThat(turn.time()).isBetween("2026-12-01T00:00:00Z", "2027-01-01T00:00:00Z");
  }

  @ParameterizedTest
  @EnumSource(names = {"PI", "GOOSE", "VSCODE"})
  void aLaterPromptIsTheNextTurnOfTheConversation(Agent agent) throws Exception {
    List<Turn> turns = Logs.read(agent, RecordedLogs.install(agent, home)).turns();
    assertThat(turns)
        .extracting(Turn::prompt)
        .containsExactly("Fix the build", "Which currency is it?");
    assertThat(turns.getLast().answer()).isEqualTo("It is in euros.");
    assertThat(turns.getLast().session()).isEqualTo(turns.getFirst().session());
  }

  @ParameterizedTest
  @CsvSource({
    "PI, pi.jsonl",
    "QWEN, qwen.jsonl",
    "CLINE, cline.messages.json",
    "VSCODE, vscode.jsonl",
    "AIDER, aider.md"
  })
  void aLogThatIsReadAsItGrowsGivesTheSameTurns(Agent agent, String name) throws IOException {
    String whole = RecordedLogs.text(name);
    Path log = home.resolve("cline").resolve(name);
    Map<ItemId, Turn> seen = new LinkedHashMap<>();
    String checkpoint = "";
    for (int length = 0; length < whole.length(); ) {
      // Aider writes each line at once; the others' may be met half written.
      length =
          agent == Agent.AIDER
              ? whole.indexOf('\n', length) + 1
              : Math.min(whole.length(), length + 499);
      Logs.Read read = Logs.read(agent, Logs.write(log, whole.substring(0, length)), checkpoint);
      read.turns().forEach(turn -> seen.put(turn.id(), turn));
      checkpoint = read.result().checkpoint();
      assertThat(read.result().skipped()).isEmpty();
    }
    assertThat(seen.values()).isNotEmpty().containsExactlyElementsOf(Logs.read(agent, log).turns());
  }

  @ParameterizedTest
  @EnumSource(names = {"PI", "QWEN", "VSCODE"})
  void anUnknownRecordIsCountedAndCostsNothingElse(Agent agent) throws Exception {
    Path log = RecordedLogs.install(agent, home);
    List<Turn> before = Logs.read(agent, log).turns();
    Files.writeString(log, "{\"type\":\"novel\",\"kind\":9}\n", StandardOpenOption.APPEND);
    Logs.Read read = Logs.read(agent, log);
    assertThat(read.result().skipped().values()).containsExactly(1);
    assertThat(read.turns()).isEqualTo(before);
  }
}
