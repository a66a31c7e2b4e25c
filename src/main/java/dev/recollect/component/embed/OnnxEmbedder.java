package dev.recollect.component.embed;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.recollect.base.error.RecollectException;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/** A transformer. Each call runs on its caller's thread alone, so an idle model uses no CPU. */
final class OnnxEmbedder implements Embedder {
  /** Generous: English has about four characters to a token. */
  private static final int CHARACTERS_PER_TOKEN = 16;

  private static final String POOLED = "sentence_embedding";

  private final NativeCloseGuard closeGuard = new NativeCloseGuard();
  private final TransformerConfig config;
  private final String id;
  private final OrtEnvironment runtime;
  private final OrtSession session;
  private final String output;
  private final Tokenizer tokenizer;
  private final int dimensions;

  OnnxEmbedder(ModelFolder model, Path graph, Path nativeCache) throws IOException, OrtException {
    config = TransformerConfig.of(model);
    id = model.id(graph, config.fingerprint());
    runtime = NativeRuntimes.onnx(nativeCache);
    session = open(runtime, graph);
    Tokenizer opened = null;
    try {
      output = output(session, model);
      opened = new Tokenizer(model, config.maxTokens(), nativeCache);
      tokenizer = opened;
      dimensions = run(tokenizer.ids("a", 1, true)).length;
    } catch (IOException | OrtException | RuntimeException e) {
      if (opened != null) {
        opened.close();
      }
      session.close();
      throw e;
    }
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public int dimensions() {
    return dimensions;
  }

  @Override
  public float[] embedQuery(String text) {
    return closeGuard.during(() -> embed(config.queryPrefix() + text));
  }

  @Override
  public float[] embedDocument(String text) {
    return closeGuard.during(() -> embed(config.documentPrefix() + text));
  }

  @Override
  public void close() {
    closeGuard.end(
        () -> {
          tokenizer.close();
          try {
            session.close();
          } catch (OrtException e) {
            throw new IllegalStateException(e);
          }
        });
  }

  private static OrtSession open(OrtEnvironment runtime, Path graph) throws OrtException {
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      options.setIntraOpNumThreads(1);
      options.setInterOpNumThreads(1);
      options.addConfigEntry("session.intra_op.allow_spinning", "0");
      options.addConfigEntry("session.inter_op.allow_spinning", "0");
      // Both would keep the memory of the longest text for good.
      options.setCPUArenaAllocator(false);
      options.setMemoryPatternOptimization(false);
      return runtime.createSession(graph.toString(), options);
    }
  }

  private static String output(OrtSession session, ModelFolder model) throws IOException {
    if (session.getOutputNames().contains(POOLED)) {
      return POOLED;
    }
    String first = session.getOutputNames().iterator().next();
    if (first.equals("logits") || model.hasModule("Dense")) {
      throw new IOException("its graph does not give sentence or token embeddings");
    }
    return first;
  }

  private float[] embed(String text) {
    long[] ids = tokenizer.ids(text, config.maxTokens() * CHARACTERS_PER_TOKEN, true);
    try {
      return Vectors.unit(ids.length == 0 ? new float[dimensions] : run(ids));
    } catch (OrtException e) {
      throw new RecollectException(
          "The model %s failed: %s. Choose another.".formatted(id, e.getMessage()), e);
    }
  }

  private float[] run(long[] ids) throws OrtException {
    Map<String, OnnxTensor> inputs = new HashMap<>();
    try {
      for (String name : session.getInputNames()) {
        long[] values =
            switch (name) {
              case "input_ids" -> ids;
              case "attention_mask" -> LongStream.of(ids).map(_ -> 1).toArray();
              case "position_ids" -> LongStream.range(0, ids.length).toArray();
              case "token_type_ids" -> new long[ids.length];
              default -> throw new OrtException("its graph has the unknown input " + name);
            };
        inputs.put(
            name,
            OnnxTensor.createTensor(runtime, LongBuffer.wrap(values), new long[] {1, ids.length}));
      }
      try (OrtSession.Result result = session.run(inputs, Set.of(output))) {
        OnnxTensor tensor = (OnnxTensor) result.get(0);
        long[] shape = tensor.getInfo().getShape();
        return pool(tensor.getFloatBuffer(), (int) shape[shape.length - 1]);
      }
    } finally {
      OnnxValue.close(inputs);
    }
  }

  /** A sum stands for the mean, since the result is scaled anyway. */
  private float[] pool(FloatBuffer rows, int width) {
    float[] pooled = new float[width];
    rows.get(0, pooled);
    for (int row = width; row < rows.limit(); row += width) {
      for (int i = 0; i < width; i++) {
        float value = rows.get(row + i);
        pooled[i] =
            switch (config.pooling()) {
              case MEAN -> pooled[i] + value;
              case MAX -> Math.max(pooled[i], value);
              case CLS -> pooled[i];
              case LASTTOKEN -> value;
            };
      }
    }
    return pooled;
  }
}
