package dev.recollect.knowledge.anchor;

import dev.recollect.code.Chunker;
import dev.recollect.code.SourceFiles;
import dev.recollect.git.Git;
import dev.recollect.git.Worktree;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Reads versions of files, and keeps the last few parsed. Thread-safe. */
final class Sources {
  private static final int KEPT = 256;

  private final Chunker chunker;
  private final Map<String, SoftReference<Source>> parsed = new ConcurrentHashMap<>();

  Sources(Chunker chunker) {
    this.chunker = chunker;
  }

  /** Empty for a file that is missing, is no text, or lies outside the folder. */
  Optional<Source> onDisk(Path root, String path) {
    return cached(
        root + "\0" + path + "\0" + stamp(root, path),
        path,
        () ->
            SourceFiles.read(root, path) instanceof SourceFiles.Text(String text)
                ? Optional.of(text)
                : Optional.empty());
  }

  Optional<Source> atCommit(Path root, String commit, String path) {
    return cached(
        commit + ":" + path,
        path,
        () ->
            Optional.of(
                    Git.in(root, "cat-file", "blob").revisions(List.of(commit + ":" + path)).run())
                .filter(Git.Result::succeeded)
                .map(blob -> blob.output().replace("\r\n", "\n")));
  }

  static boolean hasCommit(Path root, String commit) {
    return commit.matches("[0-9a-fA-F]{4,64}")
        && Git.in(root, "cat-file", "-e")
            .revisions(List.of(commit + "^{commit}"))
            .run()
            .succeeded();
  }

  static boolean isShallow(Path root) {
    return Worktree.containing(root)
        .filter(tree -> Files.exists(tree.commonDir().resolve("shallow")))
        .isPresent();
  }

  /** Changes whenever the file does; empty if there is none. */
  static String stamp(Path folder, String path) {
    try {
      BasicFileAttributes file =
          Files.readAttributes(folder.resolve(path), BasicFileAttributes.class);
      return file.size() + ":" + file.lastModifiedTime();
    } catch (IOException | InvalidPathException _) {
      return "";
    }
  }

  private Optional<Source> cached(String key, String path, Supplier<Optional<String>> text) {
    return Optional.ofNullable(parsed.get(key))
        .map(SoftReference::get)
        .or(
            () ->
                text.get()
                    .map(
                        content -> {
                          if (parsed.size() > KEPT) {
                            parsed.clear();
                          }
                          Source source = new Source(path, content, chunker);
                          parsed.put(key, new SoftReference<>(source));
                          return source;
                        }));
  }
}
