package dev.recollect.component.privacy;

import dev.recollect.base.model.Item;
import dev.recollect.base.model.Remark;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Masks a lone word that only what came before shows to be a secret: what {@code gh auth token}
 * printed, or the reply to "What is the password?".
 */
public final class UnlabelledSecrets {
  /** The end of a command says what it prints. */
  private static final int LONGEST_COMMAND = ProseSecrets.REACH - 10;

  private static final Pattern ASKS_FOR_SECRET =
      Pattern.compile(
          SecretLabels.all()
              .filter(label -> !label.kind().isDoubtful())
              .map(label -> Pattern.quote(label.word().replace("_key", " key")))
              .collect(Collectors.joining("|")),
          Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);

  /** An agent's question stands at the end of its answer. */
  private static final int CLOSING_CHARACTERS = 400;

  private static final String LABEL = "password=";

  private UnlabelledSecrets() {}

  /** The item with each text masked, and each lone word of output as a terminal would show it. */
  public static Item masked(Item item, UnaryOperator<String> mask) {
    Item masked = item.mapText(mask);
    return masked instanceof Turn turn
        ? turn.withSteps(turn.steps().stream().map(step -> masked(step, mask)).toList())
            .withWords(turn.prompt(), maskedReplies(turn.remarks(), mask))
        : masked;
  }

  /**
   * The turn without its prompt, if that is a secret which the agent had just asked for.
   *
   * @param earlier the turn before it, which is read only for a prompt that looks like a password
   */
  public static Stored maskedPrompt(
      Stored stored, Function<Turn, Optional<Stored>> earlier, UnaryOperator<String> mask) {
    if (!(stored.item() instanceof Turn turn) || !isLikePassword(turn.question())) {
      return stored;
    }
    String answer = earlier.apply(turn).map(before -> ((Turn) before.item()).answer()).orElse("");
    String closing = answer.substring(Math.max(0, answer.length() - CLOSING_CHARACTERS));
    return turn.prompt() != null && ASKS_FOR_SECRET.matcher(closing).find()
        ? new Stored(
            stored.project(), turn.withWords(maskedWord(turn.prompt(), mask), turn.remarks()))
        : stored;
  }

  /** The user's one-word reply to a question about a secret is that secret. */
  private static List<Remark> maskedReplies(List<Remark> remarks, UnaryOperator<String> mask) {
    List<Remark> masked = new ArrayList<>(remarks);
    for (int i = 1; i < remarks.size(); i++) {
      Remark reply = remarks.get(i);
      if (reply.voice() == Remark.Voice.USER
          && ASKS_FOR_SECRET.matcher(remarks.get(i - 1).text()).find()
          && isLikePassword(reply.text())) {
        masked.set(i, reply.withText(maskedWord(reply.text(), mask)));
      }
    }
    return masked;
  }

  private static boolean isLikePassword(String word) {
    return ValueShapes.ifPassword(word, SecretValues.between(word, 0, word.length())) != null;
  }

  private static String maskedWord(String word, UnaryOperator<String> mask) {
    return mask.apply(LABEL + word).substring(LABEL.length());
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
