package dev.recollect.component.privacy;

import dev.recollect.base.model.Item;
import dev.recollect.base.model.Remark;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Masks what a command printed when only the command, such as {@code gh auth token}, tells. */
public final class OutputSecrets {
  /** The end of a command says what it prints. */
  private static final int LONGEST_COMMAND = ProseSecrets.REACH - 10;

  private static final Pattern ASKS_FOR_SECRET =
      Pattern.compile("(?i)passw|passphrase|token|secret|api key");
  private static final String LABEL = "password=";

  private OutputSecrets() {}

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
          && ValueShapes.ifPassword(word, SecretValues.between(word, 0, word.length())) != null) {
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
