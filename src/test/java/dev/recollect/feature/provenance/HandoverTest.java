package dev.recollect.feature.provenance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.text.HitText;
import dev.recollect.feature.why.WhyOperations;
import java.util.List;
import org.junit.jupiter.api.Test;

final class HandoverTest extends WithHistory {
  @Test
  void theNextStepDoesNotRepeatItsLabel() {
    talk("plan")
        .asks("Mend the exporter for good")
        .answers("Done.\n**Next:** test it on Windows")
        .save();
    home.indexIn(shop.root());
    assertThat(latestExcept(null).nextStep()).isEqualTo("test it on Windows");
  }

  @Test
  void showResumesAndBriefs() {
    asked("older").answers("Done.").save();
    talk("abc-1")
        .at(later())
        .asks("Make the uploads resumable")
        .writes("upload.py", "x = 1")
        .answers("It is drafted. I chose chunks of 8 MB rather than streaming.")
        .asks("yes")
        .fails("pytest -q", "collected 3\nKeyError: 'upload_offset'")
        .fails("grep -r offset docs", "")
        .answers("One test fails. Next, store the offset.")
        .save();
    home.indexIn(shop.root());
    Lookup.Shown shown = show(shop.root(), "abc-1");
    assertThat(shown.handover())
        .isEqualTo(
            new Handover(
                "cd '" + shop.root() + "' && claude --resume abc-1",
                "Make the uploads resumable",
                null,
                List.of("I chose chunks of 8 MB rather than streaming."),
                List.of("upload.py"),
                new Handover.LastError("pytest -q", "KeyError: 'upload_offset'", false),
                "Next, store the offset."));
    assertThat(new HitText(HitText.Style.PLAIN).of(shown, 1000))
        .contains("Resume: cd ", "  Last error (still open)");
    assertThat(latestExcept(null)).isEqualTo(shown.handover());
    assertThat(latestExcept("abc-1").resume()).endsWith("older");
  }

  @Test
  void aSessionsIdStaysOneWord() {
    asked("it's; echo $HOME").save();
    home.indexIn(shop.root());
    assertThat(latestExcept(null).resume()).endsWith("--resume 'it'\\''s; echo $HOME'");
    assertThat(latestExcept(null).nextStep()).startsWith("Finish the request");
  }

  private Handover latestExcept(String session) {
    return home.run(home.callerIn(shop.root()), new WhyOperations.Conversation(null, session))
        .orElseThrow();
  }
}
