/**
 * The values that every other package speaks in, and the few helpers for text, files and hashes
 * that all of them need.
 *
 * <p>An {@link dev.recollect.model.Item} is one thing that can be found: a conversation turn, a
 * piece of code, a commit, a note or a solved issue. Its {@link dev.recollect.model.ItemId} is a
 * hash of what identifies it at its source. The archive stores items as JSON under their component
 * names, so renaming a component of an item is a change of format and needs a migration.
 *
 * <p>A {@link dev.recollect.model.RecollectException} carries a message for the user. Any other
 * exception is a fault of ours.
 */
package dev.recollect.model;
