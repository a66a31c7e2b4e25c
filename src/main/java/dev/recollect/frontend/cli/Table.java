package dev.recollect.frontend.cli;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lines up rows of text in columns. */
final class Table {
  private Table() {}

  static String of(List<List<String>> rows) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    rows.forEach(
        row ->
            IntStream.range(0, row.size() - 1)
                .forEach(
                    column -> widths[column] = Math.max(widths[column], row.get(column).length())));
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(
                        column ->
                            row.get(column)
                                + " "
                                    .repeat(Math.max(0, widths[column] - row.get(column).length())))
                    .collect(Collectors.joining("  "))
                    .stripTrailing())
        .collect(Collectors.joining("\n"));
  }

  static <E> String of(List<E> rows, String none, Function<E, List<String>> cells) {
    return rows.isEmpty() ? none : of(rows.stream().map(cells).toList());
  }

  static <E> String lines(List<E> rows, String none, Function<E, String> line) {
    return rows.isEmpty() ? none : rows.stream().map(line).collect(Collectors.joining("\n"));
  }

  static String minute(Instant time, ZoneId zone) {
    return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT).format(time.atZone(zone));
  }

  static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }
}
