package dev.recollect.feature.indexing;

import dev.recollect.base.concurrent.BackgroundJob;
import dev.recollect.component.agent.LogRoots;
import dev.recollect.component.git.Worktree;
import dev.recollect.component.transcript.LogRoot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Watches the log folders and the known repositories' refs while a client is connected. It sleeps
 * in the kernel until something changes; only what cannot be watched is polled.
 */
final class SourceWatcher implements AutoCloseable {

  /** An agent writes many records a second, and each look re-reads its open turn. */
  private static final Duration SETTLE = Duration.ofSeconds(1);

  /**
   * How often to look for a log folder that does not exist yet, or at one that cannot be watched.
   */
  private static final Duration POLL = Duration.ofSeconds(5);

  /**
   * On macOS, the JDK watches a folder by looking at each of its files every two seconds. Hooks
   * have each turn read as it ends, so the many logs can wait this long.
   */
  private static final Duration LOG_POLL = Duration.ofSeconds(30);

  /** Most commands end sooner than this, and have caught up by themselves. */
  private static final Duration WORTH_WATCHING = Duration.ofSeconds(1);

  interface Listener {
    void changed(boolean logs, List<Worktree> trees);
  }

  private final Storage storage;
  private final Listener listener;
  private final @Nullable Duration logPoll;
  private @Nullable Shift shift;

  SourceWatcher(Storage storage, Listener listener) {
    this(storage, listener, System.getProperty("os.name").startsWith("Mac") ? LOG_POLL : null);
  }

  /** With {@code logPoll}, the logs are looked at that often, and not watched. */
  SourceWatcher(Storage storage, Listener listener, @Nullable Duration logPoll) {
    this.logPoll = logPoll;
    this.storage = storage;
    this.listener = listener;
  }

  synchronized void setActive(boolean active) {
    if (active && shift == null) {
      try {
        shift = new Shift(FileSystems.getDefault().newWatchService());
        storage.background().start(BackgroundJob.WATCHING, shift);
      } catch (IOException e) {
        storage.background().failed(BackgroundJob.WATCHING, e);
      }
    } else if (!active && shift != null) {
      shift.end();
      shift = null;
    }
  }

  @Override
  public void close() {
    setActive(false);
  }

  /** One stretch of watching, from the first client's arrival to the last one's leaving. */
  private final class Shift implements Runnable {
    private final WatchService service;
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Set<Path> logRoots = new HashSet<>();
    private final Map<Path, Long> sizesOfSingleLogs = new HashMap<>();
    private final Set<Worktree> trees = new HashSet<>();
    private final Map<WatchKey, Set<Worktree>> treesByKey = new HashMap<>();
    private final Set<Worktree> changedTrees = new HashSet<>();
    private boolean logsChanged;
    private boolean blind;
    private Instant nextLogPoll = Instant.EPOCH;

    Shift(WatchService service) {
      this.service = service;
    }

    void end() {
      ended.countDown();
      try {
        service.close();
      } catch (IOException e) {
        storage.background().failed(BackgroundJob.WATCHING, e);
      }
    }

    @Override
    public void run() {
      try {
        for (Duration pause = WORTH_WATCHING;
            !ended.await(pause.toMillis(), TimeUnit.MILLISECONDS);
            pause = SETTLE) {
          for (WatchKey key = service.poll(); key != null; key = service.poll()) {
            note(key);
          }
          do {
            watchNewSources();
            report();
          } while (!awaitChange());
        }
      } catch (ClosedWatchServiceException | InterruptedException | RejectedExecutionException _) {
        // The last client has left, or the home is closing.
      }
    }

    private boolean awaitChange() throws InterruptedException {
      WatchKey key = service.poll(POLL.toMillis(), TimeUnit.MILLISECONDS);
      if (key != null) {
        note(key);
      } else if (blind) {
        logsChanged = true;
        changedTrees.addAll(trees);
      }
      return key != null;
    }

    private void report() {
      if (logsChanged || !changedTrees.isEmpty()) {
        listener.changed(
            logsChanged,
            changedTrees.stream()
                .filter(
                    tree -> Files.isDirectory(tree.root()) && storage.checkouts().contains(tree))
                .toList());
        logsChanged = false;
        changedTrees.clear();
      }
    }

    private void note(WatchKey key) {
      Set<Worktree> owners = treesByKey.getOrDefault(key, Set.of());
      Path folder = (Path) key.watchable();
      for (WatchEvent<?> event : key.pollEvents()) {
        Path child = event.context() instanceof Path name ? folder.resolve(name) : folder;
        boolean inGitFolder =
            owners.stream()
                .anyMatch(tree -> tree.gitDir().equals(folder) || tree.commonDir().equals(folder));
        // Git touches its index and lock files on every status; only what names a commit matters.
        if (!inGitFolder
            || child.endsWith("HEAD")
            || child.endsWith("packed-refs")
            || child.equals(folder)) {
          logsChanged |= owners.isEmpty();
          changedTrees.addAll(owners);
        }
        if (!inGitFolder
            && !event.kind().equals(StandardWatchEventKinds.ENTRY_MODIFY)
            && Files.isDirectory(child)) {
          watch(child, Integer.MAX_VALUE, owners);
        }
      }
      if (!key.reset()) {
        treesByKey.remove(key);
        logRoots.remove(folder);
      }
    }

    /** What was not watched until now may have changed, so it is looked at once. */
    private void watchNewSources() {
      if (logPoll != null && Instant.now().isAfter(nextLogPoll)) {
        nextLogPoll = Instant.now().plus(logPoll);
        logsChanged = true;
      }
      for (LogRoot root : storage.logRoots()) {
        if (logPoll == null
            && !logRoots.contains(root.folder())
            && Files.isDirectory(root.folder())) {
          logRoots.add(root.folder());
          watch(root.folder(), LogRoots.depth(root), Set.of());
          logsChanged = true;
        } else if (Files.isRegularFile(root.folder())) {
          // Its folder is a project's, where far too much else changes.
          Long size = root.folder().toFile().length();
          logsChanged |= !size.equals(sizesOfSingleLogs.put(root.folder(), size));
        }
      }
      for (IndexedWorktrees.Checkout checkout : storage.checkouts().all()) {
        if (trees.stream().noneMatch(tree -> IndexedWorktrees.Checkout.of(tree).equals(checkout))) {
          checkout.worktree().filter(storage.checkouts()::contains).ifPresent(this::watch);
        }
      }
    }

    private void watch(Worktree tree) {
      trees.add(tree);
      changedTrees.add(tree);
      watch(tree.gitDir(), 0, Set.of(tree));
      watch(tree.commonDir(), 0, Set.of(tree));
      watch(tree.commonDir().resolve("refs/heads"), Integer.MAX_VALUE, Set.of(tree));
      watch(tree.commonDir().resolve("reftable"), 0, Set.of(tree));
    }

    private void watch(Path top, int depth, Set<Worktree> owners) {
      if (!Files.isDirectory(top)) {
        return;
      }
      try (Stream<Path> folders =
          Files.find(
              top,
              depth,
              (_, attributes) -> attributes.isDirectory(),
              FileVisitOption.FOLLOW_LINKS)) {
        for (Path folder : folders.toList()) {
          WatchKey key =
              folder.register(
                  service,
                  StandardWatchEventKinds.ENTRY_CREATE,
                  StandardWatchEventKinds.ENTRY_MODIFY,
                  StandardWatchEventKinds.ENTRY_DELETE);
          treesByKey.computeIfAbsent(key, _ -> new HashSet<>()).addAll(owners);
        }
      } catch (IOException | UncheckedIOException _) {
        blind = true;
      }
    }
  }
}
