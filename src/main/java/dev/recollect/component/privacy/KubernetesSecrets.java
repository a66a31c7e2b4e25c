package dev.recollect.component.privacy;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The data of a Kubernetes Secret, in YAML or JSON, which is secret whatever its names. */
final class KubernetesSecrets {
  private static final Pattern DATA =
      Pattern.compile("(?m)^([ \\t+-]{0,40}+)\"?(?:data|stringData)\"?: ?\\{?[ \\t]*+$");
  private static final Pattern ENTRY = Pattern.compile("\"?[\\w.-]++\"?: ++");
  private static final Pattern KIND = Pattern.compile("Secret[\"']?,?[ \\t]*+(?:\\R|\\z)");

  /** {@code kubectl} prints the data before the kind, and people write it after. */
  private static final int REACH = 32_000;

  private KubernetesSecrets() {}

  static Stream<MaskRule> rules() {
    return Stream.of("kind: ", "kind: \"", "\"kind\": \"")
        .map(field -> new MaskRule(field + "secret", KubernetesSecrets::find));
  }

  private static void find(String text, int start, int end, List<Secret> found) {
    if (!KIND.matcher(text).region(end - "secret".length(), text.length()).lookingAt()) {
      return;
    }
    int line = lineStart(text, start);
    int depth = start - line;
    int from = line;
    while (from > 0 && line - from < REACH && !endsObject(text, lineStart(text, from - 1), depth)) {
      from = lineStart(text, from - 1);
    }
    int to = nextLine(text, end);
    while (to < text.length() && !endsObject(text, to, depth)) {
      to = nextLine(text, to);
    }
    Matcher data = DATA.matcher(text).region(from, to);
    while (data.find()) {
      if (data.group(1).length() == depth) {
        addEntries(text, nextLine(text, data.end()), depth, found);
      }
    }
  }

  private static void addEntries(String text, int first, int depth, List<Secret> found) {
    int entryDepth = indentOf(text, first);
    for (int line = first;
        line < text.length() && (isBlank(text, line) || indentOf(text, line) > depth);
        line = nextLine(text, line)) {
      int start = line + indentOf(text, line);
      int end = Chars.skip(text, start, c -> !Chars.isLineEnd(c));
      if (start - line <= entryDepth) {
        Matcher entry = ENTRY.matcher(text).region(start, end);
        start = entry.lookingAt() ? entry.end() : end;
      }
      end = Chars.skipBack(text, end, end - start, c -> Chars.isQuote(c) || c == ',' || c == ' ');
      start = Chars.skip(text, start, Math.min(1, end - start), Chars::isQuote);
      if (end - start >= SecretValues.SHORTEST && !SecretValues.isPlaceholder(text, start, end)) {
        found.add(Secret.value(text, start, end));
      }
    }
  }

  /** Whether the line belongs to another object than the one whose fields are at this depth. */
  private static boolean endsObject(String text, int line, int depth) {
    int indent = indentOf(text, line);
    return text.startsWith("---", line)
        || text.startsWith("```", line)
        || (!isBlank(text, line) && indent < depth)
        || (indent == depth
            && (text.startsWith("kind:", line + indent)
                || text.startsWith("\"kind\":", line + indent)));
  }

  /** A diff's marks and a list's dash count as indentation. */
  private static int indentOf(String text, int line) {
    return Chars.skip(text, line, Chars.REACH, c -> Chars.isBlank(c) || c == '+' || c == '-')
        - line;
  }

  private static boolean isBlank(String text, int line) {
    return Chars.isLineEnd(Chars.at(text, line + indentOf(text, line)));
  }

  private static int lineStart(String text, int at) {
    return Chars.skipBack(text, at, REACH, c -> c != '\n');
  }

  private static int nextLine(String text, int at) {
    return Math.min(text.length(), Chars.skip(text, at, c -> c != '\n') + 1);
  }
}
