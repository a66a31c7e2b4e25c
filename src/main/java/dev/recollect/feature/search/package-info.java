/**
 * Answers a query over every source with short, cited evidence.
 *
 * <p>The candidates come from the index, in the order that {@code ranking} gave them. {@code
 * PassageReranker} and {@code Shortlist} read the best few from the archive to reorder and fold
 * them.
 */
package dev.recollect.feature.search;
