/**
 * {@code search_knowledge}: the ranking of {@code recall} over notes alone, with phren's filters.
 *
 * <p>A query with operators or a phrase is parsed by {@code BooleanQuery} into a {@code
 * TermCondition}, which a note must meet in full. Any other becomes an {@code SynonymExpansion},
 * which only reorders. Both draw on {@code Synonyms}. The index holds no positions, so they are
 * applied to the text of its best hits.
 */
package dev.recollect.feature.search.knowledge;
