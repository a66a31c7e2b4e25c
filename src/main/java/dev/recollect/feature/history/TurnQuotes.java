package dev.recollect.feature.history;

import dev.recollect.base.model.Remark;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.component.index.TextAnalyzer;
import dev.recollect.component.transcript.SentenceSplitter;
import dev.recollect.feature.provenance.StatedRules;
import dev.recollect.feature.search.hit.Titles;
import dev.recollect.feature.search.quote.SmallTalk;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks from a turn what was asked, concluded, decided and left open. It only ever quotes. */
public final class TurnQuotes {
  private static final int LONGEST_REQUEST = 280;
  private static final int LONGEST_CONCLUSION = 320;
  private static final int LONGEST_SENTENCE = 240;

  /** A longer prompt is a plan or a paste, whose sentences are not the user's decisions. */
  private static final int LONGEST_TYPED = 1_000;

  private static final int SHORTEST_DECISION = 24;

  /**
   * What an agent says of its own talking, or of what it is about to do; and a list's number or a
   * rule across the page.
   */
  private static final Pattern FILLER =
      Pattern.compile(
          "(?i)^\\W*(?:(?:all )?done|all clean|looks good|perfect|great|excellent|good (?:catch|question|point|call)|great \\w+|you(?:['’]re| are) (?:absolutely )?right|got it)\\W*$"
              + "|^(?:now,? )?(?:let me|I['’]ll|I (?:now )?(?:have|can see|understand))\\b|\\bhere(?:['’]s| is| are)\\b|[:?]$|^\\P{L}*$");

  private static final Pattern FILE_LINK =
      Pattern.compile("\\[([^\\]\\n]{1,200})]\\((?!https?:)[^)\\s]{1,400}\\)");

  private static final Pattern AGENT_DECIDES =
      Pattern.compile(
          "(?i)^decision:|\\b(?:I|we)(?:['’]ve| have)? (?:decided|chose|opted|went with|settled on)\\b");

  private static final Pattern USER_DECIDES =
      Pattern.compile(
          "(?i)^decision:|\\b(?:let['’]?s (?:not|use|keep|go with|stay|stick)|we(?:['’]ll| will) (?:use|keep)|(?:I|we)(?:['’]ve| have)? decided)\\b");

  private static final Pattern LEFT_OPEN =
      Pattern.compile(
          "(?i)^\\W*+(?:next\\b(?! time)|remaining\\b|to-?do:|want me to|shall I|should I|would you like me to|do you want me to)|\\b(?:next step is|still needs? to|left to do|remains to be|(?:have|has|did)(?: not|n['’]t) (?:yet )?(?:been )?(?:run|tested|committed|pushed|implemented))\\b");

  private static final Pattern NEXT_LABEL =
      Pattern.compile("(?i)^\\W*+next(?: steps?)?:\\s+(?=\\S)");

  private TurnQuotes() {}

  /** The prompt on one line; for a plan or a paste, what announces it. */
  public static String request(Turn turn) {
    String question = turn.question();
    return Texts.cut(
        Texts.oneLine(
            question.length() > LONGEST_TYPED && Texts.firstLine(question).endsWith(":")
                ? Titles.gistOf(question)
                : Texts.cut(question, LONGEST_TYPED)),
        LONGEST_REQUEST);
  }

  /** Whether the prompt names a subject, as "yes, do that" and "commit and push" do not. */
  public static boolean hasSubject(Turn turn) {
    return !SmallTalk.is(TextAnalyzer.terms(request(turn)));
  }

  /** The first statements of the final answer; empty if the log ends in the middle of the work. */
  static Optional<String> conclusion(Turn turn) {
    StringJoiner text = new StringJoiner(" ");
    for (String sentence : finalSentences(turn)) {
      if (!FILLER.matcher(sentence).find() && !LEFT_OPEN.matcher(sentence).lookingAt()) {
        if (text.length() >= LONGEST_CONCLUSION / 3
            && text.length() + sentence.length() > LONGEST_CONCLUSION) {
          break;
        }
        text.add(sentence.matches("(?s).*[.!。！]") ? sentence : sentence + ";");
      }
    }
    return Texts.given(Texts.cut(text.toString().replaceFirst(";$", ""), LONGEST_CONCLUSION));
  }

  /** What the final answer says is still to do, or offers to do. */
  static Optional<String> leftOpen(Turn turn) {
    return finalSentences(turn).reversed().stream()
        .filter(
            sentence ->
                LEFT_OPEN.matcher(sentence).find()
                    && !sentence.endsWith(":")
                    && !sentence.matches("(?i)\\W*next steps?\\W*"))
        .findFirst()
        .map(
            sentence -> Texts.cut(NEXT_LABEL.matcher(sentence).replaceFirst(""), LONGEST_SENTENCE));
  }

  /** The user's choices and rules, and the agent's choices in its final answer. */
  static Stream<String> decisions(Turn turn) {
    String typed = turn.question().length() > LONGEST_TYPED ? "" : turn.question();
    return Stream.of(
            SentenceSplitter.of(typed + "\n\n" + turn.saidBy(Remark.Voice.USER)).stream()
                .filter(sentence -> USER_DECIDES.matcher(sentence).find()),
            StatedRules.in(turn).stream(),
            finalSentences(turn).stream()
                .filter(sentence -> AGENT_DECIDES.matcher(sentence).find()))
        .flatMap(sentences -> sentences)
        .filter(
            sentence ->
                sentence.length() >= SHORTEST_DECISION
                    && !sentence.endsWith("?")
                    && !sentence.endsWith(":"))
        .map(sentence -> Texts.cut(sentence, LONGEST_SENTENCE));
  }

  static boolean isAnswered(Turn turn) {
    return finalAnswer(turn).isPresent();
  }

  private static List<String> finalSentences(Turn turn) {
    return finalAnswer(turn)
        .map(answer -> SentenceSplitter.of(FILE_LINK.matcher(answer).replaceAll("$1")))
        .orElse(List.of());
  }

  private static Optional<String> finalAnswer(Turn turn) {
    return turn.remarks().reversed().stream()
        .filter(remark -> remark.voice() == Remark.Voice.AGENT)
        .findFirst()
        .filter(
            remark ->
                turn.steps().stream()
                    .skip(remark.stepsBefore())
                    .allMatch(Step.Failure.class::isInstance))
        .map(Remark::text);
  }
}
