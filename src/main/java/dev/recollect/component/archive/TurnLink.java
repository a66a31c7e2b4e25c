package dev.recollect.component.archive;

import dev.recollect.base.model.ItemId;

/**
 * What one commit did with one turn's work. It goes when either of them does.
 *
 * @param detail how that is known, in its writer's own form; never a user's text
 */
public record TurnLink(ItemId turn, ItemId commit, String detail) {}
