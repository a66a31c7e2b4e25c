package dev.recollect.frontend.web.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.model.Remark;
import org.junit.jupiter.api.Test;

final class RemarkHtmlTest {
  @Test
  void aLongAnswerKeepsItsConclusion() {
    String answer =
        "The start.\n\n```\n" + "a line of code\n\n".repeat(1000) + "```\n\nThe conclusion.";

    assertThat(
            RemarkHtml.brief(Remark.ofAnswer(answer, 0), PageLinks.ITEM.with("id", "t1")).render())
        .contains("Read all", "<p>The start.</p>", "<p>The conclusion.</p>")
        .hasSizeLessThan(7000);
  }
}
