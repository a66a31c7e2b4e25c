package dev.recollect.web.view;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class HitPartsTest {
  @Test
  void marksAreDroppedAndCommandsStayAsTyped() {
    assertThat(
            HitParts.plain(
                "## Fix\n**Run `make`** on `a ** b`, src/**/*.py and build/**\n```sh\n# rm `ls` **x**\n```"))
        .isEqualTo("Fix\nRun make on a ** b, src/**/*.py and build/**\n# rm `ls` **x**\n");
  }
}
