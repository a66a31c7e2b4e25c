package dev.recollect.component.transcript;

import java.nio.file.Path;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/**
 * What a read needs from its caller.
 *
 * @param knownFolders candidates for a log that names its folder only by a hash
 * @param bytesRead told of progress in increments, which add up to the file's size; the part that a
 *     resumed read passes over is included
 */
public record ReadContext(Supplier<List<Path>> knownFolders, LongConsumer bytesRead) {
  public static final ReadContext NONE = new ReadContext(List::of, _ -> {});
}
