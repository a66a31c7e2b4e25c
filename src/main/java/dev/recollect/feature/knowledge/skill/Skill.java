package dev.recollect.feature.knowledge.skill;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.Store;
import java.security.MessageDigest;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A skill as it lies in a store. Its identity is the name of its file or folder, in any letter
 * case.
 *
 * @param root its file or folder, from the store's root
 * @param main the file with the front matter, likewise
 */
public record Skill(ProjectFolder projectFolder, String name, String root, String main) {
  public static List<Skill> on(ProjectFolder projectFolder) {
    Store store = projectFolder.store();
    if (!projectFolder.exists() || !store.names(projectFolder.name(), true).contains("skills")) {
      return List.of();
    }
    String folder = projectFolder.name() + "/skills/";
    Stream<Skill> flat =
        store.names(folder, false).stream()
            .filter(ProjectFolder::isMarkdown)
            .map(
                file ->
                    new Skill(
                        projectFolder,
                        file.substring(0, file.length() - 3),
                        folder + file,
                        folder + file));
    Stream<Skill> folders =
        store.names(folder, true).stream()
            .flatMap(
                name ->
                    store.names(folder + name, false).stream()
                        .filter("SKILL.md"::equalsIgnoreCase)
                        .limit(1)
                        .map(
                            file ->
                                new Skill(
                                    projectFolder,
                                    name,
                                    folder + name,
                                    folder + name + "/" + file)));
    return Stream.concat(folders, flat)
        .filter(skill -> !skill.name.isEmpty() && !skill.name.startsWith("."))
        .sorted(Comparator.comparing(Skill::identity))
        .toList();
  }

  /** Where a new skill of this name belongs. */
  static Skill flat(ProjectFolder projectFolder, String name) {
    if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N}_-]{0,99}")) {
      throw new UsageException(
          "'%s' cannot name a skill; use letters, digits, '-' and '_'"
              .formatted(Texts.cut(name, 60)));
    }
    String file = projectFolder.path("skills/" + name + ".md");
    return new Skill(projectFolder, name, file, file);
  }

  public boolean isFolder() {
    return !root.equals(main);
  }

  /** Every file of it, from the store's root. */
  public List<String> files() {
    return projectFolder.store().walk(root).stream().map(Store.Listed::path).toList();
  }

  public SkillFile read() {
    return SkillFile.of(projectFolder.store().read(main).text());
  }

  String identity() {
    return name.toLowerCase(Locale.ROOT);
  }

  /** Changes with any of its files, since a folder may hold scripts. */
  String fingerprint() {
    MessageDigest digest = Hashes.sha256();
    for (String file : files()) {
      digest.update((file + "\0").getBytes(UTF_8));
      digest.update(Hashes.sha256().digest(projectFolder.store().bytes(file)));
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  /** Enough of the fingerprint that nobody can forge it, and little enough to paste. */
  String version() {
    return versionOf(fingerprint());
  }

  static String versionOf(String fingerprint) {
    return fingerprint.substring(0, 32);
  }

  boolean holds(String path) {
    return path.equals(root) || path.startsWith(root + "/");
  }
}
