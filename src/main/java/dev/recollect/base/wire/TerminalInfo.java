package dev.recollect.base.wire;

/**
 * Which of the client's streams are a terminal, and its width. Java cannot tell, so the launcher
 * does.
 */
public record TerminalInfo(boolean in, boolean out, boolean err, int columns) {}
