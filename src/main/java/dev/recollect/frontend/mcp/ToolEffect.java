package dev.recollect.frontend.mcp;

/** What a tool does to stored data. Agents use it to decide whether to ask the user first. */
public enum ToolEffect {
  READ,
  WRITE,
  DESTRUCTIVE
}
