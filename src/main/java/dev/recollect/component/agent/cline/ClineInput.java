package dev.recollect.component.agent.cline;

import dev.recollect.base.util.Texts;
import dev.recollect.component.transcript.InjectedText;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a person's words in a message to the model, most of which the program wrote. */
final class ClineInput {
  private static final Pattern OPENING =
      Pattern.compile("<(user_input|user_command|task|user_message|feedback|answer)(?: [^<>]*)?>");
  private static final Pattern FOLDER =
      Pattern.compile("(?m)^# Current Work(?:ing|space) Directory \\((?!Primary: )(.+)\\) Files$");
  private static final String SURROUNDINGS = "<environment_details>";

  private ClineInput() {}

  /** Empty if the text has none of the elements that hold what was typed. */
  static String typedIn(String text) {
    Matcher opening = OPENING.matcher(text);
    if (!opening.find()) {
      return "";
    }
    // The files that a prompt mentions follow it, and may hold the same tags.
    int files = text.indexOf("\n<file_content path=", opening.end());
    int end = text.lastIndexOf("</" + opening.group(1) + ">", files < 0 ? text.length() : files);
    if (end < opening.end()) {
      return "";
    }
    String command = Texts.between(opening.group(), "slash=\"", "\"");
    String words = InjectedText.without(text.substring(opening.end(), end), "mode_notice");
    return InjectedText.withoutRecalled(command.isEmpty() ? words : "/" + command + " " + words)
        .strip();
  }

  /** Whether the text is a prompt even where a tool's result was due. */
  static boolean interrupts(String text) {
    return text.startsWith("[TASK RESUMPTION]") || OPENING.matcher(text).lookingAt();
  }

  static boolean describesSurroundings(String text) {
    return text.startsWith(SURROUNDINGS);
  }

  static Optional<String> folderIn(String surroundings) {
    return FOLDER.matcher(surroundings).results().findFirst().map(found -> found.group(1));
  }
}
