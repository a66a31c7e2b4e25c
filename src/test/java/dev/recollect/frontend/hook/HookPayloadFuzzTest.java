package dev.recollect.frontend.hook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Agent;
import dev.recollect.base.model.Step;
import dev.recollect.component.agent.Agents;
import dev.recollect.component.agent.spi.HookPayload;
import dev.recollect.component.agent.spi.ToolCall;
import dev.recollect.feature.knowledge.extraction.LessonSentences;
import dev.recollect.feature.provenance.FixFinder;
import dev.recollect.testing.Seeds;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

final class HookPayloadFuzzTest {
  static Stream<byte[]> events() {
    return Seeds.of(
        "{\"session_id\":\"s\",\"cwd\":\"/a\",\"prompt\":\"Hi <system-reminder>x</system-reminder>\",\"last_assistant_message\":\"It failed because the clock must be pinned.\"}",
        "{\"tool_name\":\"Bash\",\"tool_input\":{\"command\":\"make\"},\"tool_response\":{\"llmContent\":\"Output: error: no\\nExit Code: 2\"}}");
  }

  @MethodSource("events")
  @FuzzTest
  void anyEventIsReadOrRefused(byte[] input) {
    HookPayload payload;
    try {
      payload = HookPayload.parse(new String(input, UTF_8));
    } catch (UsageException _) {
      return;
    }
    ToolCall use = Agents.of(Agents.senderOf(payload, Agent.CLAUDE)).hooks().toolCall(payload);
    assertThatNoException()
        .isThrownBy(
            () ->
                FixFinder.isFailure(
                    new Step.Command(use.command(), use.status(), null, use.output())));
    assertThat(LessonSentences.in(payload.prompt() + "\n" + payload.answer(), 3))
        .hasSizeLessThanOrEqualTo(3);
  }
}
