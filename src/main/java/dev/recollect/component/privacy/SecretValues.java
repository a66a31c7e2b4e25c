package dev.recollect.component.privacy;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the value after a name that announces a secret, and tells it from code and blanks. */
final class SecretValues {
  static final int SHORTEST = 4;
  private static final String CDATA = "<![CDATA[";

  /** Each opening mark of a typesetter or a phone, and at the same place the closing one. */
  private static final String OPENING = "“‘„「『";

  private static final String CLOSING = "”’“」』";

  // These patterns only ever see a value of at most Chars.REACH characters.
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          """
          (?x) \\$[{(].* | \\$[A-Z_][A-Z0-9_]* | \\$[a-zA-Z_:.]+ | [\\#%]?\\{.* | %\\(.* | %\\w+%? | <.*
          | [*xX.•_-]+ | \\[[A-Za-z\\ _]+\\]? | (?i:your|example|placeholder|redacted)[a-zA-Z_-]*
          | (?i:null|none|true|false|undefined|string|required|optional|include|omit|same-origin)
          | (?:~|\\.\\.?)/.* | /(?:[a-z._-]+/)+[\\w.-]*
          """);

  private static final String NAME = "[A-Za-z_$][A-Za-z_$]*+(?:\\d{1,3}+[A-Za-z_$]*+)?+";
  private static final Pattern EXPRESSION =
      Pattern.compile(
          "[&*!@(\\[]*+%1$s(?:(?:\\??\\.|::|->)%1$s)++(?:[^\\w.-].*)?|[&*!@(]*+%1$s(?:!?[(\\[].*|<[A-Za-z].*)|[(\\[=>|].*"
              .formatted(NAME));
  private static final Pattern PLAIN_NAME =
      Pattern.compile("[&*!@:]*+[A-Za-z_$]++(?:8|16|32|64|128|256)?+[?!]?+(?:[,;)\\]}].*)?");

  private static final Pattern EVIDENT_CODE =
      Pattern.compile("(?i)[(\\[)\\],]$|(?:env|settings|config|secrets|self|this)\\.");

  private SecretValues() {}

  /** How a value is judged when no quotes show that it is a literal. */
  enum Bare {
    /** An environment variable or a flag: all but an evident call or look-up is a secret. */
    SHELL,
    /** A plain word is a secret, and an expression is not. */
    ANY_WORD,
    /** A word may be a variable, a type or prose: a secret needs digits or punctuation. */
    NOT_A_NAME
  }

  static @Nullable Secret at(String text, int from, Bare bare) {
    int slashes = Chars.skip(text, from, 7, c -> c == '\\');
    if ("bruN".indexOf(Chars.at(text, from)) >= 0 && Chars.isQuote(Chars.at(text, from + 1))) {
      return quoted(text, from + 1, from + 2);
    }
    if (text.startsWith("\"\"\"", from) || text.startsWith("'''", from)) {
      return quoted(text, from, from + 3);
    }
    int mark = OPENING.indexOf(Chars.at(text, from));
    if (mark >= 0) {
      int end =
          Chars.skip(
              text, from + 1, Chars.REACH, c -> c != CLOSING.charAt(mark) && !Chars.isLineEnd(c));
      return Chars.at(text, end) == CLOSING.charAt(mark) ? between(text, from + 1, end) : null;
    }
    return Chars.isQuote(Chars.at(text, slashes))
        ? quoted(text, from, slashes + 1)
        : unquoted(text, from, bare);
  }

  /** A value whose ends are known. */
  static @Nullable Secret between(String text, int start, int end) {
    return end - start < SHORTEST || isPlaceholder(text, start, end)
        ? null
        : Secret.value(text, start, end);
  }

  /** The text of an XML element. */
  static @Nullable Secret inElement(String text, int start) {
    if (text.startsWith(CDATA, start)) {
      int from = start + CDATA.length();
      int end = text.indexOf("]]>", from, Math.min(text.length(), from + Chars.REACH));
      return between(text, from, end);
    }
    int end = Chars.skip(text, start, Chars.REACH * 16, c -> c != '<' && !Chars.isLineEnd(c));
    return text.startsWith("</", end) ? between(text, start, end) : null;
  }

  static boolean isPlaceholder(String text, int start, int end) {
    return text.startsWith(Secret.MARK, start)
        || (end - start <= Chars.REACH && PLACEHOLDER.matcher(text).region(start, end).matches());
  }

  private static @Nullable Secret quoted(String text, int opening, int start) {
    String quote = text.substring(opening, start);
    int end = start;
    while (!text.startsWith(quote, end)) {
      if (Chars.isLineEnd(Chars.at(text, end))) {
        // The line was cut short, or this quote closed a string such as "Password: ".
        return unquoted(text, start, Bare.NOT_A_NAME);
      }
      boolean escape = text.charAt(end) == '\\' && !Chars.isLineEnd(Chars.at(text, end + 1));
      end += escape ? 2 : 1;
    }
    boolean betweenStrings = end > start && " ,)".indexOf(text.charAt(start)) >= 0;
    return betweenStrings ? null : between(text, start, end);
  }

  private static @Nullable Secret unquoted(String text, int start, Bare bare) {
    int run = bareEnd(text, start);
    if (run - start > Chars.REACH) {
      return Secret.value(text, start, run);
    }
    int end = Chars.skipBack(text, run, run - start, c -> ",;.:)]}".indexOf(c) >= 0);
    if (end - start < SHORTEST || isPlaceholder(text, start, end)) {
      return null;
    }
    String value = text.substring(start, end);
    boolean code =
        (EXPRESSION.matcher(value).matches()
                && (bare != Bare.SHELL || EVIDENT_CODE.matcher(text).region(start, run).find()))
            || (bare == Bare.NOT_A_NAME
                && (value.length() < 6 || PLAIN_NAME.matcher(value).matches()));
    return code || (bare != Bare.SHELL && SecretLabels.speaksOfPassword(value))
        ? null
        : Secret.value(text, start, end);
  }

  /**
   * Chinese or Japanese prose may follow a value without a space, so their letters end it, unless
   * it is too short without them or goes on after a few.
   */
  private static int bareEnd(String text, int start) {
    int end = Chars.skip(text, start, Chars::isBare);
    int wide = Chars.skip(text, end, Chars.REACH, Chars::isWide);
    boolean within =
        end - start < 6 || (wide - end <= SHORTEST && Chars.isDigit(Chars.at(text, wide)));
    return wide > end && within
        ? Chars.skip(text, end, c -> Chars.isBare(c) || Chars.isWide(c))
        : end;
  }
}
