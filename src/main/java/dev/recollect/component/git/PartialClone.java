package dev.recollect.component.git;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells which commits a clone made with {@code --filter} can show. Git ends a whole command at the
 * first object that it lacks, and we never let it fetch one.
 */
public final class PartialClone {
  private final Worktree tree;

  private PartialClone(Worktree tree) {
    this.tree = tree;
  }

  /** Empty for a clone that has all its objects. Starts no process. */
  public static Optional<PartialClone> of(Worktree tree) {
    try (Stream<Path> packs = Files.list(tree.commonDir().resolve("objects/pack"))) {
      return packs.anyMatch(file -> file.toString().endsWith(".promisor"))
          ? Optional.of(new PartialClone(tree))
          : Optional.empty();
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  /** The commits whose changed paths can be listed. */
  List<String> withPaths(List<String> shas) {
    Map<String, List<String>> parents = describe(shas, "--format=%H %P");
    Map<String, List<String>> trees =
        describe(
            Stream.concat(shas.stream(), parents.values().stream().flatMap(List::stream))
                .distinct()
                .toList(),
            "--format=%H %T");
    Set<String> present = present(trees);
    return shas.stream()
        .filter(
            sha ->
                Stream.concat(Stream.of(sha), parents.getOrDefault(sha, List.of()).stream())
                    .allMatch(commit -> present.containsAll(trees.getOrDefault(commit, List.of()))))
        .toList();
  }

  /** The commits whose changed lines can be read. */
  List<String> withLines(List<String> shas) {
    List<String> listable = withPaths(shas);
    Map<String, List<String>> blobs = new HashMap<>();
    List<String> current = new ArrayList<>();
    for (String row :
        log(listable, "--format=%H", "--raw", "--root", "--no-abbrev", "--no-renames")) {
      if (row.startsWith(":")) {
        // The old and new modes, then the old and new objects.
        String[] fields = row.substring(1).split(" ", 5);
        for (int side = 0; side < 2; side++) {
          if (!fields[side].equals("000000") && !fields[side].equals(Repository.SUBMODULE_MODE)) {
            current.add(fields[2 + side]);
          }
        }
      } else if (!row.isEmpty()) {
        current = new ArrayList<>();
        blobs.put(row, current);
      }
    }
    Set<String> present = present(blobs);
    return listable.stream()
        .filter(sha -> present.containsAll(blobs.getOrDefault(sha, List.of())))
        .toList();
  }

  private Map<String, List<String>> describe(List<String> shas, String format) {
    return log(shas, format).stream()
        .map(row -> List.of(row.strip().split(" ", -1)))
        .collect(Collectors.toMap(List::getFirst, row -> row.subList(1, row.size())));
  }

  private List<String> log(List<String> shas, String... options) {
    Stream<String> always = Stream.of("--stdin", "--no-walk=unsorted", "--no-notes");
    return shas.isEmpty()
        ? List.of()
        : Git.in(
                tree.root(),
                "log",
                Stream.concat(always, Stream.of(options)).toArray(String[]::new))
            .input(Repository.lines("", shas))
            .output()
            .lines()
            .toList();
  }

  /** Unlike {@code cat-file}, {@code rev-list} can pass over a missing object. */
  private Set<String> present(Map<String, List<String>> objects) {
    return Git.in(
            tree.root(),
            "rev-list",
            "--objects",
            "--no-object-names",
            "--filter=tree:0",
            "--ignore-missing",
            "--missing=allow-any",
            "--stdin")
        .input(Repository.lines("", objects.values().stream().flatMap(List::stream).toList()))
        .output()
        .lines()
        .collect(Collectors.toSet());
  }
}
