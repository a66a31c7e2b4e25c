package dev.recollect.feature.knowledge.extraction;

import dev.recollect.component.transcript.SentenceSplitter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Picks the sentences of a conversation that name work for later. An ordinary request is no such
 * thing.
 */
final class TaskSentences {
  private static final int MOST = 3;
  private static final int LONGEST = 300;
  private static final Pattern DICTATED =
      Pattern.compile(
          "(?i)(?:please,? )?(?:add (?:a |this |that )?(?:as a )?(?:task|to-?do)(?: to|:)|remind me to|to-?do:) +(\\S+ .+?)\\.?");
  private static final Pattern LEFT_OPEN =
      Pattern.compile(
          "(?i)(?:to-?do|follow-?up|remaining|(?:still|left) to do): +(?!no(?:ne|thing)?\\b)(\\S+ .+?)\\.?");

  private TaskSentences() {}

  /** What a person asks in so many words to have noted. */
  static List<String> dictatedIn(String prompt) {
    return matches(DICTATED, prompt);
  }

  /** What an agent labels as left undone. */
  static List<String> leftOpenIn(String answer) {
    return matches(LEFT_OPEN, answer);
  }

  private static List<String> matches(Pattern cue, String text) {
    return SentenceSplitter.of(text).stream()
        .filter(sentence -> sentence.length() <= LONGEST)
        .map(cue::matcher)
        .filter(Matcher::matches)
        .map(found -> found.group(1))
        .distinct()
        .limit(MOST)
        .toList();
  }
}
