/**
 * The life of a finding, in whichever file it is.
 *
 * <p>{@link dev.recollect.knowledge.finding.Findings} holds the operations. A new one passes {@code
 * Admission}, which skips a true repeat and reports what it resembles, and {@link
 * dev.recollect.knowledge.finding.Contradictions} tracks those that disagree. A finding that turns
 * out wrong changes its status and stays as history; {@link
 * dev.recollect.knowledge.finding.Rewrites} makes such changes in place. Callers see a {@link
 * dev.recollect.knowledge.finding.FindingRow}.
 */
package dev.recollect.knowledge.finding;
