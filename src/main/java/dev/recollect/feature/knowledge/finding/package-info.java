/**
 * The life of a finding, in whichever file it is.
 *
 * <p>{@link dev.recollect.feature.knowledge.finding.Findings} holds the operations. A new one
 * passes {@code FindingDeduplicator}, which skips a true repeat and reports what it resembles, and
 * {@link dev.recollect.feature.knowledge.finding.Contradictions} tracks those that disagree. A
 * finding that turns out wrong changes its status and stays as history; {@link
 * dev.recollect.feature.knowledge.finding.FindingRewriter} makes such changes in place. Callers see
 * a {@link dev.recollect.feature.knowledge.finding.FindingRow}.
 */
package dev.recollect.feature.knowledge.finding;
