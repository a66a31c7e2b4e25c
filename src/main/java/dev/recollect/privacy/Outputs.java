package dev.recollect.privacy;

import dev.recollect.model.Item;
import dev.recollect.model.Remark;
import dev.recollect.model.Step;
import dev.recollect.model.Texts;
import dev.recollect.model.Turn;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Masks what a command printed when only the command, such as {@code gh auth token}, tells. */
public final class Outputs {
  /** The end of a command says what it prints. */
  private static final int LONGEST_COMMAND = Sentences.REACH - 10;

  private static final Pattern ASKS_FOR_SECRET =
      Pattern.compile("(?i)passw|passphrase|token|secret|api key");
  private static final String LABEL = "password=";

  private Outputs() {}

  /** The item with each text masked, and each lone word of output as a terminal would show it. */
  public static Item masked(Item item, UnaryOperator<String> mask) {
    Item masked = item.mapText(mask);
    return masked instanceof Turn turn
        ? turn.withSteps(turn.steps().stream().map(step -> masked(step, mask)).toList())
            .withWords(turn.prompt(), maskedReplies(turn.remarks(), mask))
        : masked;
  }

  /** The user's one-word reply to a question about a secret is that secret. */
  private static List<Remark> maskedReplies(List<Remark> remarks, UnaryOperator<String> mask) {
    List<Remark> masked = new ArrayList<>(remarks);
    for (int i = 1; i < remarks.size(); i++) {
      Remark reply = remarks.get(i);
      String word = reply.text();
      if (reply.voice() == Remark.Voice.USER
          && ASKS_FOR_SECRET.matcher(remarks.get(i - 1).text()).find()
          && Looks.ifPassword(word, Values.between(word, 0, word.length())) != null) {
        masked.set(i, reply.withText(mask.apply(LABEL + word).substring(LABEL.length())));
      }
    }
    return masked;
  }

  private static Step masked(Step step, UnaryOperator<String> mask) {
    if (!(step instanceof Step.Command run)
        || run.output().length() > Chars.REACH
        || run.output().strip().chars().anyMatch(Character::isWhitespace)) {
      return step;
    }
    String command = run.command();
    String end = Texts.oneLine(command.substring(Math.max(0, command.length() - LONGEST_COMMAND)));
    String shown = mask.apply("$ " + end + "\n" + run.output());
    return new Step.Command(
        command, run.status(), run.exitCode(), shown.substring(shown.indexOf('\n') + 1));
  }
}
