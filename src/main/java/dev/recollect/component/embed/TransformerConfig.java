package dev.recollect.component.embed;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** How a transformer's authors meant it to be used: from its settings, else from its family. */
record TransformerConfig(
    Pooling pooling, int maxTokens, String queryPrefix, String documentPrefix) {
  private static final int DEFAULT_TOKENS = 256;

  /** Attention's time and memory grow with the square of the length. */
  private static final int MOST_TOKENS = 512;

  private static final String INSTRUCTION =
      "Represent this sentence for searching relevant passages: ";

  /** How the tokens' vectors become one. */
  enum Pooling {
    MEAN,
    CLS,
    MAX,
    LASTTOKEN
  }

  static TransformerConfig of(ModelFolder model) throws IOException {
    JsonNode config = model.json(ModelFolder.CONFIG);
    TransformerConfig family =
        family(lastPart(model.name()) + " " + lastPart(config.path("_name_or_path").asString("")));
    JsonNode prompts = model.json(ModelFolder.PROMPTS).path("prompts");
    int tokens = model.json(ModelFolder.LENGTH).path("max_seq_length").asInt(DEFAULT_TOKENS);
    int positions = config.path("max_position_embeddings").asInt(MOST_TOKENS);
    return new TransformerConfig(
        pooling(model.json(ModelFolder.POOLING)).orElse(family.pooling()),
        Math.clamp(Math.min(tokens, positions), 8, MOST_TOKENS),
        prompt(prompts, "query").orElse(family.queryPrefix()),
        prompt(prompts, "document")
            .or(() -> prompt(prompts, "passage"))
            .orElse(family.documentPrefix()));
  }

  /** All that shapes the vectors. It is hashed into stored ids, so its form must not change. */
  String fingerprint() {
    return String.join(
        "\0", pooling.name(), Integer.toString(maxTokens), queryPrefix, documentPrefix);
  }

  private static TransformerConfig family(String names) {
    List<String> words = List.of(names.toLowerCase(Locale.ROOT).split("[^a-z0-9]+"));
    if (words.contains("e5")) {
      return new TransformerConfig(Pooling.MEAN, DEFAULT_TOKENS, "query: ", "passage: ");
    }
    if (words.contains("nomic")) {
      return new TransformerConfig(
          Pooling.MEAN, DEFAULT_TOKENS, "search_query: ", "search_document: ");
    }
    if (words.contains("bge")) {
      return new TransformerConfig(
          Pooling.CLS, DEFAULT_TOKENS, words.contains("en") ? INSTRUCTION : "", "");
    }
    return words.contains("mxbai") || words.contains("arctic")
        ? new TransformerConfig(Pooling.CLS, DEFAULT_TOKENS, INSTRUCTION, "")
        : new TransformerConfig(Pooling.MEAN, DEFAULT_TOKENS, "", "");
  }

  private static Optional<Pooling> pooling(JsonNode settings) {
    for (Pooling pooling : Pooling.values()) {
      String mode = pooling.name().toLowerCase(Locale.ROOT);
      if (settings.path("pooling_mode").asString("").equals(mode)
          || Stream.of("", "_token", "_tokens")
              .anyMatch(
                  suffix -> settings.path("pooling_mode_" + mode + suffix).asBoolean(false))) {
        return Optional.of(pooling);
      }
    }
    return Optional.empty();
  }

  private static Optional<String> prompt(JsonNode prompts, String kind) {
    return Optional.of(prompts.path(kind).asString("")).filter(prompt -> !prompt.isEmpty());
  }

  private static String lastPart(String name) {
    return name.replaceFirst("/+$", "").replaceFirst(".*/", "");
  }
}
