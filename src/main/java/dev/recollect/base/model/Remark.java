package dev.recollect.base.model;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.util.Choices;
import java.util.List;

/**
 * Something that was said during a turn, after its prompt.
 *
 * @param stepsBefore how many of the turn's steps had been taken by then
 */
public record Remark(Voice voice, int stepsBefore, String text) {
  public enum Voice {
    /** The agent, to the user. */
    AGENT,
    /** The user, answering a question or refusing a tool with a reason. */
    USER,
    /** A subagent, reporting to the agent. */
    SUBAGENT;

    @JsonValue
    String label() {
      return Choices.label(this);
    }
  }

  /** The remarks of a turn of which only the answer is known, and not when it was given. */
  public static List<Remark> ofAnswer(String answer, int steps) {
    return answer.isEmpty() ? List.of() : List.of(new Remark(Voice.AGENT, steps, answer));
  }

  public Remark withText(String changed) {
    return new Remark(voice, stepsBefore, changed);
  }
}
