package dev.recollect.feature.indexing;

import dev.recollect.base.config.Environment;
import dev.recollect.base.model.CodeChunk;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Stored;
import dev.recollect.base.util.Hashes;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.SourceEntry;
import dev.recollect.component.code.Chunker;
import dev.recollect.component.code.IgnoreRules;
import dev.recollect.component.code.SourceFiles;
import dev.recollect.component.code.Span;
import dev.recollect.component.git.Repository;
import dev.recollect.component.git.Worktree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** Reads the tracked files of one work tree that have changed, and prunes those that are gone. */
final class CodeSource {
  /**
   * A file changed twice within the clock's resolution looks unchanged, so a fresh one is read
   * again.
   */
  private static final Duration SETTLING = Duration.ofMillis(100);

  private record Changed(String path, String stamp, Instant time, long previousGroup) {}

  /**
   * {@code chunks} is empty for a version that the archive has, and for a file that was skipped.
   */
  private record Parsed(
      Changed file, long version, List<CodeChunk> chunks, Map<String, Integer> skipped) {}

  private final Archive archive;
  private final Chunker chunker;
  private final IndexRun indexRun;
  private final Worktree tree;
  private final long project;
  private final long holder;

  CodeSource(Archive archive, Chunker chunker, IndexRun indexRun, Worktree tree, long project) {
    this.archive = archive;
    this.chunker = chunker;
    this.indexRun = indexRun;
    this.tree = tree;
    this.project = project;
    this.holder = holderOf(tree.root());
  }

  static long holderOf(Path root) {
    return Hashes.of("code", root.toString());
  }

  /** Says whether any file's holding changed. */
  boolean read() {
    Map<Long, SourceEntry> gone =
        archive.holdings(holder).stream()
            .collect(Collectors.toMap(SourceEntry::name, holding -> holding));
    List<Changed> changed = new ArrayList<>();
    IgnoreRules ignored = IgnoreRules.load(ignoreFolders());
    for (String path : new Repository(tree).trackedFiles()) {
      if (SourceFiles.isCandidate(path)
          && !ignored.ignores(path)
          && !indexRun.exclusions().covers(tree, path)) {
        attributesOf(path)
            .ifPresent(
                file -> {
                  SourceEntry held = gone.remove(Hashes.of(path));
                  String stamp = stampOf(file);
                  if (held == null || indexRun.reread() || !held.stamp().equals(stamp)) {
                    Instant time =
                        file.lastModifiedTime().toInstant().truncatedTo(ChronoUnit.SECONDS);
                    changed.add(
                        new Changed(
                            path, stamp, time, held == null ? SourceEntry.NOTHING : held.group()));
                  }
                });
      }
    }
    AtomicInteger done = new AtomicInteger();
    ReadAhead.forEach(
        changed,
        this::parse,
        parsed -> {
          indexRun.jobs().advance("Reading code", done.getAndIncrement(), changed.size());
          store(parsed);
        });
    if (indexRun.prune()) {
      gone.values().forEach(holding -> indexRun.batch().release(holder, holding));
    }
    return !changed.isEmpty() || !gone.isEmpty();
  }

  /** Runs on many threads at once. */
  private Parsed parse(Changed file) {
    return switch (SourceFiles.read(tree.root(), file.path())) {
      case SourceFiles.Skipped(String reason) ->
          new Parsed(file, SourceEntry.NOTHING, List.of(), Map.of(reason, 1));
      case SourceFiles.Text(String text) -> {
        long version = Hashes.of(Long.toString(project), file.path(), text);
        boolean known = version == file.previousGroup() && !indexRun.reread();
        yield new Parsed(
            file, version, known ? List.of() : chunksOf(file, version, text), Map.of());
      }
    };
  }

  private void store(Parsed parsed) {
    Changed file = parsed.file();
    long name = Hashes.of(file.path());
    Set<ItemId> ids = parsed.chunks().stream().map(CodeChunk::id).collect(Collectors.toSet());
    Set<ItemId> present =
        ids.isEmpty()
            ? Set.of()
            : archive.group(parsed.version(), 0, Integer.MAX_VALUE).stream()
                .map(Stored::id)
                .collect(Collectors.toSet());
    List<ItemId> outdated = present.stream().filter(id -> !ids.contains(id)).toList();
    // Another worktree's copy differs only in its time, which is no reason to index it again.
    parsed.chunks().stream()
        .filter(chunk -> indexRun.reread() || !present.contains(chunk.id()))
        .forEach(chunk -> indexRun.batch().put(project, chunk));
    indexRun
        .batch()
        .replace(
            holder,
            new SourceEntry(name, file.stamp(), parsed.version()),
            file.previousGroup(),
            transaction -> {
              outdated.forEach(transaction::remove);
              if (!parsed.skipped().isEmpty()) {
                transaction.addSkipped(holder, name, "code", parsed.skipped());
              }
            });
  }

  /** The file is masked whole, because a key may span several chunks. */
  private List<CodeChunk> chunksOf(Changed file, long version, String text) {
    List<CodeChunk> chunks = new ArrayList<>();
    for (Span span : chunker.split(file.path(), indexRun.batch().mask(text))) {
      // A long line is cut into several chunks, which then start on the same one.
      long before =
          chunks.reversed().stream()
              .takeWhile(chunk -> chunk.startLine() == span.startLine())
              .count();
      ItemId id = ItemId.of(SourceType.CODE, Hashes.hex(version), span.startLine() + "+" + before);
      chunks.add(
          new CodeChunk(
              id,
              version,
              file.path(),
              span.startLine(),
              span.endLine(),
              span.symbol(),
              span.defines(),
              span.text(),
              file.time()));
    }
    return chunks;
  }

  private Optional<BasicFileAttributes> attributesOf(String path) {
    try {
      return Optional.of(
          Files.readAttributes(tree.root().resolve(path), BasicFileAttributes.class));
    } catch (IOException | InvalidPathException _) {
      return Optional.empty();
    }
  }

  private String stampOf(BasicFileAttributes file) {
    boolean settled =
        Duration.between(file.lastModifiedTime().toInstant(), Instant.now())
                .abs()
                .compareTo(SETTLING)
            > 0;
    return Hashes.hex(project)
        + ":"
        + file.size()
        + ":"
        + file.lastModifiedTime().to(TimeUnit.MICROSECONDS)
        + (settled ? "" : "?");
  }

  private List<Path> ignoreFolders() {
    Environment environment = indexRun.settings().environment();
    Path fridaiHome =
        environment.path("FRIDAI_HOME").orElseGet(() -> environment.userHome().resolve(".fridai"));
    return List.of(fridaiHome, environment.dataHome(), tree.root());
  }
}
