package dev.recollect.component.code;

import dev.recollect.base.util.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The paths that {@code .recollectignore} and {@code .fridaiignore} keep out of the index. */
public final class IgnoreRules {
  public static final String FILE = ".recollectignore";
  public static final String FRIDAI_FILE = ".fridaiignore";

  /** Last rule first, since the last that matches decides. */
  private final List<Rule> rules;

  private final List<Predicate<String>> fridaiRules;

  private record Rule(Glob glob, boolean anchored, boolean foldersOnly, boolean negated) {}

  private IgnoreRules(List<Rule> rules, List<Predicate<String>> fridaiRules) {
    this.rules = rules;
    this.fridaiRules = fridaiRules;
  }

  /**
   * Reads both files in each folder. All patterns are relative to the repository's root, and a
   * later folder's {@code !} overrides an earlier one's pattern.
   */
  public static IgnoreRules load(List<Path> folders) {
    return new IgnoreRules(
        lines(folders, FILE).flatMap(line -> gitRule(line).stream()).toList().reversed(),
        lines(folders, FRIDAI_FILE)
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .map(IgnoreRules::fridaiRule)
            .toList());
  }

  /** Takes a file's path from the repository's root, with forward slashes. */
  public boolean ignores(String spelledPath) {
    String relativePath = composed(spelledPath);
    // As in git, nothing brings back a file whose folder is ignored.
    for (int slash = relativePath.indexOf('/');
        slash >= 0;
        slash = relativePath.indexOf('/', slash + 1)) {
      if (excludes(relativePath.substring(0, slash), true)) {
        return true;
      }
    }
    return excludes(relativePath, false)
        || fridaiRules.stream().anyMatch(rule -> rule.test(relativePath));
  }

  private boolean excludes(String path, boolean folder) {
    String name = baseName(path);
    for (Rule rule : rules) {
      if ((folder || !rule.foldersOnly()) && rule.glob().matches(rule.anchored() ? path : name)) {
        return !rule.negated();
      }
    }
    return false;
  }

  private static Optional<Rule> gitRule(String line) {
    String trimmed = line.stripTrailing();
    String text =
        trimmed.endsWith("\\") && line.length() > trimmed.length() ? trimmed + " " : trimmed;
    if (text.isEmpty() || text.startsWith("#")) {
      return Optional.empty();
    }
    boolean negated = text.startsWith("!");
    boolean foldersOnly = text.endsWith("/");
    String pattern = text.substring(negated ? 1 : 0, text.length() - (foldersOnly ? 1 : 0));
    return Glob.git(pattern.startsWith("/") ? pattern.substring(1) : pattern)
        .map(glob -> new Rule(glob, pattern.contains("/"), foldersOnly, negated));
  }

  private static Predicate<String> fridaiRule(String pattern) {
    if (pattern.endsWith("/")) {
      return path -> path.startsWith(pattern);
    }
    List<Glob> globs =
        Stream.of(pattern, "*/" + pattern).flatMap(glob -> Glob.shell(glob).stream()).toList();
    // A match of the base name is also a match of one of these.
    return path -> globs.stream().anyMatch(glob -> glob.matches(path));
  }

  /** macOS spells an accent as a second character, where other systems and keyboards give one. */
  private static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  private static String baseName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** An unreadable file stops the run, since going on would index what it keeps out. */
  private static Stream<String> lines(List<Path> folders, String name) {
    return folders.stream()
        .map(folder -> folder.resolve(name))
        .filter(Files::isRegularFile)
        .flatMap(file -> composed(TextFiles.readIfPresent(file)).lines());
  }
}
