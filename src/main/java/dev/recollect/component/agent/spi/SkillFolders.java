package dev.recollect.component.agent.spi;

import java.nio.file.Path;
import java.util.Optional;

/** Where an agent looks for the user's skills, and for a project's below that project's root. */
public record SkillFolders(Path user, String inProject) {
  /** Most agents share these; a second copy in their own would draw a warning. */
  public static Optional<SkillFolders> shared(Path home) {
    return Optional.of(new SkillFolders(home.resolve(".agents/skills"), ".agents/skills"));
  }
}
