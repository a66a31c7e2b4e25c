/** Picks the passages of a text that are worth showing. */
package dev.recollect.feature.search.quote;
