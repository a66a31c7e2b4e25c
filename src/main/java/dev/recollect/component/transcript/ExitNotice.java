package dev.recollect.component.transcript;

import dev.recollect.base.util.Texts;
import org.jspecify.annotations.Nullable;

/**
 * A command's output, apart from the sentence in which several agents give its exit code.
 *
 * @param exitCode null if there is no such sentence
 */
public record ExitNotice(@Nullable Integer exitCode, String output) {
  private static final String SENTENCE = "Command exited with code ";

  /** The sentence is the last line, or in brackets the first. */
  public static ExitNotice in(String text) {
    String report = text.strip();
    if (report.startsWith("[" + SENTENCE)) {
      return new ExitNotice(
          Texts.numberAfter(SENTENCE, report), report.substring(report.indexOf(']') + 1).strip());
    }
    int last = report.lastIndexOf('\n') + 1;
    return report.startsWith(SENTENCE, last)
        ? new ExitNotice(
            Texts.numberAfter(SENTENCE, report.substring(last)), report.substring(0, last).strip())
        : new ExitNotice(null, report);
  }
}
