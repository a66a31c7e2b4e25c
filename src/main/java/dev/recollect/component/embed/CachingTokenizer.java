package dev.recollect.component.embed;

import dev.recollect.base.util.Texts;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/**
 * Tokenizes a word at a time and remembers the answers, since the library takes most of a static
 * model's time. This is exact only for a tokenizer that splits at white space first. Safe for many
 * threads.
 */
final class CachingTokenizer {
  private static final int CACHED_WORDS = 100_000;
  private static final int LONGEST_CACHED = 40;

  private final Tokenizer tokenizer;
  private final Map<String, long[]> known = new ConcurrentHashMap<>();

  CachingTokenizer(Tokenizer tokenizer) {
    this.tokenizer = tokenizer;
  }

  /**
   * Whether no token of this {@code tokenizer.json} can span two words or depend on its neighbours.
   */
  static boolean suits(JsonNode definition) {
    return Set.of("BertPreTokenizer", "Whitespace")
            .contains(definition.at("/pre_tokenizer/type").asString(""))
        && Set.of("BertNormalizer", "Lowercase", "")
            .contains(definition.at("/normalizer/type").asString(""))
        && definition
            .path("added_tokens")
            .valueStream()
            .noneMatch(token -> token.path("content").asString("").matches("(?s).*\\s.*"));
  }

  long[] ids(String text, int characters, int maxTokens) {
    long[] ids = new long[maxTokens];
    int count = 0;
    StringTokenizer words =
        new StringTokenizer(
            text.substring(0, Texts.boundary(text, Math.min(text.length(), characters))), " \n");
    while (count < maxTokens && words.hasMoreTokens()) {
      long[] next = idsOf(words.nextToken());
      int taken = Math.min(next.length, maxTokens - count);
      System.arraycopy(next, 0, ids, count, taken);
      count += taken;
    }
    return Arrays.copyOf(ids, count);
  }

  private long[] idsOf(String word) {
    long[] ids = known.get(word);
    if (ids == null) {
      ids = tokenizer.ids(word, word.length(), false);
      if (known.size() >= CACHED_WORDS) {
        known.clear();
      }
      if (word.length() <= LONGEST_CACHED) {
        known.put(word, ids);
      }
    }
    return ids;
  }
}
