package dev.recollect.feature.injection;

import dev.recollect.base.model.Agent;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.knowledge.store.OpenStores;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.Operation;
import dev.recollect.testing.WithHome;
import java.util.List;

/** A test that calls the hooks' operations, as the conversation "now" unless it says otherwise. */
abstract class WithInjection extends WithHome {
  static AgentSession session(String id) {
    return new AgentSession(Agent.CLAUDE, id);
  }

  String beforeEdit(String file, String oldText, String newText) {
    return home.run(
            home.callerIn(shop.root()),
            new PlannedTool(
                session("now"), List.of(new PlannedTool.Edit(file, oldText, newText)), ""))
        .text();
  }

  String beforeCommand(AgentSession session, String command) {
    return run(new PlannedTool(session, List.of(), command)).text();
  }

  String ask(String session, String prompt) {
    return run(new Hooks.Prompt(session(session), prompt)).text();
  }

  <R> R run(Operation<R> operation) {
    return home.run(home.callerIn(shop.root()), operation);
  }

  StoreAccess access() {
    return new StoreAccess(
        OpenStores.of(home.services().get(Storage.class)), home.callerIn(shop.root()));
  }
}
