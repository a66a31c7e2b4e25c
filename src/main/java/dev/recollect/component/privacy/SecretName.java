package dev.recollect.component.privacy;

import dev.recollect.component.privacy.SecretLabels.Kind;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A whole name that holds a label, such as {@code DB_PASSWORD}, and what it says of its value. */
record SecretName(String text, int start, int end, Kind kind) {
  static final int LONGEST = 64;
  private static final int LONGEST_INFLECTION = 4;

  /** What may follow the label and leave its meaning whole. */
  private static final Pattern SUFFIX =
      Pattern.compile(
          "(?i)[_-]?(?:\\d+|value|data|base|b64|base64|hex|confirm|confirmation|prod|production|staging|dev|test|live|old|new)");

  /** What makes it the name of something about a secret. */
  private static final Pattern ABOUT =
      Pattern.compile(
          "(?i).*(?:ids?|hash|sha\\d*|digest|sum|print|files?|path|dir|ur[li]|name|ref|arn|version|type|at|regexp?|pattern|chars|alphabet|format|prefix|address|algorithm|alg|policy|field|label|class|sid|oid)");

  /** Keys that open nothing. */
  private static final Pattern PLAIN_KEY =
      Pattern.compile(
          "(?is).*(?:pub|public|publishable|cache|idempotency|primary|foreign|partition|sort|range|row|object|host|gpg|site|dedupe?|lookup|index|hash|unique|storage|session|project|websocket|by|com|sur|tres|hot|mon)[_ -]?");

  /** Null if the label is only a part of another word, or the name is about a secret. */
  static @Nullable SecretName around(String text, int label, int labelEnd, Kind kind) {
    boolean foreign = kind == Kind.TRANSLATED || text.charAt(labelEnd - 1) > '~';
    if (!foreign && Chars.isLower(Chars.at(text, labelEnd)) && kind.isDoubtful()) {
      return null;
    }
    int start = Chars.skipBack(text, label, LONGEST, Chars::isDotted);
    if (text.startsWith(Secret.MARK, start - Secret.MARK.length())) {
      return null;
    }
    if (foreign && !Chars.isWide(text.charAt(label))) {
      int inflected = Chars.skip(text, labelEnd, LONGEST_INFLECTION, Chars::isSpacedLetter);
      return suffixed(
          text, start, Chars.isLetter(Chars.at(text, inflected)) ? labelEnd : inflected, kind);
    }
    SecretName name = suffixed(text, start, labelEnd, kind);
    return name != null && kind.isDoubtful() && !name.isDoubtfulLabel(label) ? null : name;
  }

  private static @Nullable SecretName suffixed(String text, int start, int labelEnd, Kind kind) {
    int end =
        Chars.isWide(text.charAt(labelEnd - 1))
            ? labelEnd
            : Chars.skip(text, labelEnd, LONGEST, Chars::isUrlSafe);
    if (end == labelEnd || SUFFIX.matcher(text).region(labelEnd, end).matches()) {
      return new SecretName(text, start, end, kind);
    }
    char next = text.charAt(labelEnd);
    if (end == labelEnd + 1 && kind == Kind.PASSWORD && Character.toLowerCase(next) == 's') {
      return new SecretName(text, start, end, Kind.MAYBE_PASSWORD);
    }
    boolean newWord =
        !Chars.isLetter(next) || (Chars.isUpper(next) && Chars.isLower(text.charAt(labelEnd - 1)));
    return kind.isDoubtful() || !newWord || ABOUT.matcher(text).region(labelEnd, end).matches()
        ? null
        : new SecretName(
            text, start, end, kind == Kind.TOKEN ? Kind.MAYBE_TOKEN : Kind.MAYBE_PASSWORD);
  }

  /** Whether the label here can be one: not {@code bypass}, a public key or a test's verdict. */
  private boolean isDoubtfulLabel(int label) {
    return ValueShapes.hasDigit(text, end, ProseSecrets.REACH)
        && !text.startsWith("PASS:", start)
        && !PLAIN_KEY.matcher(text).region(Math.max(0, label - 12), label).matches();
  }

  boolean isPassword() {
    return kind != Kind.TOKEN && kind != Kind.MAYBE_TOKEN;
  }

  /** {@code pass} is a verb too, so in a sentence it counts only right before its value. */
  boolean isTerse() {
    return kind == Kind.MAYBE_PASSWORD && text.regionMatches(true, end - 4, "pass", 0, 4);
  }

  boolean isFlag() {
    return text.charAt(start) == '-' && !Chars.isSpacedLetter(Chars.at(text, start - 1));
  }

  boolean isCapitals() {
    return Chars.skip(text, start, end - start, c -> c <= '~' && !Chars.isLower(c)) == end;
  }

  boolean isInQuery() {
    return "?&".indexOf(Chars.at(text, start - 1)) >= 0;
  }

  boolean startsLine() {
    int indent =
        Chars.skipBack(text, start, LONGEST, c -> Chars.isBlank(c) || c == '-' || c == '+');
    return Chars.isLineEnd(Chars.at(text, indent - 1));
  }

  /** The value, if it has the looks that a name of this kind needs where nothing else is sure. */
  @Nullable Secret ifLikely(@Nullable Secret value) {
    return isPassword() ? ValueShapes.ifPassword(text, value) : ValueShapes.ifRandom(text, value);
  }
}
