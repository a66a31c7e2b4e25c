package dev.recollect.component.archive;

/** Names one value that the archive keeps as JSON. */
public record StateKey<T>(String name, Class<T> type) {}
