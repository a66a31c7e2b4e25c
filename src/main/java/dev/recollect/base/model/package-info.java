/**
 * The values that every other package speaks in.
 *
 * <p>An {@link dev.recollect.base.model.Item} is one thing that can be found: a conversation turn,
 * a piece of code, a commit, a note or a solved issue. Its {@link dev.recollect.base.model.ItemId}
 * is a hash of what identifies it at its source. The archive stores items as JSON under their
 * component names, so renaming a component of an item is a change of format and needs a migration.
 */
package dev.recollect.base.model;
