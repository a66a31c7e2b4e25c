package dev.recollect.component.privacy;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Secrets that a command line feeds to a program, or writes to a file that is named for one. */
final class PipedSecrets {
  /** Programs and options that read a secret from standard input. */
  private static final Pattern READER =
      Pattern.compile(
          """
          (?x) -(?:password|pass|passphrase|token|key)[-\\ ](?:stdin|fd) | --with-(?:token|api-key) | --password\\s*$
          | (?:^|[\\ /])(?:sudo\\ (?:-\\w+\\ )*-(?:[a-z]*S|-stdin)|(?:ch|smb|ht|vnc|mk)?passwd|kinit|cryptsetup|su|sshpass|secret-tool
              |pass\\ insert|secrets?\\ (?:create|set|put|versions\\ add)|env\\ add)(?=\\s|$)
          | ^[\\w/-]+\\ (?:[a-z]+\\ )?login(?=\\s|$)
          """);

  /** Others take anything, so what they are given must look like a password. */
  private static final Pattern ENCODER = Pattern.compile("base64(?! -[dD]| --decode)|openssl ");

  private static final Pattern SECRET_FILE =
      Pattern.compile("(?i)pass|secret|token|[._/-](?:pw|pwd|key)\\b");
  private static final Pattern DOCUMENT_START =
      Pattern.compile("-? ?[\"']?\\w{1,20}[\"']?(?: ?\\|.{0,200})?\\R[ \\t]{0,20}");

  private PipedSecrets() {}

  static Stream<MaskRule> rules() {
    return Stream.of(
        new MaskRule("echo ", PipedSecrets::printed),
        new MaskRule("printf ", PipedSecrets::printed),
        new MaskRule("yes ", PipedSecrets::printed),
        new MaskRule("write-output ", PipedSecrets::printed),
        new MaskRule("\" | ", (text, start, _, found) -> literal(text, start, found)),
        new MaskRule("' | ", (text, start, _, found) -> literal(text, start, found)),
        MaskRule.of("<<", PipedSecrets::redirected));
  }

  private static void printed(String text, int start, int end, List<Secret> found) {
    CommandWords printer = CommandWords.from(text, end);
    char sign = Chars.at(text, printer.end());
    if (!Chars.startsWord(text, start)
        || (sign != '|' && sign != '>')
        || text.startsWith("||", printer.end())) {
      return;
    }
    int next =
        Chars.skip(
            text, printer.end() + 1, 8, c -> c == '>' || c == '\\' || Character.isWhitespace(c));
    CommandWords reader = CommandWords.from(text, next);
    boolean sure = sign == '|' && READER.matcher(text).region(next, reader.end()).find();
    boolean likely =
        sign == '|'
            ? ENCODER.matcher(text).region(next, reader.end()).lookingAt()
            : SECRET_FILE.matcher(reader.word(0)).find();
    for (int index = 0; (sure || likely) && index < printer.words().size(); index++) {
      Secret word = printer.word(index).contains("%s") ? null : printer.secret(index, 0);
      Secret secret = sure ? word : ValueShapes.ifPassword(text, word);
      if (secret != null) {
        found.add(secret);
      }
    }
  }

  /** In PowerShell, a string at the start of a line prints itself. */
  private static void literal(String text, int closing, List<Secret> found) {
    int line = Chars.skipBack(text, closing, SecretName.LONGEST, c -> !Chars.isLineEnd(c));
    if (line < closing && text.charAt(line) == text.charAt(closing)) {
      printed(text, line, line, found);
    }
  }

  /** A here-string, or the first line of a here-document. */
  private static @Nullable Secret redirected(String text, int start, int end) {
    Matcher document = DOCUMENT_START.matcher(text).region(end, text.length());
    boolean string = Chars.at(text, end) == '<';
    if (!string && !document.lookingAt()) {
      return null;
    }
    int command =
        Chars.skipBack(text, start, Chars.REACH, c -> !Chars.isLineEnd(c) && "|;&".indexOf(c) < 0);
    int rest = Chars.skip(text, end, Chars.REACH, c -> !Chars.isLineEnd(c));
    int pipe = Chars.skip(text, end, rest - end, c -> c != '|');
    if (!READER.matcher(text).region(Chars.skipBlanks(text, command), start).find()
        && !READER.matcher(text).region(pipe, rest).find()) {
      return null;
    }
    return string
        ? SecretValues.at(text, Chars.skipBlanks(text, end + 1), SecretValues.Bare.SHELL)
        : SecretValues.at(text, document.end(), SecretValues.Bare.NOT_A_NAME);
  }
}
