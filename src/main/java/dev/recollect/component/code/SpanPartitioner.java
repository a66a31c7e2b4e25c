package dev.recollect.component.code;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Divides all of a file's lines among its definitions. */
final class SpanPartitioner {
  /** A class of up to this many lines is about one thing, and stays whole. */
  private static final int SMALL_CLASS = 15;

  /** A field or a getter with a short comment says too little to be a hit of its own. */
  private static final int TINY_MEMBER = 4;

  private static final int TINY_CHARACTERS = 240;
  private static final int LONGEST_RUN = 30;

  private final SourceLines lines;
  private final List<Part> parts = new ArrayList<>();

  private SpanPartitioner(SourceLines lines) {
    this.lines = lines;
  }

  static List<Span> of(SourceLines lines, List<Definition> definitions) {
    SpanPartitioner layout = new SpanPartitioner(lines);
    layout.divide(0, lines.count(), definitions, null);
    return layout.parts.stream()
        .flatMap(
            part -> lines.spans(part.from, part.to, part.symbol, List.copyOf(part.names)).stream())
        .toList();
  }

  private void divide(int from, int to, List<Definition> definitions, @Nullable String owner) {
    int done = from;
    for (Definition definition : definitions) {
      int start = Math.clamp(definition.from(), done, to);
      int end = Math.clamp(definition.to(), start, to);
      addGap(done, start, owner);
      add(definition, start, end, owner);
      done = end;
    }
    addGap(done, to, owner);
  }

  private void add(Definition definition, int from, int to, @Nullable String owner) {
    String symbol = owner == null ? definition.symbol() : owner + "." + definition.symbol();
    if (from == to) {
      // It shares its line with the definition before it.
      if (!parts.isEmpty()) {
        definition.names().forEach(parts.getLast().names::add);
      }
    } else if (to - from > SMALL_CLASS && !definition.members().isEmpty()) {
      int first = parts.size();
      parts.add(new Part(from, from + 1, symbol, symbol, true));
      parts.get(first).names.add(definition.name());
      divide(from + 1, to, definition.members(), symbol);
    } else {
      int limit = owner == null && !definition.value() ? 0 : TINY_MEMBER;
      boolean tiny = to - from <= limit && lines.characters(from, to) <= TINY_CHARACTERS;
      Part part =
          new Part(from, to, symbol, owner, tiny && (definition.value() || isOneLiner(from, to)));
      definition.names().forEach(part.names::add);
      append(part);
    }
  }

  private boolean isOneLiner(int from, int to) {
    return IntStream.range(from, to).filter(line -> hasWords(lines.line(line))).count() <= 2;
  }

  private void addGap(int from, int to, @Nullable String owner) {
    String text = lines.text(from, to);
    if (text.isBlank()) {
      return;
    }
    if (!parts.isEmpty() && !hasWords(text.replace("end", ""))) {
      parts.getLast().to = to;
    } else {
      append(new Part(from, to, owner, owner, true));
    }
  }

  private void append(Part part) {
    Part last = parts.isEmpty() ? null : parts.getLast();
    if (last != null
        && last.joins
        && part.joins
        && Objects.equals(last.owner, part.owner)
        && (part.to - last.from <= LONGEST_RUN || last.to - last.from == 1)) {
      last.to = part.to;
      last.symbol = part.owner;
      last.names.addAll(part.names);
    } else {
      parts.add(part);
    }
  }

  private static boolean hasWords(String text) {
    return text.chars().anyMatch(Character::isLetterOrDigit);
  }

  /** A span in the making. Neighbours that both join become one, named after their owner. */
  private static final class Part {
    final int from;
    final @Nullable String owner;
    final boolean joins;
    final Set<String> names = new LinkedHashSet<>();
    int to;
    @Nullable String symbol;

    Part(int from, int to, @Nullable String symbol, @Nullable String owner, boolean joins) {
      this.from = from;
      this.to = to;
      this.symbol = symbol;
      this.owner = owner;
      this.joins = joins;
    }
  }
}
