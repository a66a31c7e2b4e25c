package dev.recollect.feature.setup;

import dev.recollect.base.error.RecollectException;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.knowledge.Knowledge;
import dev.recollect.feature.knowledge.skill.Skills;
import dev.recollect.feature.knowledge.store.OpenStores;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.Gate;
import dev.recollect.feature.operation.Operation;
import java.util.Set;

/** The operations of this package that need an open data home, and what follows from its events. */
public final class SetupOperations implements AutoCloseable {
  private static final Set<String> CHANGING_SKILLS = Set.of(Skills.CHANGED, "post-save");

  public final Operation<Doctor.Request, Doctor.Report> doctor;
  public final Operation<ReplacedToolImport.Offer, String> adopt;

  private final CustomHooks customHooks = new CustomHooks();

  public SetupOperations(
      Gate gate, Storage storage, IndexRefresher refresher, Knowledge knowledge) {
    doctor = gate.reading(new Doctor(storage, refresher, knowledge)::examine);
    adopt =
        gate.writing(
            "Run `recollect init` outside the sandbox.",
            new ReplacedToolImport(storage, knowledge)::accept);
    knowledge.openStores().listen(SetupOperations::mirrorSkills);
    knowledge.openStores().listen(customHooks::fire);
  }

  public boolean isBusy() {
    return customHooks.isBusy();
  }

  @Override
  public void close() {
    customHooks.close();
  }

  private static void mirrorSkills(StoreAccess access, OpenStores.Event event) {
    try {
      if (CHANGING_SKILLS.contains(event.name())) {
        SkillCopier.refresh(access);
      }
    } catch (RecollectException e) {
      access.caller().feedback().notice(String.valueOf(e.getMessage()));
    }
  }
}
