package dev.recollect.base.util;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ChildProcessTest {
  private final ByteArrayOutputStream output = new ByteArrayOutputStream();

  private ChildProcess.Ending run(String script, String input, Duration limit) throws IOException {
    return ChildProcess.start(new ProcessBuilder("/bin/sh", "-c", script), input, limit)
        .finish(stream -> stream.transferTo(output));
  }

  @Test
  void passesInputOutputErrorsAndStatus() throws IOException {
    String input = "zoë\n".repeat(100_000);
    assertThat(run("cat; echo no >&2; exit 3", input, Duration.ofMinutes(1)))
        .isEqualTo(new ChildProcess.Ending(3, "no\n", false));
    assertThat(output.toString(UTF_8)).isEqualTo(input);
  }

  @Test
  void anOverdueProgramIsStoppedWithItsChildrenEvenIfItIgnoresTheRequest(@TempDir Path folder)
      throws Exception {
    Path pid = folder.resolve("pid");
    String script =
        "trap '' TERM; sleep 600 & echo $! > '%s'; while :; do sleep 1; done".formatted(pid);
    assertThat(run(script, "", Duration.ofSeconds(1)).overdue()).isTrue();
    // A process that nobody has reaped yet still has a handle, but no command.
    assertThat(
            ProcessHandle.of(Long.parseLong(Files.readString(pid).strip()))
                .flatMap(child -> child.info().command()))
        .isEmpty();
  }
}
