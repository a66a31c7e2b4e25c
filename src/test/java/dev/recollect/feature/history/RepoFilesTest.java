package dev.recollect.feature.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.testing.TestConversation;
import dev.recollect.testing.WithHome;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class RepoFilesTest extends WithHome {
  @Test
  void tellsCommittedLinesFromThoseThatATurnHasOnlyWrittenInAFileWithWindowsLineEnds() {
    shop.write("app.py", "first = compute(1)\r\nsecond = compute(2)\r\n")
        .commit("Begin", TestConversation.HOUR_AGO.minusSeconds(600));
    talk("pending").asks("Add a third").writes("app.py", "third = compute(3)\n").save();
    shop.write(
        "app.py",
        "first = compute(1)\r\nthird = compute(3)\r\nby_hand = 4\r\nsecond = compute(2)\r\n");
    assertThat(open("app.py", 1).runs().items())
        .map(
            run ->
                "%d %s %s"
                    .formatted(
                        run.firstLine(),
                        run.commit() == null ? "-" : run.commit().hit().title(),
                        run.turn() == null ? "-" : run.turn().hit().title()))
        .containsExactly("1 Begin -", "2 - Add a third", "3 - -", "4 Begin -");
  }

  @Test
  void aLongFileIsReadAPageAtATime() {
    shop.write(
            "long.txt",
            IntStream.rangeClosed(1, 1_002)
                .mapToObj(number -> "line " + number + "\n")
                .collect(Collectors.joining()))
        .commit("Begin");
    assertThat(open("long.txt", 1).runs().more()).isTrue();
    assertThat(open("long.txt", 2).runs().items())
        .singleElement()
        .satisfies(
            run -> {
              assertThat(run.firstLine()).isEqualTo(1_001);
              assertThat(run.lines()).containsExactly("line 1001", "line 1002");
              assertThat(run.isCommitted()).isTrue();
            });
    assertThat(open("long.txt", 3).runs().items()).isEmpty();
  }

  private RepoFiles.Annotated open(String path, int page) {
    home.indexIn(shop.root());
    return home.run(home.caller(), new RepoFiles.Opening("shop", path, page));
  }
}
