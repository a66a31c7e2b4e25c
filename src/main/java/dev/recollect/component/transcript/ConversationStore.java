package dev.recollect.component.transcript;

import java.io.IOException;
import java.util.Map;

/** A database of many conversations whose rows change in place. */
public interface ConversationStore {
  /** By conversation, a text that differs whenever the conversation does. */
  Map<String, String> versions() throws IOException;

  /** Reads one conversation whole, calling {@link TurnCollector#nextRecord} before each message. */
  void read(String id, TurnCollector turns) throws IOException;
}
