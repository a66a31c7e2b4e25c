package dev.recollect.component.git;

import dev.recollect.base.error.RecollectException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The oldest git that has every option in use. */
public final class GitVersion {
  /** It brought {@code --diff-merges=first-parent}. */
  private static final Runtime.Version OLDEST = Runtime.Version.parse("2.31");

  private static final Pattern NUMBER = Pattern.compile("git version (\\d{1,4})\\.(\\d{1,4})");

  private GitVersion() {}

  /** What is wrong with the installed git, if it is missing or too old. */
  public static Optional<String> problem(Path directory) {
    try {
      return problemWith(Git.in(directory, "version").run().output());
    } catch (RecollectException e) {
      return Optional.ofNullable(e.getMessage());
    }
  }

  static Optional<String> problemWith(String printed) {
    Matcher number = NUMBER.matcher(printed);
    return number.find()
            && Arrays.compare(
                    new int[] {
                      Integer.parseInt(number.group(1)), Integer.parseInt(number.group(2))
                    },
                    new int[] {OLDEST.feature(), OLDEST.interim()})
                < 0
        ? Optional.of(
            "git %s.%s is too old; install git %s or later"
                .formatted(number.group(1), number.group(2), OLDEST))
        : Optional.empty();
  }
}
