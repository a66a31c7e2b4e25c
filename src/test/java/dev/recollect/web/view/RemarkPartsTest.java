package dev.recollect.web.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.model.Remark;
import org.junit.jupiter.api.Test;

final class RemarkPartsTest {
  @Test
  void aLongAnswerKeepsItsConclusion() {
    String answer =
        "The start.\n\n```\n" + "a line of code\n\n".repeat(1000) + "```\n\nThe conclusion.";

    assertThat(RemarkParts.brief(Remark.ofAnswer(answer, 0), Links.ITEM.with("id", "t1")).render())
        .contains("Read all", "<p>The start.</p>", "<p>The conclusion.</p>")
        .hasSizeLessThan(7000);
  }
}
