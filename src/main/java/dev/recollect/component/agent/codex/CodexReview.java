package dev.recollect.component.agent.codex;

import dev.recollect.component.transcript.RecordParser;
import dev.recollect.component.transcript.RecordValue;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Writes out the verdict that Codex's reviewer gives as JSON. */
final class CodexReview {
  private static final RecordParser PARSER =
      new RecordParser(
          """
          findings title body code_location absolute_file_path line_range start
          overall_correctness overall_explanation
          """);

  private static final Pattern START = Pattern.compile("(?m)^\\{");

  private CodexReview() {}

  /** The text, with a verdict at its end as Markdown. */
  static String asProse(String text) {
    if (!text.endsWith("}") || !text.contains("\"overall_correctness\"")) {
      return text;
    }
    int start = START.matcher(text).results().mapToInt(MatchResult::start).max().orElse(0);
    RecordValue verdict = PARSER.parse(text.substring(start));
    if (!verdict.get("overall_correctness").isText()) {
      return text;
    }
    StringJoiner prose = new StringJoiner("\n\n", text.substring(0, start), "");
    prose.add(
        "Verdict: %s. %s"
            .formatted(verdict.text("overall_correctness"), verdict.text("overall_explanation"))
            .strip());
    for (RecordValue finding : verdict.get("findings").items()) {
      prose.add(
          "- %s%s: %s"
              .formatted(
                  finding.text("title"),
                  placeOf(finding.get("code_location")),
                  finding.text("body")));
    }
    return prose.toString();
  }

  private static String placeOf(RecordValue location) {
    String file = location.text("absolute_file_path");
    Integer line = location.get("line_range").get("start").integer();
    return file.isEmpty() ? "" : " (%s%s)".formatted(file, line == null ? "" : ":" + line);
  }
}
