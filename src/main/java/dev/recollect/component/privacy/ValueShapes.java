package dev.recollect.component.privacy;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Judges a value by its own shape, where its surroundings only hint at a secret. */
final class ValueShapes {
  private static final int SHORTEST_PASSWORD = 7;
  private static final int SHORTEST_RANDOM = 16;

  /** Random text changes between cases and digits at 0.4 to 0.64 of its characters. */
  private static final double CHANGES_PER_CHARACTER = 0.3;

  /** What mixes letters with digits or signs, and is no password. */
  private static final Pattern TECHNICAL =
      Pattern.compile(
          """
          (?x) (?i:.*(?:sha-?\\d|md5|argon2|pbkdf2|pbes2|aes-?\\d|rsa-?\\d|base-?\\d\\d|utf-?\\d|pkcs|x\\.?509|25519
                |oauth2|rfc-?\\d|iso-?\\d|int(?:8|16|32|64)|float\\d\\d|ipv[46]|chacha).*)
          | [vV^~]?\\d+[.:/,-].* | \\d+[a-z]+ | 0x\\p{XDigit}{1,16} | [A-Z]+-\\d+ | \\#\\d+
          | [-~./@$%\\\\].* | .*(?://|::|\\(\\)|\\*\\*|[\\[{<=].*[]}>]|/.*/).* | [\\w.+-]+@[\\w.-]+
          | .*\\.[a-z]{1,5}(?::\\d+)* | [a-z.-]+:\\d+ | [A-Za-z_]{4,}=[\\w:.-]+ | .*\\\\u.* | (?:Test|test_).* | .*\\(
          | [a-z]+\\d{0,2}(?:[-_./](?:[a-z]+\\d{0,2}|\\d{1,2}))+ | [A-Z]+\\d*(?:_[A-Z\\d]+)+
          """);

  private static final Pattern HEX = Pattern.compile("(?:0x)?[\\p{XDigit}-]+");
  private static final Pattern ID =
      Pattern.compile(
          "[a-f\\d]{7,12}|[a-f\\d]{40}|[a-f\\d]{64}|\\p{XDigit}{8}(?:-\\p{XDigit}{4,12}){4}");
  private static final Pattern LEET_SIGN = Pattern.compile("\\p{L}[@$!#%*&]+\\p{L}");

  private ValueShapes() {}

  /** The value, if it mixes letters with digits or signs as a password does. */
  static @Nullable Secret ifPassword(String text, @Nullable Secret value) {
    if (value == null || value.length() < SHORTEST_PASSWORD || value.length() > Chars.REACH) {
      return null;
    }
    String word = value.in(text);
    boolean mixed =
        word.chars().anyMatch(Character::isLetter)
            && word.chars().noneMatch(Character::isWhitespace)
            && (hasDigit(word, 0, word.length()) || LEET_SIGN.matcher(word).find());
    return mixed && (!TECHNICAL.matcher(word).matches() || isRandom(word)) ? value : null;
  }

  /** The value, if it is long and no words make it up. */
  static @Nullable Secret ifRandom(String text, @Nullable Secret value) {
    return value != null
            && value.length() >= SHORTEST_RANDOM
            && isRandom(
                text.substring(value.start(), Math.min(value.end(), value.start() + Chars.REACH)))
        ? value
        : null;
  }

  /** The value, unless it could be a hash or a UUID. */
  static @Nullable Secret unlessHex(String text, @Nullable Secret value) {
    return value == null || ID.matcher(text).region(value.start(), value.end()).matches()
        ? null
        : value;
  }

  static boolean hasDigit(String text, int from, int most) {
    int end = Chars.skip(text, from, most, c -> !Chars.isDigit(c));
    return end - from < most && end < text.length();
  }

  private static boolean isRandom(String word) {
    if (word.length() < SHORTEST_RANDOM
        || !hasDigit(word, 0, word.length())
        || !word.chars().allMatch(c -> Chars.isAnyBase64(c) || c == '~' || c == '%')) {
      return false;
    }
    int changes = 0;
    for (int i = 1; i < word.length(); i++) {
      char before = word.charAt(i - 1);
      char c = word.charAt(i);
      // A capital before a small letter is how every word of a name begins.
      if (Chars.isAlphanumeric(before)
          && Chars.isAlphanumeric(c)
          && (Chars.isDigit(before) != Chars.isDigit(c)
              || (Chars.isLower(before) && Chars.isUpper(c))
              || (Chars.isUpper(before)
                  && Chars.isLower(c)
                  && Chars.isUpper(Chars.at(word, i + 1))))) {
        changes++;
      }
    }
    return changes >= CHANGES_PER_CHARACTER * word.length()
        || (HEX.matcher(word).matches() && changes >= 4);
  }
}
