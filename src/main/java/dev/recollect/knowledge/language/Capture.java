package dev.recollect.knowledge.language;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.knowledge.review.Candidates;
import dev.recollect.knowledge.store.Policy;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.Commit;
import dev.recollect.model.ItemId;
import dev.recollect.model.Turn;
import java.util.List;

/**
 * Draws findings and tasks from a conversation, as far as its project's settings allow. It only
 * ever proposes them, on this machine.
 */
public record Capture(View view, Shelf shelf, String session) {
  private static final int FINDINGS_PER_TEXT = 3;

  /** Nobody asked for these, so one cue, such as a lone "must", is not enough. */
  private static final double LEAST_CONFIDENCE = 0.6;

  public void from(Turn turn) {
    String prompt = requireNonNullElse(turn.prompt(), "");
    findings(turn.id(), prompt);
    findings(turn.id(), turn.answer());
    Policy.Proactivity level = view.policy(shelf).proactivityForTasks();
    Policy.TaskMode mode = view.policy(shelf).taskMode();
    if (mode == Policy.TaskMode.OFF || mode == Policy.TaskMode.MANUAL) {
      return;
    }
    if (level != Policy.Proactivity.LOW) {
      tasks(turn.id(), FollowUps.dictatedIn(prompt));
    }
    if (level == Policy.Proactivity.HIGH) {
      tasks(turn.id(), FollowUps.leftOpenIn(turn.answer()));
    }
  }

  public void from(Commit commit) {
    findings(commit.id(), commit.subject() + "\n\n" + commit.body());
  }

  private void findings(ItemId from, String text) {
    Policy.Proactivity level = view.policy(shelf).proactivityForFindings();
    Lessons.in(text, Integer.MAX_VALUE).stream()
        .filter(
            lesson ->
                switch (level) {
                  case HIGH -> lesson.confidence() >= LEAST_CONFIDENCE;
                  case MEDIUM -> lesson.isLabelled();
                  case LOW -> false;
                })
        .limit(FINDINGS_PER_TEXT)
        .forEach(
            lesson ->
                new Candidates(view)
                    .proposeFinding(shelf, lesson.text(), lesson.confidence(), session, from));
  }

  private void tasks(ItemId from, List<String> texts) {
    texts.forEach(text -> new Candidates(view).proposeTask(shelf, text, from));
  }
}
