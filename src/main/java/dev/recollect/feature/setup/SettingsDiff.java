package dev.recollect.feature.setup;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.recollect.base.util.Texts;
import dev.recollect.component.privacy.Masker;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Shows a change to a settings file as the hunks of a unified diff. Such files hold keys, so it is
 * masked.
 */
final class SettingsDiff {
  private static final int CONTEXT_LINES = 2;

  /** A file that a program wrote may be one line of megabytes. */
  private static final int LONGEST_LINE = 400;

  private SettingsDiff() {}

  static String of(String before, String after) {
    List<String> old = before.lines().toList();
    List<String> lines =
        UnifiedDiffUtils.generateUnifiedDiff(
            "", "", old, DiffUtils.diff(old, after.lines().toList()), CONTEXT_LINES);
    String hunks =
        lines.stream().dropWhile(line -> !line.startsWith("@@")).collect(Collectors.joining("\n"));
    return new Masker(true)
        .mask(hunks)
        .lines()
        .map(SettingsDiff::shortened)
        .collect(Collectors.joining("\n"));
  }

  private static String shortened(String line) {
    return line.length() <= LONGEST_LINE
        ? line
        : Texts.cut(line, LONGEST_LINE / 4)
            + " … "
            + line.substring(Texts.boundary(line, line.length() - LONGEST_LINE * 3 / 4));
  }
}
