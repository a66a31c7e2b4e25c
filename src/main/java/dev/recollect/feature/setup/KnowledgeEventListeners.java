package dev.recollect.feature.setup;

import dev.recollect.base.error.RecollectException;
import dev.recollect.feature.knowledge.Knowledge;
import dev.recollect.feature.knowledge.skill.Skills;
import dev.recollect.feature.knowledge.store.OpenStores;
import dev.recollect.feature.knowledge.store.StoreAccess;
import java.util.Set;

/** Runs the custom hooks and refreshes the copies of skills when written knowledge changes. */
public final class KnowledgeEventListeners implements AutoCloseable {
  private static final Set<String> CHANGING_SKILLS = Set.of(Skills.CHANGED, "post-save");

  private final CustomHooks customHooks = new CustomHooks();

  public KnowledgeEventListeners(Knowledge knowledge) {
    knowledge.openStores().listen(KnowledgeEventListeners::copySkills);
    knowledge.openStores().listen(customHooks::fire);
  }

  public boolean isBusy() {
    return customHooks.isBusy();
  }

  @Override
  public void close() {
    customHooks.close();
  }

  private static void copySkills(StoreAccess access, OpenStores.Event event) {
    try {
      if (CHANGING_SKILLS.contains(event.name())) {
        SkillCopier.refresh(access);
      }
    } catch (RecollectException e) {
      access.caller().feedback().notice(String.valueOf(e.getMessage()));
    }
  }
}
