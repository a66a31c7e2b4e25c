package dev.recollect.component.embed;

import ai.onnxruntime.OrtException;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import tools.jackson.core.JacksonException;

/** Opens models. */
public final class Embedders {
  private Embedders() {}

  /** Opens the model in a folder, unpacking the native libraries it needs into the cache. */
  public static Embedder open(String name, Path folder, Path nativeCache) {
    ModelFolder model = new ModelFolder(name, folder);
    try {
      if (!model.has(ModelFolder.TOKENIZER)) {
        throw new IOException("it has no " + ModelFolder.TOKENIZER);
      }
      Optional<Path> graph = model.first(ModelFolder.graphs());
      Optional<Path> table = model.first(ModelFolder.TABLES);
      if (table.isPresent() && (model.isStatic() || (graph.isEmpty() && !model.isTransformer()))) {
        return new StaticEmbedder(model, table.get(), nativeCache);
      }
      return new OnnxEmbedder(
          model, graph.orElseThrow(() -> ModelFolder.noWeights(name)), nativeCache);
    } catch (IOException | OrtException | JacksonException e) {
      throw new RecollectException(
          "The model in %s is damaged or unsupported: %s. Replace its files; a downloaded model is fetched again once its folder is deleted."
              .formatted(folder, Texts.cut(Texts.oneLine(String.valueOf(e.getMessage())), 300)),
          e);
    }
  }
}
