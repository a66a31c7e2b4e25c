package dev.recollect.feature.knowledge.sync;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Texts;
import dev.recollect.component.git.Git;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.skill.Approvals;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.RegisteredStore;
import dev.recollect.feature.knowledge.store.Roles;
import dev.recollect.feature.knowledge.store.Store;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.StoreWriter;
import dev.recollect.feature.knowledge.store.SyncWriter;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One store's sync. It remembers how far it got, for the report of a failure. */
final class StoreSync {
  private static final int PUSH_ATTEMPTS = 4;

  private final StoreAccess access;
  private final RegisteredStore registered;
  private final Store store;
  private final Set<String> committed = new TreeSet<>();
  private final Set<String> pulled = new TreeSet<>();
  private final Set<String> conflicts = new TreeSet<>();
  private boolean pushed;

  StoreSync(StoreAccess access, RegisteredStore registered) {
    this.access = access;
    this.registered = registered;
    this.store = registered.store();
  }

  Sync.Outcome sync(Sync.Request request, @Nullable String remote) {
    String note = null;
    String error = null;
    try {
      note = run(request, remote).orElse(null);
    } catch (RecollectException e) {
      error = access.storage().home().masker().mask(String.valueOf(e.getMessage()));
    }
    Sync.Outcome outcome =
        new Sync.Outcome(
            registered.name(),
            access.now(),
            List.copyOf(committed),
            List.copyOf(pulled),
            pushed,
            List.copyOf(conflicts),
            note,
            error);
    if (access.store().has("")) {
      access
          .local()
          .update(
              Sync.LAST,
              file -> file.set(registered.name(), JsonAndYaml.JSON.valueToTree(outcome)));
    }
    return outcome;
  }

  private Optional<String> run(Sync.Request request, @Nullable String given) {
    boolean primary = registered.role() == RegisteredStore.Role.PRIMARY;
    boolean empty = store.walk("").stream().allMatch(file -> SyncWriter.isLocal(file.path()));
    String remote =
        given != null
            ? Sync.absolute(access, given)
            : empty && request.cloneMissing() ? registered.remote() : null;
    if (store.isInsideProject()) {
      return Optional.of("it is part of a project's repository, so commit it with the code");
    }
    if (!empty && !isStore()) {
      return Optional.of(
          "it has neither " + Store.ROOT_FILE + " nor findings, so it was left alone");
    }
    if (!store.has(".git")) {
      if (remote == null && (empty || !primary)) {
        return Optional.of(
            primary
                ? "nothing is written yet"
                : empty && registered.remote() != null
                    ? "not on this machine; `recollect sync --clone` fetches it into "
                        + store.root()
                    : "it is no git repository");
      }
      store.startHistory(access.caller().environment());
    }
    try (StoreRepository repository = new StoreRepository(access, store)) {
      boolean pushes = mayPush();
      repository.branch();
      if (pushes) {
        committed.addAll(commit(repository, request.message()));
      }
      if (remote != null) {
        repository.connect(remote);
      }
      Optional<StoreRepository.Upstream> upstream = repository.upstream();
      upstream.ifPresent(where -> pullAndPush(repository, where, pushes, request.message()));
      return upstream.isEmpty()
          ? Optional.of(
              "it has no remote; `recollect sync%s --remote URL` sets one"
                  .formatted(primary ? "" : " --store " + registered.name()))
          : pushes || mayPush() ? Optional.empty() : Optional.of(Sync.Outcome.PULL_ONLY);
    }
  }

  private void pullAndPush(
      StoreRepository repository,
      StoreRepository.Upstream upstream,
      boolean pushes,
      @Nullable String message) {
    Optional<String> theirs = repository.fetch(upstream);
    for (int attempt = 1; ; attempt++) {
      theirs.ifPresent(tip -> store.exclusively(() -> merge(repository, tip, pushes, message)));
      if (!pushes || repository.head().isEmpty() || repository.head().equals(theirs)) {
        return;
      }
      Git.Result push = repository.push(upstream);
      pushed = push.succeeded();
      if (pushed) {
        return;
      }
      Optional<String> newer = repository.fetch(upstream);
      if (newer.equals(theirs) || attempt == PUSH_ATTEMPTS) {
        throw RemoteFailure.of(repository.addressOf(upstream), push);
      }
      theirs = newer;
    }
  }

  private boolean merge(
      StoreRepository repository, String theirs, boolean pushes, @Nullable String message) {
    if (repository.value("merge-base", "HEAD", theirs).equals(Optional.of(theirs))) {
      return false;
    }
    if (pushes) {
      committed.addAll(commit(repository, message));
    }
    Optional<String> base = repository.value("merge-base", "HEAD", theirs);
    boolean behind = base.equals(repository.head());
    if (!behind && !pushes) {
      throw new RecollectException(
          "%s is only pulled, but has commits of its own; merge or drop them with git"
              .formatted(store.root()));
    }
    IncomingChanges.Result sink = new IncomingChanges(access, repository, theirs).apply(base);
    pulled.addAll(sink.paths());
    conflicts.addAll(sink.conflicts());
    if (behind) {
      repository.git("reset", "-q", theirs).output();
    } else {
      repository.commit("Merge knowledge on " + access.machine(), Optional.of(theirs));
    }
    return true;
  }

  List<String> commit(StoreRepository repository, @Nullable String message) {
    return store.exclusively(
        () -> {
          new Approvals(access).rememberOwn(registered);
          return repository.commit(
              message == null || message.isBlank()
                  ? "Update knowledge on " + access.machine()
                  : access
                      .storage()
                      .home()
                      .masker()
                      .mask(Texts.cut(message.strip(), StoreWriter.LONGEST_LINE))
                      .replace('\0', ' '),
              Optional.empty());
        });
  }

  /**
   * {@code stores.yaml} is synced, so a path in it may be anything on this machine; only what looks
   * like a store is touched.
   */
  private boolean isStore() {
    return registered.role() == RegisteredStore.Role.PRIMARY
        || store.has(Store.ROOT_FILE)
        || store.has(".phren-team.yaml")
        || registered.projectFolders().stream()
            .anyMatch(
                projectFolder ->
                    store.has(projectFolder.path(ProjectFolder.FINDINGS))
                        || store.has(projectFolder.path("journal")));
  }

  boolean mayPush() {
    try {
      return !registered.pullOnly()
          && isStore()
          && Stream.concat(
                  Stream.of(new ProjectFolder(store, Note.GLOBAL)),
                  registered.projectFolders().stream())
              .anyMatch(projectFolder -> Roles.mayWrite(access.actor(), projectFolder));
    } catch (RecollectException e) {
      // Pulling may bring the repair.
      access.caller().feedback().notice(String.valueOf(e.getMessage()));
      return false;
    }
  }
}
