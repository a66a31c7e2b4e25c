package dev.recollect.feature.knowledge.store;

import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.format.FileKind;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import java.nio.file.Files;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** One project's folder in a store. It need not exist yet. */
public record ProjectFolder(Store store, String name) {
  public static final String CONFIG = "phren.project.yaml";
  public static final String FINDINGS = "FINDINGS.md";
  public static final String TASKS = "tasks.md";
  public static final String TRUTHS = "truths.md";
  public static final String REVIEW = "review.md";
  public static final String TOPICS = "topic-config.json";

  /** Ends the name of an archived project's folder. */
  public static final String ARCHIVED = ".archived";

  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}_-]{0,99}");
  private static final Set<String> RESERVED = Set.of("profiles", "templates", "all");

  public ProjectFolder {
    if (!isName(name)) {
      throw new UsageException(
          "'%s' cannot name a project; use up to 100 letters, digits, '-' and '_', other than 'all', 'profiles' and 'templates'"
              .formatted(Texts.cut(name, 60)));
    }
  }

  public static boolean isName(String name) {
    return NAME.matcher(name).matches() && !RESERVED.contains(name.toLowerCase(Locale.ROOT));
  }

  /** The nearest name that phren accepts too, unless the letters are of another script. */
  public static String nameFor(String wish) {
    String name =
        Normalizer.normalize(wish, Normalizer.Form.NFD)
            .replaceAll("(?<=\\p{IsLatin})\\p{M}+", "")
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^\\p{L}\\p{M}\\p{N}_-]+", "-")
            .replaceAll("^[-_]+|-+$", "");
    name =
        Normalizer.normalize(
            name.substring(0, Texts.boundary(name, Math.min(name.length(), 90))),
            Normalizer.Form.NFC);
    return isName(name) && !name.equals(Note.GLOBAL)
        ? name
        : (name + "-project").replaceFirst("^-", "");
  }

  public boolean exists() {
    return Files.isDirectory(store.resolve(name));
  }

  public boolean isGlobal() {
    return name.equals(Note.GLOBAL);
  }

  /** A file's path from the store's root, in the letter case that it has on disk. */
  public String path(String file) {
    String plain = name + "/" + file;
    if (!store.resolve(plain).startsWith(store.root().resolve(name))) {
      throw new UsageException(
          "'%s' is not a path inside the project %s".formatted(Texts.cut(file, 100), name));
    }
    return file.contains("/") || store.has(plain)
        ? plain
        : store.names(name, false).stream()
            .filter(file::equalsIgnoreCase)
            .findFirst()
            .map(found -> name + "/" + found)
            .orElse(plain);
  }

  /** Where its tidied tasks are, from the store's root. */
  public String taskArchive() {
    return ".config/task-archive/" + name + ".md";
  }

  public MarkdownLines read(String file) {
    return store.read(path(file));
  }

  public JsonNode config() {
    return store.data(name + "/" + CONFIG);
  }

  /** Every file's path from this folder. */
  public List<String> files() {
    return store.walk(name).stream().map(file -> file.path().substring(name.length() + 1)).toList();
  }

  public List<String> files(FileKind kind) {
    return files().stream().filter(file -> isMarkdown(file) && FileKind.of(file) == kind).toList();
  }

  /**
   * An entry's id starts with the key in its file, so that people see one id, whole or shortened.
   */
  public ItemId idOf(Note.Kind kind, String key) {
    long hash = ItemId.of(SourceType.NOTE, store.name(), name, kind.label(), key).hash();
    return new ItemId(
        SourceType.NOTE,
        key.length() == 8 && key.chars().allMatch(HexFormat::isHexDigit)
            ? (HexFormat.fromHexDigitsToLong(key) << 32) | (hash >>> 32)
            : hash);
  }

  public static boolean isMarkdown(String path) {
    return path.regionMatches(true, path.length() - 3, ".md", 0, 3);
  }
}
