package dev.recollect.knowledge.store;

import dev.recollect.knowledge.format.Marked;
import dev.recollect.model.Choices;
import dev.recollect.operation.Gate;
import java.util.Optional;

/** Decides whether a caller may write, and keeps the audit log of writes and refusals. */
record Guard(View view) {
  private static final String USE_TOOLS =
      "Use the MCP tools `remember`, `revise` and `task`, or run this outside the sandbox.";

  void requireWritable() {
    new Gate(view.memory().writable()).requireWritable(view.caller(), USE_TOOLS);
  }

  void permit(Shelf shelf, Roles.Role needed, String action) {
    requireWritable();
    if (view.isReadOnly(shelf)) {
      throw new Refusal(
          Refusal.Code.PERMISSION_DENIED,
          "%s is in a read-only store; change it where that store is written"
              .formatted(shelf.name()));
    }
    Optional<Roles.Role> role = Roles.of(view.actor(), shelf);
    if (role.filter(held -> held.compareTo(needed) >= 0).isEmpty()) {
      audit(shelf, "denied", "action=" + action);
      throw new Refusal(
          Refusal.Code.PERMISSION_DENIED,
          "this change needs the role %s, and '%s' is %s; ask an admin to change %s, or set PHREN_ACTOR"
              .formatted(
                  Choices.label(needed),
                  view.actor(),
                  role.map(held -> "a " + Choices.label(held)).orElse("not listed"),
                  Roles.FILE));
    }
  }

  void audit(Shelf shelf, String action, String details) {
    new LocalState(shelf.store())
        .append(
            "audit.log",
            "[%s] %s project=%s actor=%s %s"
                .formatted(view.now(), action, shelf.name(), Marked.word(view.actor()), details)
                .strip());
  }
}
