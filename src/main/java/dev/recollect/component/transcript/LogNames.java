package dev.recollect.component.transcript;

import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a log's file name says. */
public final class LogNames {
  private static final Pattern ENDING = Pattern.compile("(?i)\\.(txt|json|jsonl|jsonl\\.zst)$");

  private LogNames() {}

  public static String of(Path path) {
    Path name = path.getFileName();
    return name == null ? "" : name.toString();
  }

  /** For comparing endings, which a copy through another file system may have put in capitals. */
  public static String inLowerCase(Path path) {
    return of(path).toLowerCase(Locale.ROOT);
  }

  /** The name without {@code .txt}, {@code .json}, {@code .jsonl} or {@code .jsonl.zst}. */
  public static String stem(Path path) {
    return ENDING.matcher(of(path)).replaceFirst("");
  }

  public static boolean isJsonLines(Path path) {
    return inLowerCase(path).endsWith(".jsonl") || inLowerCase(path).endsWith(".jsonl.zst");
  }

  /** One document, or one on each line. */
  public static boolean isJson(Path path) {
    return isJsonLines(path) || inLowerCase(path).endsWith(".json");
  }
}
