/**
 * The search index: derived from the archive, and rebuilt whenever it is damaged or outdated.
 *
 * <p>An {@link dev.recollect.component.index.Index} finds candidates and reports the evidence for
 * each (term counts, field lengths, cosine). It does not rank them: {@link
 * dev.recollect.component.index.TextAnalyzer} and the ranking sit above it, so every implementation
 * gives the same order.
 *
 * <p>{@link dev.recollect.component.index.lucene.LuceneIndex} is one process's own. {@link
 * dev.recollect.component.index.opensearch.OpenSearchIndex} is shared by a cluster's servers, and
 * is one generation behind an {@link dev.recollect.component.index.opensearch.OpenSearchAlias}.
 */
package dev.recollect.component.index;
