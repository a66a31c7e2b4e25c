package dev.recollect.feature.injection;

import dev.recollect.base.model.Agent;
import dev.recollect.feature.knowledge.KnowledgeServices;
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

  KnowledgeServices desk() {
    return home.knowledge(home.callerIn(shop.root()));
  }
}
