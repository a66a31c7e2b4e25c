package dev.recollect.component.code;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Splits files into spans that together hold every line that is not blank. Safe for many threads.
 *
 * <p>Mask a file before splitting it, since a secret may lie across two spans.
 */
public final class Chunker {
  private static final Logger LOG = Logger.getLogger(Chunker.class.getName());
  private static final Set<String> MARKDOWN = Set.of("md", "markdown", "mdx", "mdc");

  /** Real files of the largest size we read parse in well under a second. */
  private static final Duration PARSE_LIMIT = Duration.ofSeconds(5);

  private final Path nativeCache;
  private final Duration parseLimit;
  private final Map<Language, Optional<Grammar>> grammars = new ConcurrentHashMap<>();

  /** Each grammar is unpacked into the folder when a file first needs it. */
  public Chunker(Path nativeCache) {
    this(nativeCache, PARSE_LIMIT);
  }

  Chunker(Path nativeCache, Duration parseLimit) {
    this.nativeCache = nativeCache;
    this.parseLimit = parseLimit;
  }

  /** The spans in the order of the file. The path only tells the language. */
  public List<Span> split(String path, String text) {
    String clean = text.replace("\r\n", "\n");
    SourceLines lines = new SourceLines(clean);
    String extension = SourceFiles.extension(path);
    if (MARKDOWN.contains(extension)) {
      return MarkdownSections.of(lines);
    }
    return outline(path, clean)
        .map(definitions -> SpanPartitioner.of(lines, definitions))
        .orElseGet(() -> lines.windows(0, lines.count(), null, List.of()));
  }

  /**
   * Every definition, each before those within it, as spans without text. Empty for a language that
   * has no grammar.
   */
  public List<Span> definitions(String path, String text) {
    List<Span> spans = new ArrayList<>();
    outline(path, text.replace("\r\n", "\n"))
        .ifPresent(definitions -> flatten(definitions, "", spans));
    return spans;
  }

  private Optional<List<Definition>> outline(String path, String text) {
    return Language.of(SourceFiles.extension(path))
        .flatMap(language -> grammars.computeIfAbsent(language, this::load))
        .flatMap(grammar -> grammar.outline(text, parseLimit));
  }

  private static void flatten(List<Definition> definitions, String owner, List<Span> spans) {
    for (Definition one : definitions) {
      spans.add(new Span(one.from() + 1, one.to(), owner + one.symbol(), List.of(one.name()), ""));
      flatten(one.members(), owner + one.symbol() + ".", spans);
    }
  }

  /** The languages met so far whose grammar did not load, and which are split into windows. */
  public List<String> unavailable() {
    return grammars.entrySet().stream()
        .filter(entry -> entry.getValue().isEmpty())
        .map(entry -> entry.getKey().label())
        .sorted()
        .toList();
  }

  private Optional<Grammar> load(Language language) {
    try {
      return Optional.of(Grammar.load(language, nativeCache));
    } catch (IOException | LinkageError e) {
      LOG.log(Level.WARNING, e, () -> "Cannot load the " + language.label() + " grammar");
      return Optional.empty();
    }
  }
}
