/**
 * Judgements about a finding that need no file and no language model. {@link
 * dev.recollect.knowledge.rules.Tags} infers what sort it is, a {@link
 * dev.recollect.knowledge.rules.Claim} tells whether it repeats, corrects or contradicts another,
 * and {@link dev.recollect.knowledge.rules.Decay} how far its age lets it be trusted.
 */
package dev.recollect.knowledge.rules;
