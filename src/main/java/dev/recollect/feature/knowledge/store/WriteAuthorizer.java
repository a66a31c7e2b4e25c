package dev.recollect.feature.knowledge.store;

import dev.recollect.base.util.Choices;
import dev.recollect.feature.knowledge.format.AnnotatedLine;
import dev.recollect.feature.operation.OperationRunner;
import java.util.Optional;

/** Decides whether a caller may write, and keeps the audit log of writes and refusals. */
record WriteAuthorizer(StoreAccess access) {

  void requireWritable() {
    if (!access.storage().writable()) {
      throw OperationRunner.readOnly(access.caller(), KnowledgeOperation.USE_TOOLS);
    }
  }

  void permit(ProjectFolder projectFolder, Roles.Role needed, String action) {
    requireWritable();
    if (access.isReadOnly(projectFolder)) {
      throw new KnowledgeException(
          KnowledgeException.Code.PERMISSION_DENIED,
          "%s is in a read-only store; change it where that store is written"
              .formatted(projectFolder.name()));
    }
    Optional<Roles.Role> role = Roles.of(access.actor(), projectFolder);
    if (role.filter(held -> held.compareTo(needed) >= 0).isEmpty()) {
      audit(projectFolder, "denied", "action=" + action);
      throw new KnowledgeException(
          KnowledgeException.Code.PERMISSION_DENIED,
          "this change needs the role %s, and '%s' is %s; ask an admin to change %s, or set PHREN_ACTOR"
              .formatted(
                  Choices.label(needed),
                  access.actor(),
                  role.map(held -> "a " + Choices.label(held)).orElse("not listed"),
                  Roles.FILE));
    }
  }

  void audit(ProjectFolder projectFolder, String action, String details) {
    new LocalState(projectFolder.store())
        .append(
            "audit.log",
            "[%s] %s project=%s actor=%s %s"
                .formatted(
                    access.now(),
                    action,
                    projectFolder.name(),
                    AnnotatedLine.word(access.actor()),
                    details)
                .strip());
  }
}
