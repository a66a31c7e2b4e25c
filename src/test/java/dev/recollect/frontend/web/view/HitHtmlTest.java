package dev.recollect.frontend.web.view;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class HitHtmlTest {
  @Test
  void marksAreDroppedAndCommandsStayAsTyped() {
    assertThat(
            HitHtml.plain(
                "## Fix\n**Run `make`** on `a ** b`, src/**/*.py and build/**\n```sh\n# rm `ls` **x**\n```"))
        .isEqualTo("Fix\nRun make on a ** b, src/**/*.py and build/**\n# rm `ls` **x**\n");
  }
}
