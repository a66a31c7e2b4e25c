/**
 * Names the files that a task will most likely touch, from code search, similar conversations and
 * commits, and recent work.
 */
package dev.recollect.feature.where;
