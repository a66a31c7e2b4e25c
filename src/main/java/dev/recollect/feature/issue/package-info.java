/**
 * Solved issues: a problem, its cause and its fix, under an id such as {@code SI-012}.
 *
 * <p>{@link dev.recollect.feature.issue.Registry} is the same on one machine and on a team's
 * server; only the {@link dev.recollect.feature.issue.Viewer} differs. An entry has audiences and a
 * viewer is in some. That one rule is a filter inside every index query and a test on every read by
 * id, so a hidden entry looks like a missing one. Every write goes through {@code RegistryWriter},
 * which audits it in the same transaction.
 *
 * <p>A machine that has joined a team keeps a copy of what its user may see, and searches that, so
 * no query leaves it. What it publishes waits in an outbox until the server has acknowledged it.
 */
package dev.recollect.feature.issue;
