package dev.recollect.feature.knowledge.extraction;

import dev.recollect.component.transcript.SentenceSplitter;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Picks the sentences of a conversation or a commit message that read like lessons. It uses no
 * model.
 */
public final class LessonSentences {
  private static final int SHORTEST = 24;
  private static final int LONGEST = 500;
  private static final int SENTENCES_OF_A_GIST = 3;

  /** Below this, one weak cue is all that speaks for a sentence. */
  private static final double THRESHOLD = 0.5;

  /** The confidence, from 0.5 to 0.95, is a rule of thumb that orders a review queue. */
  public record Candidate(String text, double confidence) {
    /** Whether its writer marked it as a lesson. */
    boolean isLabelled() {
      return LABEL.words().matcher(text).find();
    }
  }

  private record Cue(double weight, Pattern words) {
    Cue(double weight, String words) {
      this(weight, Pattern.compile(words, Pattern.CASE_INSENSITIVE));
    }
  }

  private static final Cue LABEL =
      new Cue(
          0.5,
          "^(?:\\[(?:decision|pitfall|pattern|bug|workaround|tradeoff|architecture)]|(?:decision|pitfall|pattern|gotcha|workaround|lesson|important|remember|note to self):)|\\b(?:worth remembering|add finding)\\b");

  /** Talk about the conversation itself. */
  private static final Cue CHATTER =
      new Cue(
          -1,
          "^(?:let me|let's|i'll|i will|i'm going|now i|next,? i|should i|would you|do you|please|thanks?|sorry|you're right|never mind|if you(?:'d)? (?:want|like|prefer)|want me to|happy to|i can also)\\b|[?:]$");

  private static final List<Cue> CUES =
      List.of(
          LABEL,
          new Cue(
              0.3,
              "\\b(?:root cause|caused by|turn(?:s|ed) out|the (?:fix|problem|culprit|issue|trick) (?:is|was)|we decided|decided to|went with|chose .{1,80} over|work ?around|fails? (?:when|if|unless)|only works)\\b"),
          new Cue(
              0.25,
              "\\b(?:always|never|must(?: not)?|avoid|prefer|make sure|watch out|be careful|do not use|don't use)\\b"),
          new Cue(
              0.15, "\\b(?:because|otherwise|so that|or else|instead of|unless|without|before)\\b"),
          new Cue(
              0.1,
              "\\b(?:silently|deadlocks?|race|leaks?|time(?:s|d)? ?out|regression|flaky|breaks|crashes|requires)\\b"),
          new Cue(0.05, "`[^`]+`|\\w[_./]\\w|\\d"),
          CHATTER,
          // Such sentences mean little once they are taken out of their text.
          new Cue(
              -0.15,
              "^(?:it|this|that|they|these|those)\\b|\\b(?:maybe|perhaps|might|probably|not sure)\\b"));

  private LessonSentences() {}

  /** A draft finding from an answer: its lessons, else its first statements, in their own order. */
  public static String gistOf(String answer) {
    String text = answer.replace('’', '\'');
    Set<String> lessons =
        in(text, SENTENCES_OF_A_GIST).stream().map(Candidate::text).collect(Collectors.toSet());
    return SentenceSplitter.of(text).stream()
        .distinct()
        .filter(
            sentence ->
                lessons.isEmpty()
                    ? sentence.length() >= SHORTEST && !CHATTER.words().matcher(sentence).find()
                    : lessons.contains(sentence))
        .limit(SENTENCES_OF_A_GIST)
        .collect(Collectors.joining(" "));
  }

  /** The likeliest first, each word for word. */
  public static List<Candidate> in(String text, int limit) {
    return SentenceSplitter.of(text).stream()
        .distinct()
        .filter(sentence -> sentence.length() >= SHORTEST && sentence.length() <= LONGEST)
        .map(
            sentence ->
                new Candidate(
                    sentence,
                    Math.min(
                            95,
                            Math.round(
                                100
                                    * (0.25
                                        + CUES.stream()
                                            .filter(cue -> cue.words().matcher(sentence).find())
                                            .mapToDouble(Cue::weight)
                                            .sum())))
                        / 100.0))
        .filter(candidate -> candidate.confidence() >= THRESHOLD)
        .sorted(Comparator.comparingDouble(Candidate::confidence).reversed())
        .limit(limit)
        .toList();
  }
}
