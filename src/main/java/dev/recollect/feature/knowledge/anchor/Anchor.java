package dev.recollect.feature.knowledge.anchor;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * Recognises a definition, some lines or a whole file.
 *
 * @param symbol the innermost definition around the cited line, if there is one
 * @param hash of the content without its layout
 * @param length of that content; 0 for a whole file
 * @param offset how far into that content the cited line starts
 * @param likeness the hash of what an edit tends to leave: a definition's body, a line's first word
 * @param before the hash of the line above, for lines outside any definition
 * @param base the commit that was checked out
 * @param branch the branch that it was on, if the default branch did not have the code yet
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
@JsonIgnoreProperties(ignoreUnknown = true)
record Anchor(
    @Nullable String symbol,
    String hash,
    int length,
    int offset,
    @Nullable String likeness,
    @Nullable String before,
    @Nullable String after,
    @Nullable String base,
    @Nullable String branch) {
  private static final int MOST_LINES = 8;

  /** A shorter body, such as {@code return null}, is that of many functions. */
  private static final int TELLING_BODY = 24;

  static Optional<Anchor> in(Note.Citation cite) {
    try {
      return Optional.ofNullable(cite.anchor())
          .filter(json -> json.path("hash").isString())
          .map(json -> Json.MAPPER.treeToValue(json, Anchor.class));
    } catch (JacksonException _) {
      return Optional.empty();
    }
  }

  /** {@code line} counts from 1, and null means the whole file. */
  static Anchor at(NormalizedFile source, @Nullable Integer line, @Nullable String base) {
    int cited = line == null ? -1 : source.tellingLineNear(line - 1);
    if (cited < 0) {
      return new Anchor(null, source.hash(0, source.size()), 0, 0, null, null, null, base, null);
    }
    Optional<NormalizedFile.Region> around =
        source.definitions().stream()
            .filter(one -> one.head() <= cited && cited < one.to())
            .reduce((_, inner) -> inner);
    if (around.isPresent()) {
      NormalizedFile.Region region = around.get();
      return new Anchor(
          region.symbol(),
          source.hash(region.from(), region.to()),
          source.length(region.from(), region.to()),
          source.length(region.from(), Math.max(cited, region.from())),
          bodyOf(source, region),
          null,
          null,
          base,
          null);
    }
    // A line that the file has twice is told from its twin by those above it.
    int from = cited;
    while (from > 0
        && cited - from < MOST_LINES
        && source.find(source.hash(from, cited + 1), source.length(from, cited + 1)).size() > 1) {
      from--;
    }
    return new Anchor(
        null,
        source.hash(from, cited + 1),
        source.length(from, cited + 1),
        source.length(from, cited),
        source.firstWord(cited),
        source.neighbour(cited, -1),
        source.neighbour(cited, 1),
        base,
        null);
  }

  Anchor on(String name) {
    return new Anchor(symbol, hash, length, offset, likeness, before, after, base, name);
  }

  /** Judges one version of one file. {@code near} is the line that was cited. */
  AnchorStatus judge(NormalizedFile source, @Nullable Integer near) {
    if (length == 0) {
      return anchorStatus(
          source.hash(0, source.size()).equals(hash)
              ? AnchorStatus.State.CURRENT
              : AnchorStatus.State.CHANGED,
          source,
          -1);
    }
    int was = near == null ? 0 : near - 1;
    return symbol != null && !source.definitions().isEmpty()
        ? judgeDefinition(source, was)
        : judgeLines(source, was);
  }

  String name() {
    return symbol == null ? "" : symbol.substring(symbol.lastIndexOf('.') + 1);
  }

  private AnchorStatus judgeDefinition(NormalizedFile source, int was) {
    List<NormalizedFile.Region> nearest =
        source.definitions().stream()
            .sorted(Comparator.comparingInt(one -> Math.abs(one.from() - was)))
            .toList();
    Optional<NormalizedFile.Region> same =
        nearest.stream()
            .filter(
                one ->
                    one.symbol().equals(symbol) && source.hash(one.from(), one.to()).equals(hash))
            .findFirst();
    Optional<NormalizedFile.Region> named =
        nearest.stream().filter(one -> one.symbol().equals(symbol)).findFirst();
    if (named.isEmpty()) {
      same =
          nearest.stream()
              .filter(one -> source.hash(one.from(), one.to()).equals(hash))
              .findFirst();
    }
    if (same.isPresent()) {
      return anchorStatus(
          AnchorStatus.State.CURRENT, source, source.lineAt(same.get().from(), offset));
    }
    return named
        .or(
            () ->
                nearest.stream()
                    .filter(one -> likeness != null && likeness.equals(bodyOf(source, one)))
                    .findFirst())
        .map(
            one ->
                anchorStatus(
                    AnchorStatus.State.CHANGED,
                    source,
                    Math.min(one.to() - 1, source.lineAt(one.from(), offset))))
        .orElseGet(() -> anchorStatus(AnchorStatus.State.GONE, source, was));
  }

  private AnchorStatus judgeLines(NormalizedFile source, int was) {
    Comparator<Integer> nearest = Comparator.comparingInt(line -> Math.abs(line - was));
    Optional<Integer> same = source.find(hash, length).stream().min(nearest);
    if (same.isPresent()) {
      return anchorStatus(AnchorStatus.State.CURRENT, source, source.lineAt(same.get(), offset));
    }
    if (symbol != null) {
      // The file has no outline here, as when it does not parse.
      return anchorStatus(
          source.mentions(name()) ? AnchorStatus.State.CHANGED : AnchorStatus.State.GONE,
          source,
          was);
    }
    List<Integer> lines =
        IntStream.range(0, source.size())
            .filter(line -> source.length(line, line + 1) > 0)
            .boxed()
            .toList();
    boolean closedUp =
        lines.stream()
                .anyMatch(
                    line ->
                        source.hash(line, line + 1).equals(before)
                            && Objects.equals(source.neighbour(line, 1), after))
            || (before == null
                && !lines.isEmpty()
                && source.hash(lines.getFirst(), lines.getFirst() + 1).equals(after));
    return lines.stream()
        .filter(
            line ->
                !closedUp
                    && (source.firstWord(line).equals(likeness)
                        || (Objects.equals(source.neighbour(line, -1), before)
                            && Objects.equals(source.neighbour(line, 1), after))))
        .min(nearest)
        .map(line -> anchorStatus(AnchorStatus.State.CHANGED, source, line))
        .orElseGet(() -> anchorStatus(AnchorStatus.State.GONE, source, was));
  }

  private static @Nullable String bodyOf(NormalizedFile source, NormalizedFile.Region region) {
    return source.length(region.from() + 1, region.to()) < TELLING_BODY
        ? null
        : source.hash(region.from() + 1, region.to());
  }

  private static AnchorStatus anchorStatus(
      AnchorStatus.State state, NormalizedFile source, int line) {
    return new AnchorStatus(state, source.path(), line < 0 ? null : line + 1, null);
  }
}
