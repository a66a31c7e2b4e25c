package dev.recollect.feature.indexing.document;

import dev.recollect.component.index.RankingFlag;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a file's path says about how likely it is to be the answer. */
final class FileFlags {
  private static final Map<RankingFlag, Pattern> PATTERNS =
      Map.of(
          RankingFlag.TEST,
          Pattern.compile(
              "(^|/)(?i:tests?|__tests__|specs?|testing|testdata|fixtures|e2e)/|(^|/)(test_[^/]*|conftest\\.py|tests?\\.\\w+)$|([._-](test|spec)|[a-z](Tests?|Spec|IT))\\.\\w+$"),
          RankingFlag.EXAMPLE,
          Pattern.compile("(?i)(^|/)_?(examples?|samples?|demos?|benchmarks?|benches)/"),
          RankingFlag.FOREIGN,
          Pattern.compile(
              "(?i)(^|/)(vendor(ed)?|third[_-]?party|node_modules|generated|dist)/|(\\.min\\.\\w+|\\.pb\\.\\w+|_pb2\\.py|\\.g(en)?\\.\\w+|\\.d\\.ts)$"),
          RankingFlag.PORT,
          Pattern.compile(
              "(?i)(^|[/_.-])(win|win32|windows|aix|sunos|solaris|os390|zos|ibmi|haiku|qnx|plan9)(/|\\.\\w+$)"),
          RankingFlag.HEADER,
          Pattern.compile("\\.(h|pyi)$"),
          RankingFlag.PROSE,
          Pattern.compile("(?i)\\.(md|mdx|rst|txt|adoc)$"));

  private FileFlags() {}

  /** A file's name without its endings; its folder's, where the language fixes the name. */
  static String subjectOf(String path) {
    return path.replaceFirst("(?<=[^/])\\.[^/]*$", "")
        .replaceFirst("/(index|mod|__init__)$", "")
        .replaceFirst(".*/", "");
  }

  static Set<RankingFlag> of(String path) {
    return PATTERNS.entrySet().stream()
        .filter(rule -> rule.getValue().matcher(path).find())
        .map(Map.Entry::getKey)
        .collect(Collectors.toUnmodifiableSet());
  }
}
