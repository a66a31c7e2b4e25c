package dev.recollect.component.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class OnnxEmbedderTest {
  private static final Path CACHE = Path.of(System.getProperty("recollect.test.cache"));

  /** Quantised arithmetic differs a little between processors. */
  private static final float TOLERANCE = 0.01f;

  /**
   * The expected numbers are from Python's tokenizers and onnxruntime 1.23.2, with mean pooling.
   */
  @Test
  void theDefaultModelMatchesTheReference() {
    try (Embedder embedder =
        Embedders.open(ModelStore.DEFAULT, download(), CACHE.resolve("native"))) {
      assertThat(embedder.dimensions()).isEqualTo(384);
      assertStart(
          embedder.embedQuery("How did I fix the Docker mount?"),
          -0.0175f,
          0.094f,
          0.0496f,
          0.0084f,
          0.0241f,
          -0.0598f);
      assertStart(
          embedder.embedQuery("Café 東京 🙂 naïve_parser(x)"),
          0.0662f,
          -0.0114f,
          0.0814f,
          -0.0338f,
          -0.0321f,
          -0.0292f);
      assertStart(
          embedder.embedDocument("retry the flaky build ".repeat(200)),
          -0.0458f,
          0.0317f,
          0.0014f,
          0.0453f,
          0.0184f,
          -0.0334f);
      float[] alone = embedder.embedDocument("");
      assertThat(IntStream.range(0, 16).parallel().mapToObj(_ -> embedder.embedDocument("")))
          .allMatch(vector -> Arrays.equals(vector, alone));
    }
  }

  @Test
  void settingsOverrideTheFamily(@TempDir Path folder) throws IOException {
    assertThat(TransformerConfig.of(new ModelFolder("intfloat/e5-small-v2", folder)))
        .isEqualTo(
            new TransformerConfig(TransformerConfig.Pooling.MEAN, 256, "query: ", "passage: "));
    Files.createDirectory(folder.resolve("1_Pooling"));
    Files.writeString(folder.resolve(ModelFolder.POOLING), "{\"pooling_mode_cls_token\": true}");
    Files.writeString(folder.resolve(ModelFolder.LENGTH), "{\"max_seq_length\": 8192}");
    Files.writeString(folder.resolve(ModelFolder.PROMPTS), "{\"prompts\": {\"query\": \"q: \"}}");
    assertThat(TransformerConfig.of(new ModelFolder("nomic-ai/nomic-embed-text-v1.5", folder)))
        .isEqualTo(
            new TransformerConfig(TransformerConfig.Pooling.CLS, 512, "q: ", "search_document: "));
  }

  private static void assertStart(float[] vector, float... expected) {
    assertThat(Arrays.copyOf(vector, expected.length)).containsExactly(expected, within(TOLERANCE));
  }

  private static Path download() {
    Map<String, String> variables = new HashMap<>(System.getenv());
    variables.put("XDG_CACHE_HOME", CACHE.toString());
    try {
      return new ModelStore(new Environment(variables, CACHE))
          .fetch(ModelStore.DEFAULT, (_, _, _) -> {});
    } catch (RecollectException e) {
      return abort(e.getMessage());
    }
  }
}
