package dev.recollect.host.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Json;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class FolderServerTest extends ServerContract {
  @Override
  Map<String, String> variables() {
    return Map.of();
  }

  @Test
  void storesNoTokenAndLogsNoText() throws IOException {
    ann.recall("a confidential bandicoot");
    assertThat(server.home().filesHolding(ann.token())).isEmpty();
    assertThat(server.log())
        .noneMatch(line -> line.contains("bandicoot") || line.contains(ann.token()));
    assertThat(Json.MAPPER.readTree(server.log().getLast()).properties())
        .extracting(field -> field.getKey() + "=" + field.getValue().asString())
        .contains("event=request", "route=/mcp", "status=200", "user=ann");
  }

  @Test
  void keepsToItsOwnFolder() {
    assertThat(server.home().dataHome().toFile().list()).containsExactly("server");
  }
}
