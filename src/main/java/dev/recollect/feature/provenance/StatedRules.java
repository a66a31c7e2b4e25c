package dev.recollect.feature.provenance;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Remark;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.transcript.SentenceSplitter;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the sentences in which a user tells an agent how things are done, as opposed to what to do
 * now.
 */
public final class StatedRules {
  /** A longer prompt is a plan or a paste, and not the user's own voice. */
  private static final int LONGEST_PROMPT = 700;

  private static final int SHORTEST = 14;
  private static final int LONGEST = 240;
  private static final int MOST_TURNS = 2_000;

  private static final Pattern CUE =
      Pattern.compile(
          "(?i)\\b(?:always|never(?! mind)|from now on|in (?:the )?future|going forward|every time|whenever|we (?:only|use|prefer|don'?t|do not)|only (?:use|do|ever)"
              + "|I (?:prefer|told you)|remember to|stop \\w+ing|(?:you|we) (?:must|should(?: not|n'?t)))\\b"
              + "|(?:^|[,:;] |\\b(?:and|but|also|please) )(?:don'?t|do not|prefer|avoid|no more|use \\S+(?: \\S+)?,? (?:not|instead of))\\b");

  /** Questions, doubts, code, and what holds for this one time. */
  private static final Pattern NO_RULE =
      Pattern.compile(
          "(?i)\\?|[{};]$|^[+/]|\\.\\w+:\\d|^(?:why|how|what|is|are|does|did|if|can|could)\\b|\\b(?:for now|this time|right now|yet|anything|maybe|might|probably|seems?|wonder\\w*|I (?:think|guess)"
              + "|don'?t (?:think|know|see|understand|have|need|worry|get|want)|(?:is|are|was|were|has|have) never|never \\w+(?:ed|s))\\b");

  /** A rule that is meant to last, so that once is enough. */
  private static final Pattern PERMANENT =
      Pattern.compile(
          "(?i)\\b(?:from now on|going forward|I told you|how many times)\\b|^(?:(?:no|and|also|again|please|remember|in (?:the )?future)[,:]? )*(?:you (?:should|must) |we )?(?:always|never) ");

  /**
   * @param sentences those of the turn that state a rule
   */
  public record Statement(Stored stored, List<String> sentences) {
    public Turn turn() {
      return (Turn) stored.item();
    }
  }

  private StatedRules() {}

  public static boolean isPermanent(String sentence) {
    return PERMANENT.matcher(sentence).find();
  }

  /** Newest first. They are worked out when asked, so forgetting a turn needs no other step. */
  public static List<Statement> all(Archive archive) {
    return archive
        .traced(LinkKeys.ANY_RULE, Instant.EPOCH, LinkKeys.END_OF_TIME, MOST_TURNS)
        .stream()
        .flatMap(id -> archive.get(id).stream())
        .map(stored -> new Statement(stored, in((Turn) stored.item())))
        .filter(statement -> !statement.sentences().isEmpty())
        .toList();
  }

  public static List<String> in(Turn turn) {
    return Stream.of(requireNonNullElse(turn.prompt(), ""), turn.saidBy(Remark.Voice.USER))
        .map(text -> text.replace('’', '\''))
        .filter(text -> text.length() >= SHORTEST && text.length() <= LONGEST_PROMPT)
        .flatMap(text -> SentenceSplitter.of(text).stream())
        .filter(sentence -> sentence.length() >= SHORTEST && sentence.length() <= LONGEST)
        .filter(sentence -> CUE.matcher(sentence).find() && !NO_RULE.matcher(sentence).find())
        .toList();
  }
}
