package dev.recollect.feature.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.BoundedReads;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.TextFiles;
import dev.recollect.component.agent.Agents;
import dev.recollect.component.agent.spi.SkillFolders;
import dev.recollect.component.git.Worktree;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.skill.Skill;
import dev.recollect.feature.knowledge.skill.SkillManifest;
import dev.recollect.feature.knowledge.skill.Skills;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.Store;
import dev.recollect.feature.knowledge.store.StoreAccess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/**
 * Copies the skills in force to where the wired agents look. They are copies and not links, since a
 * link would put a pulled change into effect before it is approved. Only files that this wrote, and
 * that nobody has changed since, are ever replaced or removed.
 */
public final class SkillCopier {
  /** {@code leftAlone} names what stands in the way of a copy. */
  public record Request(
      @Help("From now on, also copy this project's own skills into this work tree") boolean here)
      implements KnowledgeOperation<Report> {
    @Override
    public Report run(StoreAccess access) {
      return sync(access, here);
    }
  }

  public record Report(List<String> written, List<String> removed, List<String> leftAlone) {}

  /**
   * @param store the store that is mirrored; a command that uses another changes nothing unasked
   * @param checkouts by its folder, the project of each work tree for which copies were asked
   * @param files the hash of each copy, as written
   */
  record Mirrored(String store, Map<String, String> checkouts, Map<String, String> files) {}

  /** A skill's files, or a manifest: written as a whole or not at all. */
  private record Unit(Path root, Map<Path, byte[]> files, Set<Path> executable) {}

  private final Environment environment;
  private final Mirrored state;
  private final Report report = new Report(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());

  private SkillCopier(Environment environment) {
    this.environment = environment;
    this.state = read(environment);
  }

  /**
   * Mirrors this store from now on; with {@code here}, its project's skills into the caller's work
   * tree too.
   */
  public static Report sync(StoreAccess access, boolean here) {
    synchronized (Wiring.EDITING) {
      SkillCopier mirror = new SkillCopier(access.caller().environment());
      if (here) {
        Worktree tree = access.place().tree();
        if (tree == null) {
          throw new UsageException("this folder is not in a git repository; run this in one");
        }
        mirror.state.checkouts().put(tree.root().toString(), access.projectFolderFor(null).name());
      }
      return mirror.apply(mirror.wanted(access), access.store().root().toString());
    }
  }

  /** Follows a change, if this store is the one that is mirrored. */
  public static void refresh(StoreAccess access) {
    if (read(access.caller().environment()).store().equals(access.store().root().toString())) {
      sync(access, false);
    }
  }

  static Report removeAll(Environment environment) {
    SkillCopier mirror = new SkillCopier(environment);
    mirror.state.checkouts().clear();
    return mirror.apply(List.of(), "");
  }

  static List<String> copies(Environment environment) {
    return List.copyOf(read(environment).files().keySet());
  }

  private List<Unit> wanted(StoreAccess access) {
    Skills skills = new Skills(access);
    List<SkillFolders> folders =
        InstallRecord.read(environment).apps().stream()
            .flatMap(agent -> Agents.of(agent).skills(environment).stream())
            .toList();
    List<Unit> units = new ArrayList<>();
    SkillManifest global = skills.manifest(access.global());
    folders.stream()
        .map(SkillFolders::user)
        .distinct()
        .forEach(folder -> units.addAll(unitsOf(access, global, folder)));
    state.checkouts().keySet().removeIf(root -> !Files.isDirectory(Path.of(root)));
    state
        .checkouts()
        .forEach(
            (root, project) ->
                access
                    .find(project)
                    .map(skills::manifest)
                    .ifPresent(
                        own ->
                            folders.stream()
                                .map(SkillFolders::inProject)
                                .distinct()
                                .forEach(
                                    folder ->
                                        units.addAll(
                                            unitsOf(access, own, Path.of(root, folder))))));
    return units;
  }

  /** A project's folder gets its own skills only, as agents see the global ones everywhere. */
  private static List<Unit> unitsOf(StoreAccess access, SkillManifest manifest, Path folder) {
    List<Unit> units = new ArrayList<>();
    for (SkillManifest.Listed listed : manifest.visible()) {
      access.projectFolders().stream()
          .filter(
              projectFolder ->
                  projectFolder.name().equals(listed.source())
                      && listed.source().equals(manifest.scope()))
          .flatMap(projectFolder -> Skill.on(projectFolder).stream())
          .filter(
              skill ->
                  skill
                      .projectFolder()
                      .store()
                      .resolve(skill.main())
                      .toString()
                      .equals(listed.path()))
          .forEach(skill -> units.add(unitOf(skill, folder.resolve(skill.name()))));
    }
    if (!units.isEmpty()) {
      ObjectNode whole = JsonAndYaml.JSON.valueToTree(manifest);
      units.add(manifestAt(folder.resolveSibling(SkillManifest.FILE), whole));
      units.add(
          manifestAt(
              folder.resolveSibling("skill-commands.json"), whole.deepCopy().without("skills")));
    }
    return units;
  }

  private static Unit unitOf(Skill skill, Path root) {
    Store store = skill.projectFolder().store();
    Unit unit = new Unit(root, new LinkedHashMap<>(), new HashSet<>());
    for (String file : skill.files()) {
      boolean main = file.equals(skill.main());
      Path copy = root.resolve(main ? "SKILL.md" : file.substring(skill.root().length() + 1));
      // Agents read front matter only as plain UTF-8.
      unit.files().put(copy, main ? skill.read().content().getBytes(UTF_8) : store.bytes(file));
      if (Files.isExecutable(store.resolve(file))) {
        unit.executable().add(copy);
      }
    }
    return unit;
  }

  /** A manifest that differs only in its time is kept as it is. */
  private static Unit manifestAt(Path file, ObjectNode manifest) {
    byte[] content = (JsonAndYaml.indented(manifest) + "\n").getBytes(UTF_8);
    try {
      byte[] present = BoundedReads.bytes(file);
      if (JsonAndYaml.JSON.readTree(present) instanceof ObjectNode old
          && old.without("generatedAt").equals(manifest.deepCopy().without("generatedAt"))) {
        content = present;
      }
    } catch (IOException | JacksonException _) {
      // There is none to keep.
    }
    return new Unit(file, Map.of(file, content), Set.of());
  }

  private Report apply(List<Unit> units, String store) {
    Set<String> stale = new TreeSet<>(state.files().keySet());
    try {
      for (Unit unit : units) {
        unit.files().keySet().forEach(file -> stale.remove(file.toString()));
        if (isFree(unit)) {
          write(unit);
        } else {
          report.leftAlone().add(unit.root().toString());
        }
      }
      for (String file : stale) {
        remove(Path.of(file));
      }
    } catch (IOException e) {
      throw new RecollectException(
          "skills could not be copied to the agents: " + e + "; check that folder's permissions",
          e);
    } finally {
      save(new Mirrored(store, state.checkouts(), state.files()));
    }
    return report;
  }

  private boolean isFree(Unit unit) throws IOException {
    boolean ours =
        state.files().keySet().stream().anyMatch(file -> Path.of(file).startsWith(unit.root()));
    if (Files.isSymbolicLink(unit.root()) || (!ours && Files.exists(unit.root()))) {
      return false;
    }
    for (Path file : unit.files().keySet()) {
      if (Files.exists(file) && !isAsWritten(file)) {
        return false;
      }
    }
    return true;
  }

  private void write(Unit unit) throws IOException {
    for (Map.Entry<Path, byte[]> copy : unit.files().entrySet()) {
      Path file = copy.getKey();
      String hash = Hashes.hex(Hashes.of(copy.getValue()));
      if (!Files.exists(file) || !hash.equals(state.files().get(file.toString()))) {
        TextFiles.write(file, copy.getValue());
        state.files().put(file.toString(), hash);
        report.written().add(file.toString());
      }
      boolean _ = file.toFile().setExecutable(unit.executable().contains(file));
    }
  }

  private void remove(Path file) throws IOException {
    if (Files.exists(file) && !isAsWritten(file)) {
      report.leftAlone().add(file.toString());
    } else if (Files.deleteIfExists(file)) {
      report.removed().add(file.toString());
      // Deleting stops at the first folder that holds something else.
      Path folder = file.getParent();
      while (folder != null && isInSkill(folder) && folder.toFile().delete()) {
        folder = folder.getParent();
      }
    }
    state.files().remove(file.toString());
  }

  private static boolean isInSkill(Path folder) {
    return folder.toString().contains("/skills/");
  }

  private boolean isAsWritten(Path file) throws IOException {
    return Hashes.hex(Hashes.of(BoundedReads.bytes(file)))
        .equals(state.files().get(file.toString()));
  }

  private static Path fileOf(Environment environment) {
    return InstallRecord.folder(environment).resolve("skills.json");
  }

  private static Mirrored read(Environment environment) {
    return InstallRecord.load(fileOf(environment), Mirrored.class)
        .orElseGet(() -> new Mirrored("", new TreeMap<>(), new TreeMap<>()));
  }

  private void save(Mirrored next) {
    if (!next.equals(read(environment))) {
      InstallRecord.store(fileOf(environment), next);
    }
  }
}
