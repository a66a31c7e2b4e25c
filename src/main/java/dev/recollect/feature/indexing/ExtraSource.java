package dev.recollect.feature.indexing;

import java.util.List;
import java.util.function.Predicate;

/**
 * A source that a package above this one reads, whenever the agents' logs are read. It runs on the
 * job thread.
 */
public interface ExtraSource {
  /** {@code excluded} says whether a folder is kept out. Returns what could not be read. */
  List<String> follow(Predicate<String> excluded);
}
