package dev.recollect.base.config;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class OptionsTest {
  @Test
  void noKeyIsDeclaredTwice() {
    assertThat(Options.ALL.stream().map(Setting::key)).doesNotHaveDuplicates();
  }
}
