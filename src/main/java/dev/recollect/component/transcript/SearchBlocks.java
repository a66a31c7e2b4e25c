package dev.recollect.component.transcript;

import dev.recollect.base.model.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/**
 * Reads edits that are written as blocks of lines to search for and lines to put in their place.
 */
public final class SearchBlocks {
  private static final Pattern OPENING = Pattern.compile("[<-]{3,} SEARCH>?");
  private static final Pattern DIVIDER = Pattern.compile("={3,}");
  private static final Pattern CLOSING = Pattern.compile("[>+]{3,} REPLACE>?");

  /** Roo Code says where to search at the top of a block. */
  private static final Pattern HINT = Pattern.compile(":(?:start|end)_line: *\\d+|-------");

  private SearchBlocks() {}

  /** One edit for each whole block. */
  public static List<Step.Edit> editsIn(String text, String path) {
    List<Step.Edit> edits = new ArrayList<>();
    StringJoiner before = null;
    StringJoiner after = null;
    for (String line : text.lines().toList()) {
      String marker = line.strip();
      if (opens(marker)) {
        before = new StringJoiner("\n");
        after = null;
      } else if (before != null && after != null) {
        if (closes(marker)) {
          edits.add(Edits.ofReplacement(path, before.toString(), after.toString()));
          before = null;
        } else {
          after.add(line);
        }
      } else if (before != null && DIVIDER.matcher(marker).matches()) {
        after = new StringJoiner("\n");
      } else if (before != null && !HINT.matcher(marker).matches()) {
        before.add(line);
      }
    }
    return edits;
  }

  public static boolean opens(String line) {
    return OPENING.matcher(line).matches();
  }

  public static boolean closes(String line) {
    return CLOSING.matcher(line).matches();
  }
}
