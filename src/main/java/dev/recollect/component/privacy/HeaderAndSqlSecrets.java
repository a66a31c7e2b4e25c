package dev.recollect.component.privacy;

import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Secrets known by their place in an HTTP header or an SQL statement. */
final class HeaderAndSqlSecrets {
  private static final Pattern SCHEME =
      Pattern.compile("(?i)(?:bearer|basic|token|bot|apikey|api-key|key|negotiate|ntlm|oauth) ");

  private HeaderAndSqlSecrets() {}

  static Stream<MaskRule> rules() {
    return Stream.of(
        MaskRule.of("authorization", (text, _, end) -> authorization(text, end)),
        MaskRule.of("bearer ", (text, _, end) -> bearer(text, end)),
        MaskRule.of("cookie", (text, _, end) -> cookie(text, end)),
        MaskRule.of("\"auth\":", (text, _, end) -> bearer(text, headerValue(text, end - 1))),
        MaskRule.of("identified by ", (text, _, end) -> sqlString(text, end)),
        MaskRule.of("_password by ", (text, _, end) -> sqlString(text, end)));
  }

  /** Where the value of a header starts, however it is quoted; -1 if the name has none. */
  private static int headerValue(String text, int nameEnd) {
    IntPredicate padding = c -> Chars.isQuote(c) || Chars.isBlank(c) || c == '\\' || c == ']';
    int sign = Chars.skip(text, nameEnd, 8, padding);
    char c = Chars.at(text, sign);
    return c == ':' || c == '=' || (c == ',' && Chars.isQuote(Chars.at(text, nameEnd)))
        ? Chars.skip(text, sign + 1, 8, padding)
        : -1;
  }

  private static @Nullable Secret authorization(String text, int nameEnd) {
    int value = headerValue(text, nameEnd);
    if (value < 0) {
      return null;
    }
    Matcher scheme = SCHEME.matcher(text).region(value, text.length());
    if (!scheme.lookingAt()) {
      return bearer(text, value);
    }
    int start = scheme.end();
    int end = Chars.skip(text, start, HeaderAndSqlSecrets::isTokenCharacter);
    return end - start < 8 || SecretValues.isPlaceholder(text, start, end)
        ? null
        : Secret.value(text, start, end);
  }

  /** Outside a header the word is often prose, so what follows must look like a token. */
  private static @Nullable Secret bearer(String text, int start) {
    if (start < 0) {
      return null;
    }
    int end = Chars.skip(text, start, HeaderAndSqlSecrets::isTokenCharacter);
    return end - start >= 16 ? SecretValues.at(text, start, SecretValues.Bare.NOT_A_NAME) : null;
  }

  private static boolean isTokenCharacter(int c) {
    return Chars.isBase64(c) || Chars.isDotted(c) || "~%:|".indexOf(c) >= 0;
  }

  private static @Nullable Secret cookie(String text, int nameEnd) {
    int start = headerValue(text, nameEnd);
    if (start < 0) {
      return null;
    }
    int equals = Chars.skip(text, start, Chars.REACH, Chars::isDotted);
    int first = Chars.skip(text, equals, Chars.REACH, c -> Chars.isBare(c) && c != ';');
    if (equals == start
        || Chars.at(text, equals) != '='
        || first == equals + 1
        || SecretValues.isPlaceholder(text, equals + 1, first)) {
      return null;
    }
    return new Secret(start, Chars.skip(text, start, c -> c == ' ' || Chars.isBare(c)), "SECRET");
  }

  private static @Nullable Secret sqlString(String text, int start) {
    return Chars.at(text, start) == '\''
        ? SecretValues.at(text, start, SecretValues.Bare.SHELL)
        : text.startsWith("BY ", start - 3)
            ? ValueShapes.ifPassword(
                text, SecretValues.at(text, start, SecretValues.Bare.NOT_A_NAME))
            : null;
  }
}
