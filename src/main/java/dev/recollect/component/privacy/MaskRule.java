package dev.recollect.component.privacy;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A lower-case literal, and what to look for wherever it occurs, in any case. */
record MaskRule(String literal, Search search) {
  @FunctionalInterface
  interface Search {
    /** Adds the secrets that the literal between these two indexes belongs to or announces. */
    void find(String text, int start, int end, List<Secret> found);
  }

  /** A search that finds one secret at most. */
  @FunctionalInterface
  interface Check {
    @Nullable Secret find(String text, int start, int end);
  }

  static MaskRule of(String literal, Check check) {
    return new MaskRule(
        literal,
        (text, start, end, found) -> {
          Secret secret = check.find(text, start, end);
          if (secret != null) {
            found.add(secret);
          }
        });
  }
}
