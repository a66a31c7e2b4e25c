package dev.recollect.base.util;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class HostNameTest {
  @Test
  void withoutProcAsOnMacOsTheNameIsTheSame(@TempDir Path folder) {
    assertThat(HostName.lookUp(folder.resolve("missing")))
        .isEqualTo(HostName.get())
        .isNotEqualTo("unknown");
  }
}
