/**
 * What waits for a person's judgement, and the upkeep that finds it.
 *
 * <p>The {@link dev.recollect.feature.knowledge.review.ReviewQueue} decides on what an agenda has
 * gathered from four sources. Only {@code review.md} is synced. Candidates that were drawn from
 * conversations stay on this machine until they are approved, and findings whose code has drifted
 * and fixes that recur are worked out when asked.
 */
package dev.recollect.feature.knowledge.review;
