package dev.recollect.host.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.TestOpenSearch;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class ClusterServerTest extends ServerContract {
  @Override
  Map<String, String> variables() {
    return TestOpenSearch.newCluster();
  }

  @Test
  void keepsNothingOnItsOwnDisk() {
    ann.remember("Stateless", "personal");
    assertThat(server.home().dataHome()).isEmptyDirectory();
  }
}
