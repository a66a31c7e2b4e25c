/**
 * Whether the code that a finding cites is still what it was.
 *
 * <p>An {@link dev.recollect.feature.knowledge.anchor.Anchor} is stored with the citation. It holds
 * a symbol's name and hashes, never code. {@link dev.recollect.feature.knowledge.anchor.Anchors}
 * looks for it in a checkout, and asks git only when it is not where it was.
 */
package dev.recollect.feature.knowledge.anchor;
