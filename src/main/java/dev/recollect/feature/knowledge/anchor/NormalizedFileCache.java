package dev.recollect.feature.knowledge.anchor;

import dev.recollect.component.code.Chunker;
import dev.recollect.component.code.SourceFiles;
import dev.recollect.component.git.Git;
import dev.recollect.component.git.Worktree;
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
final class NormalizedFileCache {
  private static final int KEPT = 256;

  private final Chunker chunker;
  private final Map<String, SoftReference<NormalizedFile>> parsed = new ConcurrentHashMap<>();

  NormalizedFileCache(Chunker chunker) {
    this.chunker = chunker;
  }

  /** Empty for a file that is missing, is no text, or lies outside the folder. */
  Optional<NormalizedFile> onDisk(Path root, String path) {
    return cached(
        root + "\0" + path + "\0" + stamp(root, path),
        path,
        () ->
            SourceFiles.read(root, path) instanceof SourceFiles.Text(String text)
                ? Optional.of(text)
                : Optional.empty());
  }

  Optional<NormalizedFile> atCommit(Path root, String commit, String path) {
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

  private Optional<NormalizedFile> cached(
      String key, String path, Supplier<Optional<String>> text) {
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
                          NormalizedFile source = new NormalizedFile(path, content, chunker);
                          parsed.put(key, new SoftReference<>(source));
                          return source;
                        }));
  }
}
