package dev.recollect.base.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/** One reading of {@code config.toml}. An edit changes only its own lines, so comments survive. */
public final class ConfigFile {
  /** A key's value as words, and the line it starts on. */
  record Entry(List<String> words, int line) {}

  private static final AtomicReference<@Nullable ConfigFile> LAST_READ = new AtomicReference<>();

  private final Path path;
  private final String text;
  private final Map<String, Entry> entries = new LinkedHashMap<>();

  /** As if the file held nothing. */
  public static ConfigFile empty(Path home) {
    return new ConfigFile(pathIn(home), "");
  }

  private ConfigFile(Path path, String text) {
    this.path = path;
    this.text = text;
    if (text.isBlank()) {
      return;
    }
    TomlParseResult toml = Toml.parse(text);
    if (toml.hasErrors()) {
      TomlParseError error = toml.errors().getFirst();
      throw new RecollectException(
          "%s, line %d: %s. Correct that line; text needs straight quotes, as in model = \"none\"."
              .formatted(path, error.position().line(), error.getMessage()));
    }
    for (List<String> key : toml.keyPathSet()) {
      String name = normalKey(String.join(".", key));
      Entry entry =
          new Entry(
              wordsOf(toml.get(key)).toList(), requireNonNull(toml.inputPositionOf(key)).line());
      Entry twin = entries.put(name, entry);
      if (twin != null) {
        throw new RecollectException(
            "%s, lines %d and %d: both set %s; delete one"
                .formatted(
                    path,
                    Math.min(twin.line(), entry.line()),
                    Math.max(twin.line(), entry.line()),
                    name));
      }
    }
  }

  private static Stream<String> wordsOf(@Nullable Object value) {
    return switch (value) {
      case TomlArray array -> array.toList().stream().flatMap(ConfigFile::wordsOf);
      case TomlTable table -> table.toMap().values().stream().flatMap(ConfigFile::wordsOf);
      case null, default -> Stream.of(String.valueOf(value));
    };
  }

  public static Path pathIn(Path home) {
    return home.resolve("config.toml");
  }

  /** Every request reads the file, but only a changed one is parsed again. */
  public static ConfigFile read(Path home) {
    Path path = pathIn(home);
    String text = TextFiles.readIfPresent(path).replaceAll("\r(?!\n)", "\n");
    ConfigFile last = LAST_READ.get();
    if (last == null || !last.path.equals(path) || !last.text.equals(text)) {
      last = new ConfigFile(path, text);
      LAST_READ.set(last);
    }
    return last;
  }

  static String normalKey(String key) {
    return key.strip().toLowerCase(Locale.ROOT).replace('-', '_');
  }

  public Path path() {
    return path;
  }

  Optional<Entry> entry(Setting<?> setting) {
    return Optional.ofNullable(entries.get(setting.key()));
  }

  /** A sentence for each key that is no setting. */
  public List<String> warnings() {
    return entries.entrySet().stream()
        .filter(entry -> Options.find(entry.getKey()).isEmpty())
        .map(
            entry ->
                "%s, line %d: there is no setting '%s'; `recollect config show` lists them"
                    .formatted(path, entry.getValue().line(), entry.getKey()))
        .toList();
  }

  public <T> void set(Setting<T> setting, T value) {
    replace(setting, setting.key() + " = " + setting.kind().toToml().apply(value));
  }

  public void unset(Setting<?> setting) {
    replace(setting, null);
  }

  private void replace(Setting<?> setting, @Nullable String assignment) {
    List<String> lines = new ArrayList<>(text.lines().toList());
    // A new key goes above any table, or it would belong to that table.
    int at =
        IntStream.range(0, lines.size())
            .filter(
                line -> lines.get(line).strip().startsWith("[") && isWhole(lines.subList(0, line)))
            .findFirst()
            .orElse(lines.size());
    Entry old = entries.get(setting.key());
    String comment = "";
    if (old != null) {
      at = old.line() - 1;
      int end = at + 1;
      while (end < lines.size() && !isWhole(lines.subList(at, end))) {
        end++;
      }
      comment = end == at + 1 ? trailingComment(lines.get(at)) : "";
      lines.subList(at, end).clear();
    }
    if (assignment != null) {
      lines.add(at, assignment + comment);
    }
    String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
    if (!isWhole(lines)) {
      throw new RecollectException(
          "%s uses the name %s for something else; edit it by hand".formatted(path, setting.key()));
    }
    try {
      TextFiles.write(
          path,
          lines.stream().map(line -> line + lineEnd).collect(Collectors.joining()).getBytes(UTF_8));
    } catch (IOException e) {
      throw RecollectException.cannot("write", path, e);
    }
  }

  /** False for lines that stop inside an array or a string. */
  private static boolean isWhole(List<String> lines) {
    return !Toml.parse(String.join("\n", lines)).hasErrors();
  }

  private static String trailingComment(String line) {
    for (int at = line.indexOf('#'); at >= 0; at = line.indexOf('#', at + 1)) {
      if (isWhole(List.of(line.substring(0, at)))) {
        return " " + line.substring(at);
      }
    }
    return "";
  }
}
