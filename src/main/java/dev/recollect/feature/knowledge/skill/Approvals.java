package dev.recollect.feature.knowledge.skill;

import dev.recollect.component.git.Git;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.knowledge.store.LocalState;
import dev.recollect.feature.knowledge.store.RegisteredStore;
import dev.recollect.feature.knowledge.store.Store;
import dev.recollect.feature.knowledge.store.StoreAccess;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which skills may take effect on this machine. A skill instructs agents, so one that was written
 * elsewhere waits until someone here approves that very content. One that is written here needs no
 * approval.
 */
public final class Approvals {
  private static final String FILE = "skill-approvals.json";
  private static final String WAITING = "waiting";
  private static final Pattern IN_SKILL = Pattern.compile("[^/]+/skills/[^/]+");

  private final StoreAccess access;
  private final Map<Store, Predicate<Skill>> ownWork = new HashMap<>();

  public Approvals(StoreAccess access) {
    this.access = access;
  }

  /** Call before a commit, after which git no longer tells what was written here. */
  public void rememberOwn(RegisteredStore registered) {
    List<Skill> own =
        registered.projectFolders().stream()
            .flatMap(projectFolder -> Skill.on(projectFolder).stream())
            .filter(this::isApproved)
            .toList();
    approve(own);
  }

  /**
   * Call before these files of another machine are written, so that a crash cannot make them look
   * like ours.
   */
  public void expect(Store store, List<String> paths) {
    List<String> roots =
        paths.stream()
            .map(IN_SKILL::matcher)
            .filter(Matcher::lookingAt)
            .map(Matcher::group)
            .toList();
    if (!roots.isEmpty()) {
      adoptPhrens();
      access
          .local()
          .update(FILE, file -> roots.forEach(root -> file.put(keyOf(store, root), WAITING)));
    }
  }

  void approve(List<Skill> skills) {
    if (!skills.isEmpty()) {
      adoptPhrens();
      access
          .local()
          .update(
              FILE, file -> skills.forEach(skill -> file.put(keyOf(skill), skill.fingerprint())));
    }
  }

  /** With a version, refuses unless the files are still those that were shown under it. */
  void approve(Skill skill, @Nullable String version) {
    String fingerprint = skill.fingerprint();
    if (version != null && !version.equals(Skill.versionOf(fingerprint))) {
      throw KnowledgeException.changedMeanwhile();
    }
    adoptPhrens();
    access.local().update(FILE, file -> file.put(keyOf(skill), fingerprint));
  }

  boolean isApproved(Skill skill) {
    adoptPhrens();
    String known = access.local().data(FILE).path(keyOf(skill)).asString("");
    return known.equals(skill.fingerprint())
        || (!known.equals(WAITING)
            && ownWork.computeIfAbsent(skill.projectFolder().store(), this::ownWorkIn).test(skill));
  }

  /** What phren had already put into effect on this machine stays in effect. */
  private void adoptPhrens() {
    if (access.storage().writable()
        && !access.store().has(access.local().path(FILE))
        && access.local().data(LocalState.PREFERENCES).has("installedVersion")) {
      access
          .local()
          .update(
              FILE,
              file ->
                  access.registeredStores().getFirst().projectFolders().stream()
                      .flatMap(projectFolder -> Skill.on(projectFolder).stream())
                      .forEach(skill -> file.put(keyOf(skill), skill.fingerprint())));
    }
  }

  private Predicate<Skill> ownWorkIn(Store store) {
    if (!store.has(".git") || Git.in(store.root(), "remote").output().isBlank()) {
      boolean own = store.equals(access.store()) && !store.isInsideProject();
      return _ -> own;
    }
    List<String> uncommitted =
        Stream.of(
                Git.in(store.root(), "status", "--porcelain", "-z", "-uall", "--no-renames")
                    .output()
                    .split("\0", -1))
            .filter(line -> line.length() > 3)
            .map(line -> line.substring(3))
            .toList();
    return skill ->
        uncommitted.containsAll(skill.files())
            || (access.local().data(FILE).has(keyOf(skill))
                && uncommitted.stream().anyMatch(skill::holds));
  }

  private String keyOf(Skill skill) {
    return keyOf(skill.projectFolder().store(), skill.root());
  }

  private String keyOf(Store store, String root) {
    return store.equals(access.store()) ? root : store.root() + "/" + root;
  }
}
