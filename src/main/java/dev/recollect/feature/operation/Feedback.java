package dev.recollect.feature.operation;

/** What a caller is told while a request runs, apart from its result. */
public interface Feedback {
  /** Something that the user should know, in a sentence. */
  void notice(String message);

  /** Called often during long work. */
  void progress(WorkProgress stage);

  /** Whether the caller has gone, so that waiting on its behalf is pointless. */
  boolean isCancelled();
}
