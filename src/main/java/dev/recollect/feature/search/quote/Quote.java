package dev.recollect.feature.search.quote;

/**
 * A whole passage of a turn that may be shown.
 *
 * @param place counts the turn's passages, so that a gap between two shows
 * @param lead its most telling sentence, for where there is no room for all of it
 * @param worth the logarithm of the odds that it answers, comparable within one reply
 */
public record Quote(Kind kind, int place, String text, String lead, double worth) {
  public enum Kind {
    /** The prompt, or a later word from the user. */
    ASKED,
    ANSWERED,
    /** By a subagent. */
    REPORTED,
    /** A command, an error or an edit. */
    DONE
  }
}
