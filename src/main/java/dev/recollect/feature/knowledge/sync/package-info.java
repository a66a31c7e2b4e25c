/**
 * Exchanges stores through git. Git carries the commits, but the merge is ours: it knows findings
 * and tasks, writes each file atomically under its lock, and leaves no conflict marks. What cannot
 * be merged goes to the review queue. A merge can be repeated, which is all that recovery from a
 * crash takes.
 */
package dev.recollect.feature.knowledge.sync;
