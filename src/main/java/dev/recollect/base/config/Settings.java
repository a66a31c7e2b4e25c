package dev.recollect.base.config;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The settings of one request: our variable, then a replaced tool's, then the file, then the
 * default.
 */
public record Settings(Environment environment, ConfigFile file) {

  public enum Source {
    VARIABLE,
    FILE,
    DEFAULT
  }

  /** A value, and where it came from. */
  public record Resolved<T>(T value, Source source, String origin) {}

  public static Settings of(Environment environment) {
    return new Settings(environment, ConfigFile.read(environment.dataHome()));
  }

  public <T> T get(Setting<T> setting) {
    return resolve(setting).value();
  }

  /** A list of paths; a relative one starts at the user's home, so it means the same everywhere. */
  public List<Path> paths(Setting<List<String>> setting) {
    Environment atHome = environment.in(environment.userHome());
    return get(setting).stream().map(atHome::resolve).toList();
  }

  public <T> Resolved<T> resolve(Setting<T> setting) {
    Optional<String> own = environment.variable(setting.variable());
    if (own.isPresent()) {
      return parse(setting, setting.kind().wordsOf(own.get()), Source.VARIABLE, setting.variable());
    }
    for (Setting.Inherited inherited : setting.inherited()) {
      Optional<String> value =
          environment.variable(inherited.variable()).flatMap(inherited.translate());
      if (value.isPresent()) {
        return parse(
            setting, setting.kind().wordsOf(value.get()), Source.VARIABLE, inherited.variable());
      }
    }
    return inFile(setting);
  }

  /** The value with no variable applied. */
  public <T> Resolved<T> inFile(Setting<T> setting) {
    return file.entry(setting)
        .map(
            entry ->
                parse(setting, entry.words(), Source.FILE, file.path() + ", line " + entry.line()))
        .orElseGet(() -> new Resolved<>(setting.fallback(), Source.DEFAULT, "default"));
  }

  private static <T> Resolved<T> parse(
      Setting<T> setting, List<String> words, Source source, String origin) {
    T value =
        setting
            .kind()
            .parse()
            .apply(words)
            .orElseThrow(
                () ->
                    new RecollectException(
                        "%s: '%s' is no value for %s; expected %s"
                            .formatted(
                                origin,
                                Texts.cut(String.join(" ", words), 60),
                                setting.key(),
                                setting.kind().expected())));
    return new Resolved<>(value, source, origin);
  }
}
