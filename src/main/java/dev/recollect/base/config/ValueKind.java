package dev.recollect.base.config;

import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Json;
import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * How a setting's value is read and written. Every source gives a list of words: one for a plain
 * value, several for an array.
 *
 * @param expected completes "expected …" in an error
 */
public record ValueKind<T>(
    String expected,
    boolean isList,
    Function<List<String>, Optional<T>> parse,
    Function<T, String> toToml) {

  public static final ValueKind<String> TEXT = single("text", Optional::of, ValueKind::quote);

  public static final ValueKind<Boolean> SWITCH =
      single(
          "true or false",
          word ->
              switch (word.toLowerCase(Locale.ROOT)) {
                case "1", "true", "yes", "on" -> Optional.of(true);
                case "0", "false", "no", "off" -> Optional.of(false);
                default -> Optional.empty();
              },
          String::valueOf);

  public static final ValueKind<Integer> COUNT =
      single(
          "a whole number, 0 or more",
          word -> word.matches("\\d{1,9}") ? Optional.of(Integer.valueOf(word)) : Optional.empty(),
          String::valueOf);

  public static final ValueKind<Integer> PORT =
      single(
          "a port, from 0 to 65535",
          word -> COUNT.parse.apply(List.of(word)).filter(port -> port <= 65_535),
          String::valueOf);

  public static final ValueKind<List<String>> PATHS =
      new ValueKind<>(
          "a list of paths",
          true,
          words -> Optional.of(words.stream().filter(word -> !word.isBlank()).toList()),
          paths ->
              paths.stream().map(ValueKind::quote).collect(Collectors.joining(", ", "[", "]")));

  public static <E extends Enum<E>> ValueKind<E> choice(Class<E> type) {
    List<E> constants = List.of(type.getEnumConstants());
    return single(
        constants.stream().map(Choices::label).collect(Collectors.joining(" or ")),
        word ->
            constants.stream()
                .filter(constant -> constant.name().equalsIgnoreCase(word))
                .findFirst(),
        constant -> quote(Choices.label(constant)));
  }

  /** A variable holds a list as {@code PATH} does. */
  List<String> wordsOf(String variable) {
    return isList ? List.of(variable.split(File.pathSeparator, -1)) : List.of(variable);
  }

  private static <T> ValueKind<T> single(
      String expected, Function<String, Optional<T>> parse, Function<T, String> toToml) {
    return new ValueKind<>(
        expected,
        false,
        words -> words.size() == 1 ? parse.apply(words.getFirst().strip()) : Optional.empty(),
        toToml);
  }

  /** TOML's basic strings take JSON's escapes. */
  private static String quote(String text) {
    return Json.MAPPER.writeValueAsString(text);
  }
}
