package dev.recollect.component.transcript;

/** The name that an agent or its user gave a conversation. */
public record SessionTitle(String session, String title) {}
