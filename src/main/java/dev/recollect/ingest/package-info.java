/**
 * Keeps the memory up to date: sources are read, masked and written to the archive, and the index
 * and the vectors follow.
 *
 * <p>Three threads do this. {@link dev.recollect.ingest.Jobs} reads sources, one job at a time.
 * {@link dev.recollect.ingest.IndexFeed} follows the archive's change numbers. {@link
 * dev.recollect.ingest.VectorMaker} embeds what the index lacks, newest first. Each can be killed
 * at any moment, since each picks up from what the one before it has made durable.
 *
 * <p>{@link dev.recollect.ingest.Memory} holds a home's open parts. {@link
 * dev.recollect.ingest.Freshness} decides when to catch up and how long a caller waits, and {@link
 * dev.recollect.ingest.Indexing} runs each source into a {@code Batch}, which masks. {@link
 * dev.recollect.ingest.Documents} says what the index holds of an item. A single write goes round
 * the jobs, through {@link dev.recollect.ingest.Landing}.
 */
package dev.recollect.ingest;
