package dev.recollect.feature.injection;

import dev.recollect.base.model.ItemId;

/** An item that a hook gives, and why. */
record Memory(ItemId id, InjectionReason reason) {}
