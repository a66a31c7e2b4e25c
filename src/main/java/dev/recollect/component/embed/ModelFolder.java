package dev.recollect.component.embed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.config.NativeLibraries;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A model's files, laid out as on the Hugging Face hub. */
record ModelFolder(String name, Path path) {
  static final String TOKENIZER = "tokenizer.json";
  static final String CONFIG = "config.json";
  static final String MODULES = "modules.json";
  static final String POOLING = "1_Pooling/config.json";
  static final String LENGTH = "sentence_bert_config.json";
  static final String PROMPTS = "config_sentence_transformers.json";
  static final List<String> TABLES = List.of("model.safetensors");

  /** Where a graph may be, best first: a quantised one is a quarter of the size, and faster. */
  static List<String> graphs() {
    return List.of(
        "onnx/model_quantized.onnx",
        NativeLibraries.isArm() ? "onnx/model_qint8_arm64.onnx" : "onnx/model_quint8_avx2.onnx",
        "onnx/model_int8.onnx",
        "model_quantized.onnx",
        "onnx/model.onnx",
        "model.onnx");
  }

  static RecollectException noWeights(String name) {
    return new RecollectException(
        "The model %s has no usable weights. Choose one with an ONNX export (onnx/model.onnx) or in Model2Vec's format, such as %s."
            .formatted(name, ModelStore.DEFAULT));
  }

  boolean has(String file) {
    return Files.isRegularFile(path.resolve(file));
  }

  Optional<Path> first(List<String> files) {
    return files.stream().filter(this::has).findFirst().map(path::resolve);
  }

  /** A file that is absent reads as empty. */
  JsonNode json(String file) throws IOException {
    return Json.MAPPER.readTree(has(file) ? TextFiles.read(path.resolve(file)) : "{}");
  }

  boolean isStatic() throws IOException {
    return json(CONFIG).path("model_type").asString("").equals("model2vec")
        || hasModule("StaticEmbedding");
  }

  boolean isTransformer() throws IOException {
    return json(CONFIG).has("model_type") && !isStatic();
  }

  boolean hasModule(String type) throws IOException {
    return json(MODULES)
        .valueStream()
        .anyMatch(module -> module.path("type").asString("").endsWith(type));
  }

  String id(Path weights, String settings) throws IOException {
    MessageDigest digest = Hashes.sha256();
    for (Path file : List.of(weights, Path.of(weights + "_data"), path.resolve(TOKENIZER))) {
      if (Files.exists(file)) {
        try (InputStream stream = new DigestInputStream(Files.newInputStream(file), digest)) {
          stream.transferTo(OutputStream.nullOutputStream());
        }
      }
    }
    return name + "@" + HexFormat.of().formatHex(digest.digest(settings.getBytes(UTF_8)), 0, 8);
  }
}
