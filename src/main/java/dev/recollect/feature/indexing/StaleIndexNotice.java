package dev.recollect.feature.indexing;

import dev.recollect.base.error.RecollectException;
import dev.recollect.component.git.Worktree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells a caller who cannot bring the index up to date what it lacks. */
public final class StaleIndexNotice {
  private StaleIndexNotice() {}

  /** {@code missing} names what may be missing, such as "the latest commits". */
  public static String notice(String missing) {
    return "the index is behind and can only be read from here, so %s may be missing; use the MCP tools, or run this outside the sandbox"
        .formatted(missing);
  }

  /** Compares the sources with what was read of them, and reads none. */
  static Optional<String> of(Storage storage, @Nullable Worktree tree) {
    List<String> missing = new ArrayList<>();
    if (storage.archive().lastChange() > 0 && storage.feed().hiddenChanges() > 0) {
      missing.add("what was stored last");
    }
    if (UnreadLogs.of(storage, storage.logRoots()).values().stream()
        .anyMatch(count -> count.unread() > 0)) {
      missing.add("the latest conversations");
    }
    if (tree != null && hasMoved(storage, tree)) {
      missing.add("this repository's latest commits and code");
    }
    return missing.isEmpty()
        ? Optional.empty()
        : Optional.of(notice(String.join(" and ", missing)));
  }

  private static boolean hasMoved(Storage storage, Worktree tree) {
    try {
      return !CommitSource.isRead(storage.archive(), tree);
    } catch (RecollectException _) {
      // A search does without git, and then nobody can say that the index is up to date.
      return true;
    }
  }
}
