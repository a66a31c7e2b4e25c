package dev.recollect.config;

import org.tomlj.Toml;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/** What came of parsing a text as TOML. */
public sealed interface TomlReading {
  record Valid(TomlTable table) implements TomlReading {}

  record Mistake(int line, String reason) implements TomlReading {}

  record TooDeep() implements TomlReading {}

  static TomlReading of(String text) {
    try {
      TomlParseResult parsed = Toml.parse(text);
      return parsed.hasErrors() ? mistake(parsed.errors().getFirst()) : new Valid(parsed);
    } catch (TomlParseError error) {
      // The library lists most mistakes, but throws those in a table's header.
      return mistake(error);
    } catch (StackOverflowError _) {
      return new TooDeep();
    }
  }

  static boolean isValid(String text) {
    return of(text) instanceof Valid;
  }

  private static Mistake mistake(TomlParseError error) {
    return new Mistake(error.position().line(), String.valueOf(error.getMessage()));
  }
}
