package dev.recollect.component.embed;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Model2Vec: a text's vector is the weighted mean of its known tokens' rows in a table. */
final class StaticEmbedder implements Embedder {
  private static final int DEFAULT_TOKENS = 512;

  private final NativeCloseGuard closeGuard = new NativeCloseGuard();
  private final String id;
  private final Tensor table;
  private final @Nullable Tensor weights;

  /** From tokens to rows, where tokens share rows. */
  private final @Nullable Tensor mapping;

  private final long unknownToken;
  private final int maxCharacters;
  private final int maxTokens;
  private final Tokenizer tokenizer;
  private final @Nullable CachingTokenizer words;

  StaticEmbedder(ModelFolder model, Path file, Path nativeCache) throws IOException {
    Optional<Tensor> own = Tensor.read(file, "embeddings");
    table =
        (own.isPresent() ? own : Tensor.read(file, "embedding.weight"))
            .orElseThrow(() -> ModelFolder.noWeights(model.name()));
    weights = Tensor.read(file, "weights").orElse(null);
    mapping = Tensor.read(file, "mapping").orElse(null);

    JsonNode definition = model.json(ModelFolder.TOKENIZER);
    JsonNode splitter = definition.path("model");
    JsonNode vocabulary = splitter.path("vocab");
    List<String> tokens =
        vocabulary.isArray()
            ? vocabulary.valueStream().map(entry -> entry.path(0).asString("")).toList()
            : List.copyOf(vocabulary.propertyNames());
    if (tokens.isEmpty() || tokens.size() > (mapping == null ? table : mapping).rows()) {
      throw new IOException("its tokenizer and its table differ in size");
    }
    unknownToken =
        splitter
            .path("unk_id")
            .asLong(vocabulary.path(splitter.path("unk_token").asString("")).asLong(-1));
    int limit = model.json(ModelFolder.CONFIG).path("max_length").asInt(0);
    maxTokens = limit > 0 ? Math.min(limit, 1 << 16) : DEFAULT_TOKENS;
    maxCharacters = maxTokens * medianLength(tokens);
    id = model.id(file, "static " + maxTokens);
    tokenizer = new Tokenizer(model, maxTokens, nativeCache);
    words = CachingTokenizer.suits(definition) ? new CachingTokenizer(tokenizer) : null;
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public int dimensions() {
    return table.columns();
  }

  @Override
  public float[] embedQuery(String text) {
    return embedDocument(text);
  }

  @Override
  public float[] embedDocument(String text) {
    return closeGuard.during(
        () ->
            embed(
                words == null
                    ? tokenizer.ids(text, maxCharacters, false)
                    : words.ids(text, maxCharacters, maxTokens)));
  }

  @Override
  public void close() {
    closeGuard.end(tokenizer::close);
  }

  private float[] embed(long[] tokens) {
    float[] sum = new float[table.columns()];
    float[] values = new float[sum.length];
    for (long token : tokens) {
      // A token added to the tokenizer after the table was made has no row.
      if (token != unknownToken && token < (mapping == null ? table : mapping).rows()) {
        long row = mapping == null ? token : (long) mapping.get(token, 0);
        float weight = weights == null ? 1 : weights.get(token, 0);
        table.copyRow(row, values);
        Vectors.add(sum, weight, values);
      }
    }
    return Vectors.unit(sum);
  }

  /** Model2Vec cuts a text to this many characters a token before it tokenizes. */
  private static int medianLength(List<String> tokens) {
    int[] lengths =
        tokens.stream()
            .mapToInt(token -> token.codePointCount(0, token.length()))
            .sorted()
            .toArray();
    return Math.max(1, (lengths[(lengths.length - 1) / 2] + lengths[lengths.length / 2]) / 2);
  }
}
