package dev.recollect.feature.knowledge.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.component.git.Git;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class RemoteFailureTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      git@example.org: Permission denied (publickey).                               | refused your credentials
      fatal: could not read Username for 'https://example.org': prompts disabled    | refused your credentials
      Host key verification failed.                                                 | connect once with ssh
      ssh: Could not resolve hostname example.org: Name or service not known        | cannot be found
      fatal: unable to access 'x': Failed to connect to example.org port 443        | cannot be reached
      fatal: repository 'https://example.org/k.git/' not found                      | is no git repository
      ! [remote rejected] HEAD -> main (protected branch)                           | (protected branch)
      """)
  void namesTheCauseWithoutThePassword(String error, String advice) {
    Git.Result result =
        new Git.Result(
            128,
            "",
            error
                + "\nfatal: Could not read from remote repository.\n\nPlease make sure you have the correct access rights");
    assertThat(RemoteFailure.of("https://ana:hunter2@example.org/k.git", result).getMessage())
        .hasLineCount(1)
        .contains("https://example.org/k.git", advice)
        .doesNotContain("hunter2", "Please");
  }
}
