package dev.recollect.component.privacy;

import dev.recollect.base.model.Item;
import dev.recollect.base.model.Remark;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Masks a lone word that only what came before shows to be a secret: what {@code gh auth token}
 * printed, or the reply to "What is the password?".
 */
public final class UnlabelledSecrets {
  /** A second try, or a turn that was taken back, may stand between the question and the reply. */
  public static final int TURNS_BACK = 2;

  /** The end of a command says what it prints. */
  private static final int LONGEST_COMMAND = ProseSecrets.REACH - 10;

  /** Doubtful labels in plain letters, such as "pass" and "key", are in most answers. */
  private static final Pattern ASKS_FOR_SECRET =
      Pattern.compile(
          SecretLabels.all()
              .filter(label -> !label.kind().isDoubtful() || !label.word().matches("[a-z.]+"))
              .map(label -> Pattern.quote(label.word()))
              .collect(Collectors.joining("|", "api key|access key|\\bPAT\\b|", "")),
          Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);

  /** One word, perhaps in a code fence. */
  private static final Pattern LONE_WORD =
      Pattern.compile("[\\s`]*+(\\S{7,%d}?)[\\s`]*+".formatted(Chars.REACH));

  private static final Pattern SHORT_HASH = Pattern.compile("[a-f\\d]{7,12}");

  /** As a reply, such a word is a password even if it starts like a variable or has dots. */
  private static final Pattern MIXED =
      Pattern.compile("(?=.*\\p{Lu})(?=.*\\p{Ll})(?=.*\\d)(?!.*\\.[a-z]{1,5}$)[^/«]+");

  private static final String MASKED = Secret.MARK + "SECRET»";

  private UnlabelledSecrets() {}

  /**
   * The item with each text masked, and without the secrets that nothing in their own text labels.
   *
   * @param earlier the turns before one, read only if its prompt looks like a password
   */
  public static Item masked(
      Item item, Function<Turn, List<Turn>> earlier, UnaryOperator<String> mask) {
    Item masked = item.mapText(mask);
    if (!(masked instanceof Turn labelled)) {
      return masked;
    }
    Turn turn =
        labelled.withSteps(labelled.steps().stream().map(step -> masked(step, mask)).toList());
    // The agent repeats a secret, and uses it in its commands.
    for (String secret : repliesIn(turn, earlier)) {
      turn = turn.mapText(text -> text.replace(secret, MASKED));
    }
    return turn;
  }

  /** For a prompt whose question is not known, as in a hook. */
  public static String maskedIfPossibleSecret(String prompt) {
    return possibleSecret(prompt).map(word -> prompt.replace(word, MASKED)).orElse(prompt);
  }

  /** The word, if the text is one word that looks like a password. */
  private static Optional<String> possibleSecret(String text) {
    Matcher lone = LONE_WORD.matcher(text);
    return Optional.ofNullable(lone.matches() ? lone.group(1) : null)
        .map(word -> word.replaceAll("^[\"'“‘](.+)[\"'”’]$", "$1"))
        .filter(word -> !SHORT_HASH.matcher(word).matches())
        .filter(
            word ->
                MIXED.matcher(word).matches()
                    || ValueShapes.ifPassword(word, SecretValues.between(word, 0, word.length()))
                        != null);
  }

  /** The user's one-word replies to questions about a secret. */
  private static List<String> repliesIn(Turn turn, Function<Turn, List<Turn>> earlier) {
    List<String> secrets = new ArrayList<>();
    Optional.ofNullable(turn.prompt())
        .flatMap(UnlabelledSecrets::possibleSecret)
        .filter(
            _ ->
                earlier.apply(turn).stream()
                    .map(Turn::answer)
                    .anyMatch(ASKS_FOR_SECRET.asPredicate()))
        .ifPresent(secrets::add);
    List<Remark> remarks = turn.remarks();
    for (int i = 1; i < remarks.size(); i++) {
      String question = remarks.get(i - 1).text();
      if (remarks.get(i).voice() == Remark.Voice.USER) {
        possibleSecret(remarks.get(i).text())
            .filter(_ -> ASKS_FOR_SECRET.matcher(question).find())
            .ifPresent(secrets::add);
      }
    }
    return secrets;
  }

  /** Masks a lone word of output as it would be after its command in a terminal. */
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
