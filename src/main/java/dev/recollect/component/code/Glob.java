package dev.recollect.component.code;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.Optional;

/** A wildcard pattern that matches in linear time. */
final class Glob {
  private final Pattern pattern;

  /**
   * Text that every match holds. Most paths are ruled out by it, far faster than by the pattern.
   */
  private final String literal;

  private Glob(Pattern pattern, String literal) {
    this.pattern = pattern;
    this.literal = literal;
  }

  /** Git's: wildcards stop at a slash, but for {@code **}, and a backslash escapes. */
  static Optional<Glob> git(String glob) {
    return compile(glob, true);
  }

  /** Python's {@code fnmatch}: wildcards cross slashes, and nothing escapes. */
  static Optional<Glob> shell(String glob) {
    return compile(glob, false);
  }

  boolean matches(String path) {
    return path.contains(literal) && pattern.matches(path);
  }

  /** Empty for a pattern that can match nothing, such as {@code [z-a]}. */
  private static Optional<Glob> compile(String glob, boolean git) {
    StringBuilder regex = new StringBuilder();
    StringBuilder run = new StringBuilder();
    String longest = "";
    int i = 0;
    while (i < glob.length()) {
      int end = wildcard(glob, i, git, regex);
      if (end > i) {
        run.setLength(0);
        i = end;
        continue;
      }
      if (git && glob.charAt(i) == '\\' && i + 1 < glob.length()) {
        i++;
      }
      int c = glob.codePointAt(i);
      regex.append(escaped(c));
      run.appendCodePoint(c);
      longest = run.length() > longest.length() ? run.toString() : longest;
      i += Character.charCount(c);
    }
    try {
      return Optional.of(new Glob(Pattern.compile(regex.toString(), Pattern.DOTALL), longest));
    } catch (PatternSyntaxException _) {
      return Optional.empty();
    }
  }

  /** Translates the wildcard at an index, if there is one, and says where it ends. */
  private static int wildcard(String glob, int start, boolean git, StringBuilder regex) {
    return switch (glob.charAt(start)) {
      case '?' -> {
        regex.append(git ? "[^/]" : ".");
        yield start + 1;
      }
      case '*' -> stars(glob, start, git, regex);
      case '[' -> set(glob, start, git, regex);
      default -> start;
    };
  }

  private static int stars(String glob, int start, boolean git, StringBuilder regex) {
    int end = start;
    while (glob.startsWith("*", end)) {
      end++;
    }
    boolean folders = end - start > 1 && (start == 0 || glob.charAt(start - 1) == '/');
    if (git && folders && glob.startsWith("/", end)) {
      regex.append("(?:.*/)?");
      return end + 1;
    }
    regex.append(!git || (folders && end == glob.length()) ? ".*" : "[^/]*");
    return end;
  }

  private static int set(String glob, int start, boolean git, StringBuilder regex) {
    boolean negated = glob.startsWith("!", start + 1) || (git && glob.startsWith("^", start + 1));
    int first = start + (negated ? 2 : 1);
    StringBuilder members = new StringBuilder();
    int i = first;
    while (i < glob.length() && (i == first || glob.charAt(i) != ']')) {
      int named = git && glob.startsWith("[:", i) ? glob.indexOf(":]", i + 2) : -1;
      if (named >= 0) {
        members.append(glob, i, named + 2);
        i = named + 2;
        continue;
      }
      boolean escape = git && glob.charAt(i) == '\\' && i + 1 < glob.length();
      i += escape ? 1 : 0;
      int c = glob.codePointAt(i);
      boolean range = c == '-' && !escape && i > first && !glob.startsWith("]", i + 1);
      members.append(range ? "-" : escaped(c));
      i += Character.charCount(c);
    }
    if (i >= glob.length()) {
      return start;
    }
    regex.append(negated ? (git ? "[^/" : "[^") : "[").append(members).append(']');
    return i + 1;
  }

  private static String escaped(int c) {
    return "\\x{" + Integer.toHexString(c) + "}";
  }
}
