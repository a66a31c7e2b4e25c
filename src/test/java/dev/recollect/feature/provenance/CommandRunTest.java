package dev.recollect.feature.provenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Step;
import org.junit.jupiter.api.Test;

final class CommandRunTest {
  private static boolean failed(String command) {
    return CommandRun.of(
            new Step.Command(
                command, Step.Status.PASSED, null, "error: cannot find module 'wombat'"))
        .failed();
  }

  @Test
  void aPipeHidesAFailureButAPrintedLogIsNone() {
    assertThat(failed("npm test | tail")).isTrue();
    assertThat(failed("gh run view 7 --log-failed | tail -80")).isFalse();
    assertThat(failed("docker logs api 2>&1 | tail")).isFalse();
  }
}
