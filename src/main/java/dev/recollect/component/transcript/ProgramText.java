package dev.recollect.component.transcript;

import dev.recollect.base.model.Turn;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Takes out what a program wrote in a person's name, whichever agent it was sent to. It needs no
 * log, so it also serves the prompt hook, and turns whose logs have expired.
 */
public final class ProgramText {
  /** Raise it with any change here or in {@link LogFormat#tidied}: stored turns are then mended. */
  public static final String VERSION = "2";

  /** Elements that agents and their front ends put before or after the typed text. */
  private static final List<String> WRAPPERS =
      List.of(
          "system_instruction",
          "system-instruction",
          "system_reminder",
          "system-reminder",
          "task-notification",
          "ide_opened_file",
          "ide_selection");

  /** What is left of a notification beside its element, and the word of a hook that refused. */
  private static final Pattern NOTICE =
      Pattern.compile(
          "(?:(?:Full transcript available at|Read the output file to retrieve the result): .*+\\s*+)++"
              + "|Operation stopped by hook(?s:.*+)");

  /** Claude Code ends a plan that it hands to a new conversation with hints of its own. */
  private static final String AFTER_PLAN =
      "\nIf you need specific details from before exiting plan mode";

  /** Claude Code puts these around what was pasted, which is the person's input all the same. */
  private static final Pattern PASTED =
      Pattern.compile(
          "(?m)<pasted_content(?: id=\"\\w{1,16}\")?>$\\n?|\\n?^</pasted_content(?: id=\"\\w{1,16}\")?>");

  private ProgramText() {}

  /** The person's own words in a prompt; empty if there are none. */
  public static String typedIn(String prompt) {
    String text = PASTED.matcher(prompt).replaceAll("").strip();
    for (int before = -1; text.length() != before; ) {
      before = text.length();
      for (String tag : WRAPPERS) {
        text = withoutOuter(text, tag);
      }
    }
    int hints = text.lastIndexOf(AFTER_PLAN);
    return NOTICE.matcher(text).matches()
        ? ""
        : hints < 0 ? text : text.substring(0, hints).strip();
  }

  public static Turn removedFrom(Turn turn) {
    String typed = turn.prompt() == null ? "" : typedIn(turn.prompt());
    return turn.withWords(typed.isEmpty() ? null : typed, turn.remarks());
  }

  /** In the middle of a prompt, such an element is something that the person is talking about. */
  private static String withoutOuter(String text, String tag) {
    String open = "<" + tag + ">";
    String close = "</" + tag + ">";
    if (text.startsWith(open) && text.contains(close)) {
      return text.substring(text.indexOf(close) + close.length()).strip();
    }
    int last = text.endsWith(close) ? text.lastIndexOf("\n" + open) : -1;
    return last < 0 ? text : text.substring(0, last).strip();
  }
}
