package dev.recollect.component.transcript;

import static dev.recollect.component.transcript.RecordedLogs.steps;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Turn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class PiReaderTest {
  @TempDir Path home;

  @Test
  void aForkRepeatsItsTurnsUnderTheSameIds() throws Exception {
    Path log = RecordedLogs.install(Agent.PI, home);
    Logs.Read original = Logs.read(Agent.PI, log);
    String copy = Files.readString(log).replace(original.turns().getFirst().session(), "fork");
    List<Turn> forked = Logs.read(Agent.PI, Logs.write(home.resolve("fork.jsonl"), copy)).turns();
    assertThat(forked).extracting(Turn::session).containsOnly("fork");
    assertThat(forked)
        .extracting(Turn::id)
        .isEqualTo(original.turns().stream().map(Turn::id).toList());
    assertThat(original.result().titles())
        .extracting(SessionTitle::title)
        .containsExactly("Mend the build");
  }

  @Test
  void skillsShellCommandsAndScriptsAreReadAsWhatWasDone() throws IOException {
    String log =
        """
        {"type":"session","id":"s","cwd":"/w"}
        {"type":"message","message":{"role":"bashExecution","command":"make","output":"no rule","exitCode":2}}
        {"type":"message","message":{"role":"user","content":"<skill name=\\"ship\\" location=\\"/s\\">\\nLong text\\n</skill>\\n\\nto staging"}}
        {"type":"custom_message","content":"from an extension"}
        {"type":"message","message":{"role":"assistant","content":[{"type":"thinking","thinking":"hm"},{"type":"toolCall","id":"a","name":"codemode"},{"type":"toolCall","id":"b","name":"bash","arguments":{"command":"sleep 9"}}]}}
        {"type":"message","message":{"role":"toolResult","toolCallId":"a","nestedCalls":{"calls":[{"name":"bash","arguments":{"command":"ship"},"status":"error","error":"down\\n\\nCommand exited with code 3"}]}}}
        {"type":"message","message":{"role":"toolResult","toolCallId":"b","isError":true,"content":"Command aborted"}}
        {"type":"message","message":{"role":"assistant","content":[],"stopReason":"error","errorMessage":"overloaded"}}
        {"type":"compaction","summary":"so far"}
        """;
    Logs.Read read = Logs.read(Agent.PI, Logs.write(home.resolve("s.jsonl"), log));
    assertThat(read.result().skipped()).isEmpty();
    assertThat(read.turns())
        .extracting(Turn::prompt)
        .containsExactly(null, "/skill:ship to staging");
    assertThat(steps(read.turns().getFirst())).containsExactly("FAILED 2: make");
    assertThat(steps(read.turns().getLast()))
        .containsExactly("UNKNOWN null: sleep 9", "FAILED 3: ship", "failure of api");
    assertThat(read.turns().getLast().answer()).isEmpty();
    assertThat(read.turns().getLast().compacted()).isTrue();
  }
}
