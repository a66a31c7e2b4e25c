package dev.recollect.component.privacy;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Secrets that stand some words away from their label, in prose and in a terminal: "the password
 * for staging is …", {@code Secret Access Key [None]: …}. Only their looks tell them from a word.
 */
final class ProseSecrets {
  static final int REACH = 100;

  /** A sign, or "is" and "to" in some languages. */
  private static final Pattern LINK =
      Pattern.compile(
          "(?::(?=[\\h*])|^(?:'s| on)(?= )|[：＝是为為成はを는은]|(?<=\\h)(?:is|was|to|now|be|ist|lautet|auf|es|est|este|है|é|è|är|er|je|jest|это|на|là|adalah|[-–—=/|│→]|[-=]>):?(?=\\h))[\\h*]*+");

  private static final Pattern END = Pattern.compile("[.!?,]\\s|[;{}=。，\\r\\n«]|\\\\n");
  private static final Pattern SHELL_PROMPT = Pattern.compile("(?:\\S{0,60}[$%]|[❯➜]) ");

  private ProseSecrets() {}

  static Stream<MaskRule> rules() {
    return Stream.concat(
        Stream.of(" as the password", " as password", " as your password", " als passwort")
            .map(phrase -> MaskRule.of(phrase, (text, start, _) -> before(text, start))),
        Stream.of(
            MaskRule.of("login: ", (text, _, end) -> afterUser(text, end)),
            MaskRule.of("pin: ", ProseSecrets::pin)));
  }

  static @Nullable Secret after(SecretName name) {
    String text = name.text();
    char next = Chars.at(text, name.end());
    if (Chars.isWide(text.charAt(name.end() - 1)) && Chars.isAlphanumeric(next)) {
      return name.ifLikely(SecretValues.at(text, name.end(), SecretValues.Bare.NOT_A_NAME));
    }
    Secret inLine =
        Chars.isBlank(next) || next > '~' || next == ':' || next == '\'' ? inLine(name) : null;
    return inLine != null ? inLine : onNextLine(name);
  }

  private static @Nullable Secret inLine(SecretName name) {
    String text = name.text();
    int limit = Chars.skip(text, name.end(), REACH, c -> !Chars.isLineEnd(c));
    if (!name.kind().isSurePassword()
        && !ValueShapes.hasDigit(text, name.end(), limit - name.end())) {
      return null;
    }
    Matcher end = END.matcher(text).region(name.end(), limit);
    Matcher link =
        LINK.matcher(text)
            .useTransparentBounds(true)
            .region(name.end(), end.find() ? Math.min(limit, end.start() + 2) : limit);
    while (link.find() && !(name.isTerse() && link.group().startsWith("to"))) {
      Secret value = SecretValues.at(text, link.end(), SecretValues.Bare.NOT_A_NAME);
      boolean adjacent = link.start() <= name.end() + 1;
      if (!adjacent && name.isTerse()) {
        return null;
      }
      if (value != null && !adjacent && value.in(text).chars().anyMatch(Chars::isWide)) {
        continue;
      }
      if (value != null
          && adjacent
          && name.kind().isSurePassword()
          && isMarkedOut(text, link, value)) {
        return value;
      }
      Secret likely =
          name.ifLikely(
              adjacent && name.kind() != SecretLabels.Kind.MAYBE_TOKEN
                  ? value
                  : ValueShapes.unlessHex(text, value));
      if (likely != null) {
        return likely;
      }
    }
    return null;
  }

  /** Whether it is a number, or one word in quotation marks that are not those of code. */
  private static boolean isMarkedOut(String text, Matcher link, Secret value) {
    String word = value.in(text);
    return word.chars().allMatch(Chars::isDigit)
        || (value.start() > link.end()
            && !link.group().startsWith("to")
            && text.charAt(link.end()) != '`'
            && word.chars().allMatch(Character::isLetterOrDigit));
  }

  /** The answer to a prompt, a YAML block, or what a command that names a secret printed. */
  private static @Nullable Secret onNextLine(SecretName name) {
    String text = name.text();
    int lineEnd = Chars.skip(text, name.end(), REACH, c -> !Chars.isLineEnd(c));
    if (!Chars.isLineEnd(Chars.at(text, lineEnd))) {
      return null;
    }
    int start = Chars.skip(text, lineEnd, REACH, Character::isWhitespace);
    if (text.startsWith("- ", start)) {
      start += 2;
    } else if (text.startsWith("```", start)) {
      start =
          Chars.skip(
              text, Chars.skip(text, start, 12, c -> c > ' '), REACH, Character::isWhitespace);
    }
    int end = Chars.skip(text, start, Chars.REACH, c -> c > ' ');
    if (end == start
        || !Chars.isLineEnd(Chars.at(text, end))
        || ":,;".indexOf(text.charAt(end - 1)) >= 0) {
      return null;
    }
    int sign = Chars.skipBack(text, lineEnd, 4, c -> Chars.isBlank(c) || "|>-+".indexOf(c) >= 0);
    int line = Chars.skipBack(text, name.start(), REACH, c -> !Chars.isLineEnd(c));
    boolean announced = Chars.isColon(Chars.at(text, sign - 1)) && sign - name.end() < REACH / 3;
    if (!announced && !SHELL_PROMPT.matcher(text).region(line, name.end()).lookingAt()) {
      return null;
    }
    Secret value = SecretValues.at(text, start, SecretValues.Bare.NOT_A_NAME);
    Secret printed = announced ? value : ValueShapes.unlessHex(text, value);
    return name.kind() == SecretLabels.Kind.MAYBE_TOKEN
        ? ValueShapes.ifRandom(text, ValueShapes.unlessHex(text, value))
        : ValueShapes.ifPassword(text, printed);
  }

  private static @Nullable Secret before(String text, int end) {
    int start = Chars.skipBack(text, end, SecretName.LONGEST, c -> c > ' ');
    return ValueShapes.ifPassword(text, SecretValues.at(text, start, SecretValues.Bare.NOT_A_NAME));
  }

  /** {@code login: admin / …}. */
  private static @Nullable Secret afterUser(String text, int user) {
    int slash =
        Chars.skipBlanks(
            text, Chars.skip(text, user, SecretName.LONGEST, c -> Chars.isDotted(c) || c == '@'));
    return slash > user && Chars.at(text, slash) == '/'
        ? ValueShapes.ifPassword(
            text,
            SecretValues.at(text, Chars.skipBlanks(text, slash + 1), SecretValues.Bare.NOT_A_NAME))
        : null;
  }

  /** In small letters it is a version or a part of a chip. */
  private static @Nullable Secret pin(String text, int start, int value) {
    int end = Chars.skip(text, value, 8, Chars::isDigit);
    return text.startsWith("PIN", start)
            && Chars.startsWord(text, start)
            && !Chars.isAlphanumeric(Chars.at(text, end))
        ? SecretValues.between(text, value, end)
        : null;
  }
}
