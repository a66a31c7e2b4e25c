package dev.recollect.component.git;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class GitVersionTest {
  @Test
  void onlyAGitBeforeTheOldestIsBlamed() {
    assertThat(GitVersion.problemWith("git version 2.30.2"))
        .contains("git 2.30 is too old; install git 2.31 or later");
    assertThat(GitVersion.problemWith("git version 2.9.5")).isPresent();
    assertThat(GitVersion.problemWith("git version 2.31.0.windows.1")).isEmpty();
    assertThat(GitVersion.problemWith("git version 3.0.1 (Apple Git-154)")).isEmpty();
  }
}
