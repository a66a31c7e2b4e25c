/** Turns a stored item into what a caller sees: its citation, excerpt, title and trust. */
package dev.recollect.feature.search.hit;
