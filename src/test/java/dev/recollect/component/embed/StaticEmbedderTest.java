package dev.recollect.component.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The expected vectors are those of the Python package model2vec 0.13.0 for the same tables. */
final class StaticEmbedderTest {
  private static final Path NATIVE = Path.of(System.getProperty("recollect.test.cache"), "native");
  private static final String TEXT = "Fixed the quokka Docker mount";
  private static final double[] TABLE = {9, 9, 9, 1, -2, 3, 4, 0, -1, -3, 5, 2, 0, 1, -7, 2, 2, 1};

  @TempDir Path folder;
  private final Map<String, Object> header = new HashMap<>();
  private final ByteBuffer data = ByteBuffer.allocate(512).order(ByteOrder.LITTLE_ENDIAN);

  @ParameterizedTest
  @ValueSource(strings = {"F32", "F16", "I8"})
  void matchesTheReference(String type) throws IOException {
    add("embeddings", type, List.of(6, 3), TABLE);
    try (Embedder embedder = open()) {
      assertThat(embedder.embedQuery(TEXT))
          .containsExactly(new float[] {0.53452f, 0.80178f, -0.26726f}, within(1e-4f));
      assertThat(embedder.embedDocument("\0 \uD83D")).containsOnly((float) Math.sqrt(1 / 3.0));
    }
  }

  @Test
  void appliesWeightsAndSharedRows() throws IOException {
    add("embeddings", "F32", List.of(3, 3), Arrays.copyOf(TABLE, 9));
    add("weights", "F64", List.of(6), 1, 0.5, 2, 1.5, 0.25, 0.125);
    add("mapping", "I64", List.of(6), 0, 1, 2, 1, 0, 2);
    try (Embedder embedder = open()) {
      assertThat(embedder.embedDocument(TEXT))
          .containsExactly(new float[] {0.89456f, -0.12278f, 0.42974f}, within(1e-4f));
    }
  }

  @Test
  void truncatesLikeTheReferenceUnderAnotherId() throws IOException {
    add("embeddings", "F32", List.of(6, 3), TABLE);
    Embedder whole = open();
    whole.close();
    assertThatThrownBy(() -> whole.embedQuery(TEXT)).isInstanceOf(IllegalStateException.class);
    Files.writeString(folder.resolve("config.json"), "{\"max_length\": 3}");
    try (Embedder embedder = Embedders.open("tiny", folder, NATIVE)) {
      assertThat(embedder.embedQuery("x x the fix mount"))
          .containsExactly(new float[] {0.66667f, 0.66667f, 0.33333f}, within(1e-4f));
      assertThat(embedder.id()).startsWith("tiny@").isNotEqualTo(whole.id());
    }
  }

  @Test
  void explainsDamage() throws IOException {
    add("embeddings", "F32", List.of(600, 3), TABLE);
    assertThatThrownBy(this::open)
        .isInstanceOf(RecollectException.class)
        .hasMessageContaining("cut short");
    Files.delete(folder.resolve("model.safetensors"));
    assertThatThrownBy(() -> Embedders.open("tiny", folder, NATIVE))
        .hasMessageContaining("no usable weights");
    Files.writeString(folder.resolve("model.onnx"), "not a graph");
    assertThatThrownBy(() -> Embedders.open("tiny", folder, NATIVE))
        .hasMessageContaining("damaged");
  }

  private void add(String name, String type, List<Integer> shape, double... values) {
    int start = data.position();
    for (double value : values) {
      switch (type) {
        case "I8" -> data.put((byte) value);
        case "F16" -> data.putShort(Float.floatToFloat16((float) value));
        case "F32" -> data.putFloat((float) value);
        case "I64" -> data.putLong((long) value);
        default -> data.putDouble(value);
      }
    }
    header.put(
        name,
        Map.of("dtype", type, "shape", shape, "data_offsets", List.of(start, data.position())));
  }

  private Embedder open() throws IOException {
    byte[] json = Json.MAPPER.writeValueAsBytes(header);
    ByteBuffer file =
        ByteBuffer.allocate(8 + json.length + data.position()).order(ByteOrder.LITTLE_ENDIAN);
    Files.write(
        folder.resolve("model.safetensors"),
        file.putLong(json.length).put(json).put(data.flip()).array());
    Files.writeString(
        folder.resolve("tokenizer.json"),
        """
        {"normalizer": {"type": "Lowercase"}, "pre_tokenizer": {"type": "Whitespace"},
         "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
           "max_input_chars_per_word": 100,
           "vocab": {"[UNK]": 0, "docker": 1, "mount": 2, "fix": 3, "##ed": 4, "the": 5}}}
        """);
    return Embedders.open("tiny", folder, NATIVE);
  }
}
