package dev.recollect.feature.operation;

import dev.recollect.base.config.Environment;
import dev.recollect.base.config.Settings;

/**
 * Who is asking, from where, and how to keep them informed.
 *
 * @param key the same when a request is sent again after a broken connection
 */
public record Caller(Settings settings, Patience patience, Feedback feedback, String key) {

  /** How long an answer may wait for the index to catch up. */
  public enum Patience {
    /** A person at a terminal, who would rather watch a progress bar than miss something. */
    PERSON,
    /** An agent's tool call, which waits only while there is next to nothing to search. */
    AGENT
  }

  public Environment environment() {
    return settings.environment();
  }
}
