package dev.recollect.base.model;

/**
 * The marks on text that Recollect hands to an agent. It lands in the agent's log, and the readers
 * drop it there, or memory would feed on itself.
 */
public final class RecalledText {
  /** Opens every reply of {@code recall}, {@code get} and {@code search}. */
  public static final String HEADER = "recollect recall — ";

  /** The name of the element that frames what a hook injects. */
  public static final String TAG = "recollect-context";

  private RecalledText() {}
}
