package dev.recollect.component.embed;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * What a transformer makes of each token by itself. A token is run when a text first has it, since
 * one user's texts have only a third of the vocabulary. Safe for many threads.
 */
public final class TokenVectors {
  private final Function<String, long[]> splitter;
  private final Function<long[], List<float[]>> transformer;
  private final Map<Long, float[]> known = new ConcurrentHashMap<>();

  TokenVectors(Function<String, long[]> splitter, Function<long[], List<float[]>> transformer) {
    this.splitter = splitter;
    this.transformer = transformer;
  }

  /** The tokens of each text, all of which then have a {@link #vectorOf}. */
  List<long[]> tokensOf(List<String> texts) {
    List<long[]> tokens = texts.stream().map(splitter).toList();
    long[] unknown =
        tokens.stream()
            .flatMapToLong(LongStream::of)
            .filter(token -> !known.containsKey(token))
            .distinct()
            .toArray();
    List<float[]> made = unknown.length == 0 ? List.of() : transformer.apply(unknown);
    for (int i = 0; i < unknown.length; i++) {
      known.putIfAbsent(unknown[i], made.get(i));
    }
    return tokens;
  }

  float[] vectorOf(long token) {
    return requireNonNull(known.get(token));
  }
}
