package dev.recollect.base.model;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A git commit.
 *
 * @param time the committer's time, which a rebase renews
 * @param authorTime the author's time, which a rebase keeps
 * @param files the paths changed, from the repository's root
 */
public record Commit(
    ItemId id,
    String sha,
    String subject,
    String body,
    String author,
    Instant time,
    Instant authorTime,
    List<String> files)
    implements Item {

  public Commit {
    files = List.copyOf(files);
  }

  /** The id is the hash's own first 64 bits, so an abbreviated hash is a prefix of it. */
  public static ItemId idOf(String sha) {
    return new ItemId(SourceType.COMMIT, Long.parseUnsignedLong(sha.substring(0, 16), 16));
  }

  /** By its subject, which then says nothing of the work. */
  @JsonIgnore
  public boolean isMerge() {
    return subject.matches("Merge (pull request|branch|remote-tracking|tag) .*");
  }

  @Override
  public long group() {
    return id.hash();
  }

  @Override
  public int position() {
    return 0;
  }

  @Override
  public Commit mapText(UnaryOperator<String> change) {
    return new Commit(
        id, sha, change.apply(subject), change.apply(body), author, time, authorTime, files);
  }
}
