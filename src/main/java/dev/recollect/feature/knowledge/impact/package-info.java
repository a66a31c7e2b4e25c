/**
 * How useful each finding has proved on this machine.
 *
 * <p>{@link dev.recollect.feature.knowledge.impact.Impact} appends to two logs that only grow:
 * where a finding was shown, and what was said of it. {@code ImpactTotals} keeps their sums,
 * reading only what is new. A score moves the finding's rank and slows its decay.
 */
package dev.recollect.feature.knowledge.impact;
