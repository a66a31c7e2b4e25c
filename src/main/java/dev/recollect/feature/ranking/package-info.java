/**
 * Orders the candidates that the index found.
 *
 * <p>{@code Relevance} scores words and meaning, each source adds its own rules, and {@code Ranker}
 * merges the sources. Every step records its factor, which is what {@code --explain} prints.
 */
package dev.recollect.feature.ranking;
