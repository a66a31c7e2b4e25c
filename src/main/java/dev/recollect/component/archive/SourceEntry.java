package dev.recollect.component.archive;

/**
 * One thing that a source had when it was last read: a log, a file or a commit.
 *
 * @param name a hash of its path or id, so that no name outlives {@code forget}
 * @param stamp whatever tells its reader that it has changed, and where to go on
 * @param group the group of items that it keeps alive, or {@link #NOTHING}
 */
public record SourceEntry(long name, String stamp, long group) {
  public static final long NOTHING = 0;
}
