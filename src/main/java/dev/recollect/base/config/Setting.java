package dev.recollect.base.config;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One setting: its key in {@code config.toml}, its default, and the variables that override both.
 * Its own variable is the key in capitals after {@code RECOLLECT_}.
 *
 * @param inherited the variables of the replaced tools that mean the same, strongest first
 */
public record Setting<T>(
    String key, ValueKind<T> kind, T fallback, String help, List<Inherited> inherited) {

  /** Another tool's variable, and how its value reads as ours; an empty result leaves it unused. */
  public record Inherited(String variable, Function<String, Optional<String>> translate) {}

  public Setting(String key, ValueKind<T> kind, T fallback, String help) {
    this(key, kind, fallback, help, List.of());
  }

  public Setting<T> orVariable(String variable) {
    return orVariable(variable, Optional::of);
  }

  public Setting<T> orVariable(String variable, Function<String, Optional<String>> translate) {
    List<Inherited> all =
        Stream.concat(inherited.stream(), Stream.of(new Inherited(variable, translate))).toList();
    return new Setting<>(key, kind, fallback, help, all);
  }

  public String variable() {
    return "RECOLLECT_" + key.toUpperCase(Locale.ROOT);
  }
}
