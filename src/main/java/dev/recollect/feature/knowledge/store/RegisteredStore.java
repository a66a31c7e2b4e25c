package dev.recollect.feature.knowledge.store;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.util.Choices;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A store as {@code stores.yaml} registers it.
 *
 * @param projects the only projects to take from it; empty for all
 */
public record RegisteredStore(
    String id,
    String name,
    Store store,
    Role role,
    boolean pullOnly,
    @Nullable String remote,
    List<String> projects) {
  public enum Role {
    PRIMARY,
    TEAM,
    READONLY;

    @JsonValue
    public String label() {
      return Choices.label(this);
    }
  }

  /** Its projects that are in use, whatever the profile. */
  public List<ProjectFolder> projectFolders() {
    return store.names("", true).stream()
        .filter(ProjectFolder::isName)
        .filter(folder -> projects.isEmpty() || projects.contains(folder))
        .map(folder -> new ProjectFolder(store, folder))
        .toList();
  }
}
