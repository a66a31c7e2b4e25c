package dev.recollect.component.index;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which documents a search may return.
 *
 * @param projects any of these; empty allows all
 * @param tags for each set, the document must have at least one of its tags
 * @param hiddenGroups none of these
 * @param since inclusive
 * @param before exclusive
 */
public record Filter(
    Set<Long> projects,
    List<Set<String>> tags,
    Set<Long> hiddenGroups,
    @Nullable Instant since,
    @Nullable Instant before) {
  public static final Filter NONE = new Filter(Set.of(), List.of(), Set.of(), null, null);

  /** A document with this tag passes as one of that project, beside its own. */
  public static String projectTag(long project) {
    return "project:" + project;
  }

  /** Matches a file by its path or name, and a folder by its path. */
  public static String fileTag(String path) {
    return "file:" + path;
  }

  /** This, for documents that also have one of these tags. */
  public Filter and(Set<String> anyTag) {
    return new Filter(
        projects,
        Stream.concat(tags.stream(), Stream.of(anyTag)).toList(),
        hiddenGroups,
        since,
        before);
  }
}
