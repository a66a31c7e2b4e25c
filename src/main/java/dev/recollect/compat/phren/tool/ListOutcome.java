package dev.recollect.compat.phren.tool;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The outcome of a tool that takes a list. One item's failure does not stop the rest; if none
 * succeeds, the call fails.
 */
record ListOutcome<R>(List<R> done, List<Failed> failed) {
  private static final int MOST = 1_000;

  record Failed(String text, String reason) {}

  static <R> ListOutcome<R> of(List<String> items, Function<String, R> work) {
    if (items.isEmpty() || items.size() > MOST) {
      throw new UsageException("give from 1 to %d items, not %d".formatted(MOST, items.size()));
    }
    ListOutcome<R> batch = new ListOutcome<>(new ArrayList<>(), new ArrayList<>());
    RecollectException first = null;
    for (String item : items) {
      try {
        batch.done().add(work.apply(item));
      } catch (RecollectException e) {
        first = requireNonNullElse(first, e);
        batch.failed().add(new Failed(Texts.cut(item, 200), String.valueOf(e.getMessage())));
      }
    }
    if (batch.done().isEmpty()) {
      throw requireNonNull(first);
    }
    return batch;
  }

  <T> List<T> each(Function<R, T> part) {
    return done.stream().map(part).toList();
  }

  List<String> errors() {
    return failed.stream().map(one -> one.text() + ": " + one.reason()).toList();
  }
}
