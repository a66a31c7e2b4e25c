package dev.recollect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.recollect.testing.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class TutorialTest {
  /** A command, whose further lines are indented, and its output. */
  private static final Pattern STEP =
      Pattern.compile("```console\n\\$ (.*\n(?: {4}.*\n)*)((?s:.*?))```");

  @Test
  void everyCommandPrintsWhatTheTutorialShows(@TempDir Path scratch) throws IOException {
    try (Product user =
        new Product(scratch).set("TZ", "UTC").set("RECOLLECT_HOOK_TIMEOUT_MS", "60000")) {
      assumeTrue(user.execute(scratch, "", "sh", "-c", "command -v jq").code() == 0, "needs jq");
      Files.delete(user.home());
      Product.Outcome made =
          user.execute(
              scratch,
              "",
              "sh",
              Path.of("docs/practice-home.sh").toAbsolutePath().toString(),
              user.home().toString());
      assertThat(made.code()).as(made.err()).isZero();
      user.set("PATH", user.launcher().getParent() + ":" + user.variables().get("PATH"));

      List<MatchResult> steps =
          STEP.matcher(Files.readString(Path.of("docs/tutorial.md"))).results().toList();
      assertThat(steps).hasSizeGreaterThan(5);
      for (MatchResult step : steps) {
        String printed =
            user.execute(user.home().resolve("shop"), "", "sh", "-c", step.group(1)).out();
        assertThat(withoutNoteIds(printed))
            .as(step.group(1))
            .isEqualTo(withoutNoteIds(step.group(2)));
      }
    }
  }

  /** Those are random. */
  private static String withoutNoteIds(String text) {
    return text.replaceAll("\\bn\\p{XDigit}{16}\\b", "NOTE");
  }
}
