package dev.recollect.feature.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.feature.text.HitText;
import dev.recollect.testing.WithHome;
import java.util.List;
import org.junit.jupiter.api.Test;

final class HandoverTest extends WithHome {
  @Test
  void showResumesAndQuotes() {
    talk("abc-1")
        .asks("Make the uploads resumable")
        .answers("Shall I store offsets?")
        .asks("yes")
        .writes("upload.py", "x = 1")
        .fails("pytest -q", "collected 3\nKeyError: 'upload_offset'")
        .fails("grep -r offset docs", "")
        .answers(
            "Perfect! I chose chunks of 8 MB rather than streaming.\n**Next:** store the offset.")
        .save();
    Handover handover = handover("abc-1");
    assertThat(handover.resume()).isEqualTo("cd '" + shop.root() + "' && claude --resume abc-1");
    assertThat(handover.lines())
        .containsExactly(
            "Asked: Make the uploads resumable",
            "Concluded: I chose chunks of 8 MB rather than streaming.",
            "Decided: I chose chunks of 8 MB rather than streaming.",
            "Edited: upload.py",
            "Its last check failed: `pytest -q`: KeyError: 'upload_offset'",
            "Left open then: store the offset.");
    assertThat(
            new HitText(HitText.Style.PLAIN)
                .of(home.run(home.caller(), new Lookup.Get("abc-1", 0)), 1000))
        .contains("Resume: cd ", "  Its last check failed");
  }

  @Test
  void noErrorIsCalledOpenThatWasGotPastOrMeantOrIsNone() {
    String failure = "AssertionError: the offset was lost";
    talk("retried")
        .asks("Tidy the old branches")
        .fails(
            "git push origin --delete a b",
            "error: unable to delete 'b': remote ref does not exist")
        .answers("Done.")
        .save();
    talk("meant")
        .asks("Write the upload test first")
        .fails("pytest -q", failure)
        .writes("upload.py", "x = 1")
        .answers("Written.")
        .save();
    talk("narrower")
        .asks("Check the upload code")
        .fails("pytest -q", failure)
        .runs("pytest -q tests/unit", "3 passed")
        .answers("Fine.")
        .save();
    talk("base")
        .asks("Does upload fail without it?")
        .fails("git stash && pytest -q", failure)
        .answers("It does.")
        .save();
    talk("named")
        .asks("Check the parser code")
        .runs(
            "go test -v . | tail",
            "=== RUN   TestParseInputError\n--- PASS: TestParseInputError (0.0s)")
        .answers("Fine.")
        .save();
    assertThat(List.of("retried", "meant", "narrower", "base", "named"))
        .allSatisfy(
            session -> {
              assertThat(handover(session).lastError()).isNull();
              assertThat(handover(session).nextStep()).isNull();
            });
  }

  @Test
  void mergedWorkIsSaidToBeMergedAndItsOffersAreDropped() {
    String code = "def resumable_upload(offset):\n    return stored_offsets[offset]\n";
    talk("work")
        .asks("Make the uploads resumable")
        .writes("upload.py", code)
        .answers("Uploads resume from the stored offset.")
        .asks("run the tests")
        .runs("pytest", "3 passed")
        .answers("All three pass. Want me to commit?")
        .save();
    shop.write("upload.py", code).commit("Resume uploads");
    assertThat(handover("work").lines())
        .containsExactly(
            "Asked: Make the uploads resumable",
            "Concluded: Uploads resume from the stored offset.",
            "Last said, to \"run the tests\": All three pass.",
            "Edited: upload.py",
            "Merged into the main line: \"Resume uploads\"");
  }

  @Test
  void aSessionsIdStaysOneWordAndAnUnansweredPromptIsNoOrder() {
    talk("it's; echo $HOME").asks("Drop the staging database").save();
    Handover handover = handover("it's; echo $HOME");
    assertThat(handover.resume()).endsWith("--resume 'it'\\''s; echo $HOME'");
    assertThat(handover.lines())
        .containsExactly(
            "Asked: Drop the staging database",
            "The log ends before the answer to its last prompt.");
  }

  @Test
  void aConclusionIsNotPassedOffAsTheAnswerToAnEarlierRequest() {
    talk("work")
        .asks("Make the uploads resumable")
        .writes("upload.py", "x = 1")
        .answers("Uploads resume from the stored offset.")
        .asks("now remove the logging")
        .writes("upload.py", "x = 2")
        .answers("Nothing is logged any more.")
        .save();
    assertThat(handover("work").story())
        .containsExactly(
            "Asked first: Make the uploads resumable",
            "Asked later: now remove the logging",
            "Concluded: Nothing is logged any more.");
  }

  private Handover handover(String session) {
    home.indexIn(shop.root());
    return home.run(home.callerIn(shop.root()), new HistoryBrowser.Takeover(session)).orElseThrow();
  }
}
