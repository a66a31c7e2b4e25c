package dev.recollect.component.embed;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

final class NativeRuntimesTest {
  @Test
  void aSystemThatIsTooOldIsToldSo() {
    assertThat(advice("/lib/libc.so.6: version `GLIBC_2.34' not found"))
        .contains("glibc 2.34 or later");
    assertThat(advice("dlopen(a.dylib): built for macOS 13.4 which is newer than running OS"))
        .contains("macOS 13.4 or later");
    assertThat(advice("failed to map segment from shared object"))
        .contains("written and run there");
  }

  private static String advice(String reason) {
    return String.valueOf(
        NativeRuntimes.missing("it", Path.of("cache"), new UnsatisfiedLinkError(reason))
            .getMessage());
  }
}
