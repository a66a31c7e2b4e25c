package dev.recollect.frontend.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ExecutionModeTest {
  @ParameterizedTest
  @CsvSource({
    "--version, VERSION",
    "daemon stop, ANY_DAEMON",
    "help search, RUNNING_DAEMON",
    "search -h, RUNNING_DAEMON",
    "completion zsh, RUNNING_DAEMON",
    "mcp --print-config, RUNNING_DAEMON",
    "mcp, STARTED_DAEMON",
    "search help, STARTED_DAEMON",
    "search -- --help, STARTED_DAEMON"
  })
  void onlyCommandsThatNeedDataStartADaemon(String command, ExecutionMode route) {
    assertThat(ExecutionMode.of(List.of(command.split(" ")))).isEqualTo(route);
  }
}
