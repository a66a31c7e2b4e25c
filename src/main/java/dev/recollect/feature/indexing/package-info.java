/**
 * Keeps the memory up to date: sources are read, masked and written to the archive, and the index
 * and the vectors follow.
 *
 * <p>Three threads do this. {@link dev.recollect.feature.indexing.IndexJobQueue} reads sources, one
 * job at a time. {@link dev.recollect.feature.indexing.IndexUpdater} follows the archive's change
 * numbers. {@link dev.recollect.feature.indexing.BackgroundEmbedder} embeds what the index lacks,
 * newest first. Each can be killed at any moment, since each picks up from what the one before it
 * has made durable.
 *
 * <p>{@link dev.recollect.feature.indexing.Storage} holds a home's open parts. {@link
 * dev.recollect.feature.indexing.IndexRefresher} decides when to catch up and how long a caller
 * waits, and {@link dev.recollect.feature.indexing.Indexer} runs each source into a {@code
 * WriteBatch}, which masks. {@link dev.recollect.feature.indexing.document.Documents} says what the
 * index holds of an item. A single write goes round the jobs, through {@link
 * dev.recollect.feature.indexing.ImmediateIndexer}.
 */
package dev.recollect.feature.indexing;
