package dev.recollect.component.privacy;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Secrets known by the name they are given: in code, settings, JSON, YAML, XML, SQL and flags. */
final class AssignedSecrets {
  private static final Pattern TYPE =
      Pattern.compile("[&A-Za-z][\\w.?]{1,20}+(?: \\| None)?+ ?= ?(?=[\"'])");

  /** A terminal's colours, and YAML's tags and anchors. */
  private static final Pattern DECORATION =
      Pattern.compile("(?:\\e\\[[\\d;]{0,12}m ?|!![a-z]{3,6} |&\\w{1,32} ){1,4}");

  private static final Pattern VARIABLE =
      Pattern.compile(
          "(?i).*(?:pass|pwd|secret|token|key|cred|auth).*|bool|boolean|bytes|text|number|unknown");
  private static final Pattern WORD = Pattern.compile("[a-z]{6,}");
  private static final Pattern ANY_WORD = Pattern.compile("\\p{L}{6,}");

  /** Words in a row, without those by which a description shows itself. */
  private static final Pattern PHRASE =
      Pattern.compile(
          "(?:(?!(?:the|for|and|not|with|that|from|used?|user|optional|required|str|string|must|your|pass\\w*)\\b)[a-z]{3,12}+(?: |$)){3,8}+$",
          Pattern.MULTILINE);

  private static final Pattern NETRC_USER =
      Pattern.compile("(?s).*\\bmachine \\S+\\s+login \\S+\\s+");

  private AssignedSecrets() {}

  static Stream<MaskRule> rules() {
    return SecretLabels.all()
        .map(
            label ->
                MaskRule.of(
                    label.word(),
                    (text, start, end) -> find(SecretName.around(text, start, end, label.kind()))));
  }

  private static @Nullable Secret find(@Nullable SecretName name) {
    if (name == null) {
      return null;
    }
    Secret secret = assigned(name);
    secret = secret != null ? secret : NameValueSecrets.after(name);
    secret = secret != null && name.kind().isDoubtful() ? ifLikely(name, secret) : secret;
    return secret != null ? secret : ProseSecrets.after(name);
  }

  /** After {@code key} alone, a hash or a UUID is most often an id. */
  private static @Nullable Secret ifLikely(SecretName name, Secret value) {
    boolean alone = name.end() - name.start() <= "key".length() && !name.isInQuery();
    return name.ifLikely(
        alone && !name.isPassword() ? ValueShapes.unlessHex(name.text(), value) : value);
  }

  private static @Nullable Secret assigned(SecretName name) {
    String text = name.text();
    int closed =
        Chars.skip(
            text,
            name.end(),
            5,
            c -> Chars.isQuote(c) || c == '\\' || c == '[' || c == ']' || c == '*');
    int sign = Chars.skipBlanks(text, closed);
    return switch (Chars.at(text, sign)) {
      case '=', '＝' -> afterEquals(name, sign);
      case '?' -> Chars.at(text, sign + 1) == '=' ? afterEquals(name, sign + 1) : null;
      case ':', '：' -> afterColon(name, sign);
      case '>' ->
          Chars.at(text, name.start() - 1) == '<' ? SecretValues.inElement(text, sign + 1) : null;
      default -> closed == name.end() && sign > closed ? afterSpace(name, sign) : null;
    };
  }

  private static @Nullable Secret afterEquals(SecretName name, int sign) {
    String text = name.text();
    int signEnd = Chars.skip(text, sign, 3, c -> c == '=' || c == '>' || c == '＝');
    int value = Chars.skipBlanks(text, signEnd);
    if (signEnd > sign + 1) {
      return Chars.isQuote(Chars.at(text, value)) && name.isPassword()
          ? SecretValues.at(text, value, SecretValues.Bare.NOT_A_NAME)
          : arrowValue(text, sign, value);
    }
    if (sign > name.end()) {
      return inSettings(name, value);
    }
    if (value > signEnd) {
      return null;
    }
    if (name.isInQuery()) {
      return UrlSecrets.inQuery(text, value);
    }
    if (name.isCapitals() || name.isFlag()) {
      return SecretValues.at(text, value, SecretValues.Bare.SHELL);
    }
    Secret secret = SecretValues.at(text, value, SecretValues.Bare.ANY_WORD);
    boolean argument =
        secret != null
            && (",)".indexOf(Chars.at(text, secret.end())) >= 0
                || isVariable(text, secret)
                || (!name.isPassword() && secret.end() - value < 6));
    return argument ? SecretValues.at(text, value, SecretValues.Bare.NOT_A_NAME) : secret;
  }

  private static @Nullable Secret arrowValue(String text, int sign, int value) {
    return text.startsWith("=>", sign) && Chars.isQuote(Chars.at(text, value))
        ? SecretValues.at(text, value, SecretValues.Bare.NOT_A_NAME)
        : null;
  }

  private static @Nullable Secret afterColon(SecretName name, int sign) {
    String text = name.text();
    if (Chars.at(text, sign + 1) == ':' || UrlSecrets.isUrlUser(text, name.start())) {
      return null;
    }
    int value = Chars.skipBlanks(text, Chars.skip(text, sign + 1, 2, c -> c == '=' || c == '*'));
    Matcher decoration = DECORATION.matcher(text).region(value, text.length());
    value = decoration.lookingAt() ? decoration.end() : value;
    Matcher type = TYPE.matcher(text).region(value, text.length());
    return inSettings(name, type.lookingAt() ? type.end() : value);
  }

  /** A plain word counts only where it ends a line of settings: {@code password: swordfish}. */
  private static @Nullable Secret inSettings(SecretName name, int value) {
    String text = name.text();
    Secret secret = SecretValues.at(text, value, SecretValues.Bare.NOT_A_NAME);
    boolean translated = name.kind() == SecretLabels.Kind.TRANSLATED;
    if (translated
        && secret != null
        && secret.start() == value
        && isOneOfSeveralWords(text, secret)) {
      return null;
    }
    if (secret != null
        || !(name.isPassword() || name.isCapitals())
        || !(name.startsLine() || translated)) {
      return secret;
    }
    Matcher phrase = PHRASE.matcher(text).region(value, text.length());
    if (name.isPassword()
        && !translated
        && !text.startsWith("passwd:", name.start())
        && phrase.lookingAt()) {
      return SecretValues.between(text, value, phrase.end());
    }
    Secret word = SecretValues.at(text, value, SecretValues.Bare.ANY_WORD);
    // In code, a word with a capital is a type. Nobody's code has these labels.
    Pattern shape = translated || text.startsWith("Password:", name.start()) ? ANY_WORD : WORD;
    return word != null
            && Chars.isLineEnd(Chars.at(text, word.end()))
            && shape.matcher(text).region(word.start(), word.end()).matches()
            && (name.isCapitals() || !isVariable(text, word))
        ? word
        : null;
  }

  private static boolean isOneOfSeveralWords(String text, Secret value) {
    return value.in(text).chars().allMatch(Character::isLetter)
        && Chars.at(text, value.end()) == ' '
        && Character.isLetter(Chars.at(text, value.end() + 1));
  }

  private static @Nullable Secret afterSpace(SecretName name, int value) {
    String text = name.text();
    if (name.isFlag()) {
      return Chars.at(text, value) == '-'
          ? null
          : SecretValues.at(text, value, SecretValues.Bare.NOT_A_NAME);
    }
    int before = Math.max(0, name.start() - ProseSecrets.REACH);
    boolean sql = name.isCapitals() || text.regionMatches(true, name.start() - 5, "with ", 0, 5);
    if (name.isPassword()
        && ((sql && Chars.at(text, value) == '\'')
            || (text.startsWith("password ", name.start())
                && text.indexOf("login ", before, name.start()) >= 0
                && NETRC_USER.matcher(text).region(before, name.start()).matches()))) {
      return SecretValues.at(text, value, SecretValues.Bare.SHELL);
    }
    // Prose ("the password is hunter22"), a Dockerfile's ENV and a table in a terminal.
    boolean prose = text.startsWith("is ", value);
    // A router's settings put the kind of encryption first.
    boolean numbered =
        name.kind() == SecretLabels.Kind.PASSWORD
            && "057".indexOf(Chars.at(text, value)) >= 0
            && Chars.at(text, value + 1) == ' ';
    int start = value + (prose ? 3 : numbered ? 2 : 0);
    int end = Chars.skip(text, start, Chars.REACH, c -> c > ' ');
    if (end - start < 8 || !ValueShapes.hasDigit(text, start, end - start)) {
      return null;
    }
    Secret secret = SecretValues.at(text, start, SecretValues.Bare.NOT_A_NAME);
    if (prose || name.kind() == SecretLabels.Kind.PASSWORD) {
      return secret;
    }
    return name.isCapitals() ? ValueShapes.ifPassword(text, secret) : name.ifLikely(secret);
  }

  private static boolean isVariable(String text, Secret value) {
    return value.end() - value.start() < SecretName.LONGEST
        && VARIABLE.matcher(text).region(value.start(), value.end()).matches();
  }
}
