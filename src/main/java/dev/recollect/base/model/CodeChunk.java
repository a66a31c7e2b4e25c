package dev.recollect.base.model;

import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A function, class, section or window of one version of a file.
 *
 * @param group a hash of the project, the path and the file's content, which worktrees share
 * @param path from the repository's root, with forward slashes
 * @param startLine counted from 1
 * @param endLine inclusive
 * @param symbol what the chunk defines, qualified by what encloses it: {@code Mounts.resolve}
 * @param defines the plain names of everything defined in the chunk
 * @param time when the file was last changed
 */
public record CodeChunk(
    ItemId id,
    long group,
    String path,
    int startLine,
    int endLine,
    @Nullable String symbol,
    List<String> defines,
    String text,
    Instant time)
    implements Item {

  public CodeChunk {
    defines = List.copyOf(defines);
  }

  @Override
  public int position() {
    return startLine;
  }

  @Override
  public CodeChunk mapText(UnaryOperator<String> change) {
    return new CodeChunk(
        id,
        group,
        path,
        startLine,
        endLine,
        symbol == null ? null : change.apply(symbol),
        defines.stream().map(change).toList(),
        change.apply(text),
        time);
  }
}
