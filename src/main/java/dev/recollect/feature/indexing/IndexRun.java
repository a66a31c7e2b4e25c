package dev.recollect.feature.indexing;

import dev.recollect.base.config.Settings;
import java.util.List;

/**
 * What one indexing job's sources share.
 *
 * @param reread whether to ignore how far each source was read before
 * @param prune whether to remove code and commits that are gone
 * @param warnings collects a sentence for each thing that could not be read
 */
record IndexRun(
    WriteBatch batch,
    IndexJobQueue jobs,
    Settings settings,
    Exclusions exclusions,
    boolean reread,
    boolean prune,
    List<String> warnings) {}
