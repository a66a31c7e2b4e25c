/**
 * Reads what is stored without a query: one item, a conversation, a file, the statistics and the
 * export.
 */
package dev.recollect.feature.history;
