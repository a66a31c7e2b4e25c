package dev.recollect.feature.knowledge.sync;

import static java.util.Objects.requireNonNull;

import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.skill.Approvals;
import dev.recollect.feature.knowledge.store.Store;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.SyncWriter;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Merges another machine's changes into the files, one atomic write each. Doing it again changes
 * nothing, so a sync that was killed halfway is finished by the next.
 */
final class IncomingChanges {
  private static final Pattern REGULAR = Pattern.compile("000000|100\\d{3}");

  record Result(List<String> paths, List<String> conflicts) {}

  private final StoreAccess access;
  private final StoreRepository repository;
  private final Store store;
  private final Merger merger;
  private final String theirs;

  IncomingChanges(StoreAccess access, StoreRepository repository, String theirs) {
    this.access = access;
    this.repository = repository;
    this.store = repository.store();
    this.merger = new Merger(store, new SyncWriter(store)::edit);
    this.theirs = theirs;
  }

  Result apply(Optional<String> base) {
    List<StoreRepository.Change> changes =
        repository.changes(base, theirs).stream()
            .filter(change -> !SyncWriter.isLocal(change.path()))
            .sorted(Comparator.comparing(change -> !change.isRemoval()))
            .toList();
    List<String> paths = changes.stream().map(StoreRepository.Change::path).toList();
    new Approvals(access).expect(store, paths);
    changes.forEach(this::apply);
    return new Result(paths, merger.queueConflicts(access.today()));
  }

  private void apply(StoreRepository.Change change) {
    String path = change.path();
    File file = store.root().resolve(path).toFile();
    if (!REGULAR.matcher(change.oldMode()).matches()
        || !REGULAR.matcher(change.newMode()).matches()) {
      leaveToGit(change);
      return;
    }
    byte[] arriving = repository.blob(change.newBlob());
    boolean blocked =
        file.isDirectory()
            || Stream.iterate(file.getParentFile(), Objects::nonNull, File::getParentFile)
                .anyMatch(File::isFile)
            || passesLink(file.toPath());
    if (blocked) {
      if (!change.isRemoval()) {
        merger.keepCopy(path, MarkdownLines.of(arriving));
      }
    } else if (arriving.length > Store.LARGEST_FILE
        || (arriving.length == 0 && !change.isRemoval() && !file.exists())) {
      leaveToGit(change);
    } else {
      merger.merge(
          path, MarkdownLines.of(repository.blob(change.oldBlob())), MarkdownLines.of(arriving));
      if (!change.isRemoval() && !change.newMode().equals(change.oldMode())) {
        file.setExecutable(change.newMode().endsWith("755"));
      }
      // Like git, leave no empty folder: it would still count as a project.
      for (File empty = change.isRemoval() && file.length() == 0 ? file : store.root().toFile();
          !empty.toPath().equals(store.root()) && (!empty.exists() || empty.delete()); ) {
        empty = requireNonNull(empty.getParentFile());
      }
    }
  }

  /**
   * Links, submodules, and files that are empty or too large to merge. Whatever they replace is in
   * the last commit.
   */
  private void leaveToGit(StoreRepository.Change change) {
    (change.isRemoval()
            ? repository.git("rm", "-q", "-f", "--ignore-unmatch")
            : repository.git("checkout", "-q", theirs))
        .paths(List.of(change.path()))
        .output();
    store.touch();
  }

  private boolean passesLink(Path file) {
    return Stream.iterate(file, step -> !step.equals(store.root()), Path::getParent)
        .anyMatch(Files::isSymbolicLink);
  }
}
