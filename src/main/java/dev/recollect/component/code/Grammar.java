package dev.recollect.component.code;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.config.NativeLibraries;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.treesitter.TSInputEncoding;
import org.treesitter.TSLanguage;
import org.treesitter.TSParser;
import org.treesitter.TSReader;
import org.treesitter.TSTree;

/** A language whose parser is loaded. Safe for many threads. */
final class Grammar {
  /** Where the bindings look for a library before they copy it to the temporary folder. */
  private static final String LIBRARY_FOLDER = "tree-sitter-lib";

  private static final int BUFFER_BYTES = 1 << 15;

  private final TSLanguage parserLanguage;
  private final Map<String, Language.Role> roles;

  private Grammar(Language language) {
    parserLanguage = language.grammar();
    roles = language.roles();
  }

  static synchronized Grammar load(Language language, Path cache) throws IOException {
    prepare("tree-sitter", cache);
    try (TSParser parser = new TSParser()) {
      prepare("tree-sitter-" + language.label(), cache);
      Grammar grammar = new Grammar(language);
      if (!parser.setLanguage(grammar.parserLanguage)) {
        throw new IOException("the grammar is for another version of tree-sitter");
      }
      return grammar;
    }
  }

  /** Empty if parsing takes longer than the limit. */
  Optional<List<Definition>> outline(String text, Duration limit) {
    byte[] source = text.getBytes(UTF_8);
    TSReader reader =
        (buffer, offset, _) -> {
          int length = Math.clamp(source.length - (long) offset, 0, buffer.length);
          System.arraycopy(source, Math.min(offset, source.length), buffer, 0, length);
          return length;
        };
    long deadline = System.nanoTime() + limit.toNanos();
    try (TSParser parser = new TSParser()) {
      parser.setLanguage(parserLanguage);
      try (TSTree tree =
          parser.parseWithOptions(
              new byte[BUFFER_BYTES],
              null,
              reader,
              TSInputEncoding.TSInputEncodingUTF8,
              _ -> System.nanoTime() - deadline > 0)) {
        return tree == null
            ? Optional.empty()
            : Optional.of(new Outline(roles, source).of(tree.getRootNode()));
      }
    }
  }

  private static void prepare(String library, Path cache) throws IOException {
    String resource =
        "lib/%s-%s-%s.%s"
            .formatted(
                NativeLibraries.isArm() ? "aarch64" : "x86_64",
                NativeLibraries.bySystem("linux-gnu", "macos", "windows"),
                library,
                NativeLibraries.bySystem("so", "dylib", "dll"));
    System.setProperty(
        LIBRARY_FOLDER, NativeLibraries.unpack(cache, library, List.of(resource)).toString());
  }
}
