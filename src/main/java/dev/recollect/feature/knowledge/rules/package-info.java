/**
 * Judgements about a finding that need no file and no language model. {@link
 * dev.recollect.feature.knowledge.rules.Tags} infers what sort it is, a {@link
 * dev.recollect.feature.knowledge.rules.FindingClaim} tells whether it repeats, corrects or
 * contradicts another, and {@link dev.recollect.feature.knowledge.rules.TrustDecay} how far its age
 * lets it be trusted.
 */
package dev.recollect.feature.knowledge.rules;
