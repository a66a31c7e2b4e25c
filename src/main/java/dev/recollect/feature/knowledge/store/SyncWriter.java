package dev.recollect.feature.knowledge.store;

import dev.recollect.feature.knowledge.format.MarkdownLines;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Writes what a sync brings. It needs no role: a change is checked where it is made, and a reader
 * must receive it too.
 */
public record SyncWriter(Store store) {
  /** What git must never carry from one machine to another. */
  public static final List<String> LOCAL_PATTERNS = StoreWriter.IGNORED;

  private static final Pattern LOCAL =
      Pattern.compile(
          "(?i)(?:\\.runtime|\\.sessions|\\.env|\\.machine-id)(?:/.*)?|(?:.*/)?\\.git(?:/.*)?",
          Pattern.DOTALL);

  /** Whether a path belongs to one machine, so that nothing from elsewhere may be written there. */
  public static boolean isLocal(String path) {
    return LOCAL.matcher(path).matches() || ("/" + path + "/").matches("(?s).*/\\.{0,2}/.*");
  }

  public void edit(String path, UnaryOperator<MarkdownLines> change) {
    if (store.edit(path, change)) {
      store.touch();
    }
  }
}
