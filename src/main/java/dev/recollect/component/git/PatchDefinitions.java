package dev.recollect.component.git;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the name that a line of a patch defines. A patch has no whole files to parse, so this goes
 * by how definitions start in the common languages.
 */
final class PatchDefinitions {
  private static final int LONGEST_LINE = 300;
  private static final Pattern PROSE = Pattern.compile("(?i)\\.(?:md|mdx|rst|txt|adoc)$");
  private static final String MODIFIER =
      "(?:export|default|pub(?:\\(\\w++\\))?|public|private|protected|internal|static|final|abstract|sealed|async|override|data)\\s++";

  private static final List<Pattern> FORMS =
      Stream.of(
              "\\s*+(?:"
                  + MODIFIER
                  + ")*+(?:func(?: \\([^)]*+\\))?|def|class|function\\*?|fn|fun|type|interface|struct|enum|trait|record)\\s++(\\w++)",
              "(?:" + MODIFIER + ")*+(?:const|let|var|val)\\s++(\\w++)\\s*+[=:]",
              "([A-Z][A-Z0-9_]++)\\s*+=",
              "\\s*+(?:" + MODIFIER + ")++(?:[\\w<>\\[\\],.?]++ )*(\\w++) ?[(=]",
              "(?:\\w++[ *&]++)++(\\w++)\\([^;]*+$")
          .map(Pattern::compile)
          .toList();

  private PatchDefinitions() {}

  static boolean mayBeIn(String path) {
    return !PROSE.matcher(path).find();
  }

  static Optional<String> in(String line) {
    return line.length() > LONGEST_LINE
        ? Optional.empty()
        : FORMS.stream()
            .map(form -> form.matcher(line))
            .filter(Matcher::lookingAt)
            .map(found -> found.group(1))
            .findFirst();
  }
}
