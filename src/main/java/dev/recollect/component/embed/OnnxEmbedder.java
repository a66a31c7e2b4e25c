package dev.recollect.component.embed;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import dev.recollect.base.error.RecollectException;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A transformer. Each call runs on its caller's thread alone, so an idle model uses no CPU. */
final class OnnxEmbedder implements Embedder {
  /** Generous: English has about four characters to a token. */
  private static final int CHARACTERS_PER_TOKEN = 16;

  private static final int TOKENS_PER_BATCH = 64;
  private static final String POOLED = "sentence_embedding";

  private final NativeCloseGuard closeGuard = new NativeCloseGuard();
  private final ModelFolder model;
  private final TransformerConfig config;
  private final String id;
  private final OrtEnvironment runtime;
  private final OrtSession session;
  private final String output;
  private final Tokenizer tokenizer;
  private final int dimensions;

  OnnxEmbedder(ModelFolder model, Path graph, Path nativeCache) throws IOException, OrtException {
    this.model = model;
    config = TransformerConfig.of(model);
    id = model.id(graph, config.fingerprint());
    runtime = NativeRuntimes.onnx(nativeCache);
    session = open(runtime, graph);
    Tokenizer opened = null;
    try {
      output = output(session, model);
      opened = new Tokenizer(model, config.maxTokens(), nativeCache);
      tokenizer = opened;
      dimensions = run(tokenizer.ids("a", 1, true), 1).getFirst().length;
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
  public Optional<TokenVectors> tokenVectors() {
    try {
      return Optional.of(new TokenVectors(splitter(), this::embedEachAlone));
    } catch (IOException e) {
      throw RecollectException.cannot("read", model.path().resolve(ModelFolder.TOKENIZER), e);
    }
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

  private Function<String, long[]> splitter() throws IOException {
    int characters = config.maxTokens() * CHARACTERS_PER_TOKEN;
    CachingTokenizer words =
        CachingTokenizer.suits(model.json(ModelFolder.TOKENIZER))
            ? new CachingTokenizer(tokenizer)
            : null;
    return text ->
        closeGuard.during(
            () ->
                words == null
                    ? tokenizer.ids(text, characters, false)
                    : words.ids(text, characters, config.maxTokens()));
  }

  /** For each token, the vector of a text that has only this token. */
  private List<float[]> embedEachAlone(long[] tokens) {
    return closeGuard.during(
        () -> {
          long[] frame = tokenizer.ids("a", 1, true);
          int slot = Arrays.mismatch(frame, tokenizer.ids("b", 1, true));
          try {
            boolean takesBatches =
                session.getInputInfo().values().stream()
                    .allMatch(input -> ((TensorInfo) input.getInfo()).getShape()[0] < 0);
            int batch = takesBatches ? TOKENS_PER_BATCH : 1;
            List<float[]> vectors = new ArrayList<>();
            for (int first = 0; first < tokens.length; first += batch) {
              int texts = Math.min(batch, tokens.length - first);
              long[] ids = new long[texts * frame.length];
              for (int at = 0; at < ids.length; at++) {
                ids[at] =
                    at % frame.length == slot
                        ? tokens[first + at / frame.length]
                        : frame[at % frame.length];
              }
              vectors.addAll(run(ids, texts));
            }
            return vectors;
          } catch (OrtException e) {
            throw failure(e);
          }
        });
  }

  private float[] embed(String text) {
    long[] ids = tokenizer.ids(text, config.maxTokens() * CHARACTERS_PER_TOKEN, true);
    try {
      return Vectors.unit(ids.length == 0 ? new float[dimensions] : run(ids, 1).getFirst());
    } catch (OrtException e) {
      throw failure(e);
    }
  }

  private RecollectException failure(OrtException cause) {
    return new RecollectException(
        "The model %s failed: %s. Choose another.".formatted(id, cause.getMessage()), cause);
  }

  /** {@code ids} holds this many texts of equal length, one after the other. */
  private List<float[]> run(long[] ids, int texts) throws OrtException {
    int length = ids.length / texts;
    Map<String, OnnxTensor> inputs = new HashMap<>();
    try {
      for (String name : session.getInputNames()) {
        long[] values =
            switch (name) {
              case "input_ids" -> ids;
              case "attention_mask" -> LongStream.of(ids).map(_ -> 1).toArray();
              case "position_ids" ->
                  LongStream.range(0, ids.length).map(at -> at % length).toArray();
              case "token_type_ids" -> new long[ids.length];
              default -> throw new OrtException("its graph has the unknown input " + name);
            };
        inputs.put(
            name,
            OnnxTensor.createTensor(runtime, LongBuffer.wrap(values), new long[] {texts, length}));
      }
      try (OrtSession.Result result = session.run(inputs, Set.of(output))) {
        OnnxTensor tensor = (OnnxTensor) result.get(0);
        long[] shape = tensor.getInfo().getShape();
        FloatBuffer rows = tensor.getFloatBuffer();
        int each = rows.limit() / texts;
        return IntStream.range(0, texts)
            .mapToObj(text -> pool(rows.slice(text * each, each), (int) shape[shape.length - 1]))
            .toList();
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
