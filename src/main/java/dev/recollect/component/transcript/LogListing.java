package dev.recollect.component.transcript;

import java.nio.file.Path;
import java.util.List;

/**
 * What a walk over a root found.
 *
 * @param logs in path order, one copy of each
 * @param gaps the places that may hold more
 */
public record LogListing(List<LogFile> logs, List<Gap> gaps) {
  /** A folder or link that could not be looked into, and why, in plain words. */
  public record Gap(Path path, String reason) {
    public String describe() {
      return "%s cannot be read (%s), so its conversations are missing".formatted(path, reason);
    }
  }
}
