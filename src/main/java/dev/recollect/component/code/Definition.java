package dev.recollect.component.code;

import java.util.List;
import java.util.stream.Stream;

/**
 * Something with a name, and its lines, leading comments included.
 *
 * @param symbol the name as it is cited, with its receiver or scope where the code gives one
 * @param value whether it is a field, constant or alias
 */
record Definition(String symbol, int from, int to, boolean value, List<Definition> members) {
  /** The plain names of this and all within it. */
  Stream<String> names() {
    return Stream.concat(Stream.of(name()), members.stream().flatMap(Definition::names));
  }

  String name() {
    return symbol.substring(symbol.lastIndexOf('.') + 1);
  }
}
