package dev.recollect.feature.issue;

import dev.recollect.base.concurrent.BackgroundJob;
import dev.recollect.base.concurrent.Worker;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.TextFiles;
import dev.recollect.component.archive.RegistryTables;
import dev.recollect.feature.indexing.ImmediateIndexer;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.issue.TeamClient.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** This machine's membership of a team: it sends the outbox and pulls changes, once a minute. */
final class TeamMembership implements AutoCloseable {
  private static final Duration BETWEEN_SYNCS = Duration.ofMinutes(1);

  private final Storage storage;
  private final Path file;

  /**
   * Held for one exchange with the server and its result, so a write never waits for a whole sync.
   */
  private final ReentrantLock exchange = new ReentrantLock(true);

  private final Worker timer;
  private final AtomicBoolean scheduled = new AtomicBoolean();
  private volatile @Nullable String problem;
  private volatile @Nullable Instant syncedAt;
  private volatile boolean closed;

  TeamMembership(Storage storage, Path home) {
    this.storage = storage;
    this.timer = storage.background().worker(BackgroundJob.TEAM_SYNC);
    this.file = home.resolve(LocalIssues.TEAM_FILE);
    if (storage.writable() && Files.exists(file)) {
      schedule(Duration.ZERO);
    }
  }

  Optional<TeamCopy> copy() {
    return client().map(this::copyOf);
  }

  void join(TeamClient client) {
    Optional<TeamClient> current = client().filter(old -> !old.server().equals(client.server()));
    if (current.isPresent()) {
      throw new RecollectException(
          "this machine has joined %s; run `recollect team leave` first"
              .formatted(current.get().url()));
    }
    locked(
        () -> {
          // Asked first, so that a wrong address or token changes nothing.
          ChangeFeed.Page first =
              client.post(
                  ChangeFeed.PATH, copyOf(client).progress().position(), "", ChangeFeed.Page.class);
          try {
            // A new file is private to the user.
            TextFiles.write(file, Json.MAPPER.writeValueAsBytes(client));
          } catch (IOException e) {
            throw RecollectException.cannot("write", file, e);
          }
          return copyOf(client).apply(first);
        });
    schedule(BETWEEN_SYNCS);
    sync();
  }

  void leave() {
    locked(
        () -> {
          TeamCopy copy = copyOf(joined());
          copy.keepOutboxLocally();
          copy.drop();
          try {
            return Files.deleteIfExists(file);
          } catch (IOException e) {
            throw RecollectException.cannot("delete", file, e);
          }
        });
    problem = null;
    syncedAt = null;
    new ImmediateIndexer(storage).landAll();
  }

  void sync() {
    TeamCopy copy = copyOf(joined());
    long before = storage.archive().lastChange();
    try {
      for (RegistryTables.Unsent unsent : copy.outbox()) {
        try {
          deliver(unsent.siId());
        } catch (Failure failure) {
          if (failure.kind != Failure.Kind.REFUSED) {
            throw failure;
          }
        }
      }
      for (boolean more = true; more && !closed; ) {
        more = locked(this::pull);
      }
      problem = null;
      syncedAt = Instant.now();
    } catch (Failure failure) {
      problem = failure.getMessage();
      if (failure.kind == Failure.Kind.SIGNED_OUT && copy.progress().viewer() != null) {
        copy.drop();
      }
      throw failure;
    } finally {
      if (storage.archive().lastChange() != before || problem == null) {
        new ImmediateIndexer(storage).landAll();
      }
    }
  }

  /** Sends one entry of the outbox. Its id is the key by which the server knows a second try. */
  Optional<SolvedIssue> deliver(String unsentId) {
    return locked(
        () -> {
          TeamClient client = joined();
          TeamCopy copy = copyOf(client);
          Optional<SolvedIssue> waiting = copy.get(unsentId);
          if (waiting.isEmpty()) {
            copy.withdraw(unsentId);
            return Optional.empty();
          }
          var draft = SolvedIssues.Draft.of(waiting.get().text(), waiting.get().tier());
          try {
            return Optional.of(
                copy.delivered(
                    unsentId,
                    client
                        .post(ChangeFeed.REMEMBER_PATH, draft, unsentId, SolvedIssues.Saved.class)
                        .issue()));
          } catch (Failure failure) {
            if (failure.kind == Failure.Kind.REFUSED) {
              copy.refused(unsentId, String.valueOf(failure.getMessage()));
            }
            throw failure;
          }
        });
  }

  /** Done or refused, the copy then holds what the server does. */
  SolvedIssues.Revised revise(SolvedIssues.Revision revision) {
    try {
      SolvedIssues.Revised revised =
          joined().post(ChangeFeed.REVISE_PATH, revision, "", SolvedIssues.Revised.class);
      syncQuietly();
      return revised;
    } catch (Failure failure) {
      if (failure.kind != Failure.Kind.UNREACHABLE) {
        syncQuietly();
        copyOf(joined()).get(revision.siId()).ifPresent(revision::requireCurrent);
      }
      throw failure;
    }
  }

  LocalIssues.TeamStatus status() {
    return client()
        .map(
            client -> {
              TeamCopy copy = copyOf(client);
              return new LocalIssues.TeamStatus(
                  client.url(),
                  copy.progress().viewer(),
                  copy.copied().size(),
                  copy.outbox(),
                  problem,
                  syncedAt);
            })
        .orElseGet(() -> new LocalIssues.TeamStatus(null, null, 0, List.of(), null, null));
  }

  /** Does not wait for a slow server: a step that is cut off is simply taken again. */
  @Override
  public void close() {
    closed = true;
    timer.stop(Duration.ofSeconds(1));
  }

  /** Takes one page, and says whether there are more. */
  private boolean pull() {
    TeamClient client = joined();
    TeamCopy copy = copyOf(client);
    ChangeFeed.Page page =
        client.post(ChangeFeed.PATH, copy.progress().position(), "", ChangeFeed.Page.class);
    return copy.apply(page) && page.more();
  }

  private void schedule(Duration first) {
    if (scheduled.compareAndSet(false, true)) {
      timer.repeat(first, BETWEEN_SYNCS, this::syncIfJoined);
    }
  }

  private void syncQuietly() {
    storage.background().run(BackgroundJob.TEAM_SYNC, this::syncIfJoined);
  }

  private void syncIfJoined() {
    if (Files.exists(file)) {
      sync();
    }
  }

  private TeamCopy copyOf(TeamClient client) {
    return new TeamCopy(storage.archive(), client.server());
  }

  private TeamClient joined() {
    return client()
        .orElseThrow(
            () ->
                new RecollectException(
                    "this machine has joined no team; run `recollect team join URL`"));
  }

  private Optional<TeamClient> client() {
    try {
      return Files.exists(file)
          ? Optional.of(Json.MAPPER.readValue(TextFiles.read(file), TeamClient.class))
          : Optional.empty();
    } catch (IOException | JacksonException _) {
      throw new RecollectException(
          "%s is damaged or unreadable; delete it, and run `recollect team join URL` again"
              .formatted(file));
    }
  }

  private <T> T locked(Supplier<T> step) {
    exchange.lock();
    try {
      return step.get();
    } finally {
      exchange.unlock();
    }
  }
}
