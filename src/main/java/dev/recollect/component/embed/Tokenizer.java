package dev.recollect.component.embed;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.djl.huggingface.tokenizers.jni.TokenizersLibrary;
import dev.recollect.base.util.TextFiles;
import dev.recollect.base.util.Texts;
import java.io.IOException;
import java.nio.file.Path;

/** A {@code tokenizer.json}, run by Hugging Face's own library. Safe for many threads. */
final class Tokenizer implements AutoCloseable {
  private final long handle;

  Tokenizer(ModelFolder model, int maxTokens, Path nativeCache) throws IOException {
    NativeRuntimes.loadTokenizers(nativeCache);
    String json = TextFiles.read(model.path().resolve(ModelFolder.TOKENIZER));
    try {
      handle = TokenizersLibrary.LIB.createTokenizerFromString(json);
    } catch (RuntimeException e) {
      throw new IOException(ModelFolder.TOKENIZER + ": " + e.getMessage(), e);
    }
    TokenizersLibrary.LIB.disablePadding(handle);
    TokenizersLibrary.LIB.setTruncation(handle, maxTokens, "LONGEST_FIRST", 0);
  }

  /** Reads at most so many characters, since the library reads all it gets before it truncates. */
  long[] ids(String text, int characters, boolean specialTokens) {
    String start = text.substring(0, Texts.boundary(text, Math.min(text.length(), characters)));
    // The round trip replaces half a surrogate pair, which the library cannot decode.
    long encoding =
        TokenizersLibrary.LIB.encode(
            handle, new String(start.getBytes(UTF_8), UTF_8), specialTokens);
    try {
      return TokenizersLibrary.LIB.getTokenIds(encoding);
    } finally {
      TokenizersLibrary.LIB.deleteEncoding(encoding);
    }
  }

  @Override
  public void close() {
    TokenizersLibrary.LIB.deleteTokenizer(handle);
  }
}
