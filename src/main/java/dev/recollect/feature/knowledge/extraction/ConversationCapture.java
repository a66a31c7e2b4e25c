package dev.recollect.feature.knowledge.extraction;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Commit;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Turn;
import dev.recollect.feature.knowledge.review.Candidates;
import dev.recollect.feature.knowledge.store.Policy;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import java.util.List;

/**
 * Draws findings and tasks from a conversation, as far as its project's settings allow. It only
 * ever proposes them, on this machine.
 */
public record ConversationCapture(StoreAccess access, ProjectFolder projectFolder, String session) {
  private static final int FINDINGS_PER_TEXT = 3;

  /** Nobody asked for these, so one cue, such as a lone "must", is not enough. */
  private static final double LEAST_CONFIDENCE = 0.6;

  public void from(Turn turn) {
    String prompt = requireNonNullElse(turn.prompt(), "");
    findings(turn.id(), prompt);
    findings(turn.id(), turn.answer());
    Policy.Proactivity level = access.policy(projectFolder).proactivityForTasks();
    Policy.TaskMode mode = access.policy(projectFolder).taskMode();
    if (mode == Policy.TaskMode.OFF || mode == Policy.TaskMode.MANUAL) {
      return;
    }
    if (level != Policy.Proactivity.LOW) {
      tasks(turn.id(), TaskSentences.dictatedIn(prompt));
    }
    if (level == Policy.Proactivity.HIGH) {
      tasks(turn.id(), TaskSentences.leftOpenIn(turn.answer()));
    }
  }

  public void from(Commit commit) {
    findings(commit.id(), commit.subject() + "\n\n" + commit.body());
  }

  private void findings(ItemId from, String text) {
    Policy.Proactivity level = access.policy(projectFolder).proactivityForFindings();
    LessonSentences.in(text, Integer.MAX_VALUE).stream()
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
                new Candidates(access)
                    .proposeFinding(
                        projectFolder, lesson.text(), lesson.confidence(), session, from));
  }

  private void tasks(ItemId from, List<String> texts) {
    texts.forEach(text -> new Candidates(access).proposeTask(projectFolder, text, from));
  }
}
