package dev.recollect.knowledge.sync;

import dev.recollect.git.Git;
import dev.recollect.knowledge.format.Structured;
import dev.recollect.knowledge.skills.Approvals;
import dev.recollect.knowledge.store.Delivery;
import dev.recollect.knowledge.store.Mount;
import dev.recollect.knowledge.store.Pen;
import dev.recollect.knowledge.store.Roles;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.Store;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.Note;
import dev.recollect.model.RecollectException;
import dev.recollect.model.Texts;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One store's sync. It remembers how far it got, for the report of a failure. */
final class Exchange {
  private static final int PUSH_ATTEMPTS = 4;

  private final View view;
  private final Mount mount;
  private final Store store;
  private final Set<String> committed = new TreeSet<>();
  private final Set<String> pulled = new TreeSet<>();
  private final Set<String> conflicts = new TreeSet<>();
  private boolean pushed;

  Exchange(View view, Mount mount) {
    this.view = view;
    this.mount = mount;
    this.store = mount.store();
  }

  Sync.Outcome sync(Sync.Request request, @Nullable String remote) {
    String note = null;
    String error = null;
    try {
      note = run(request, remote).orElse(null);
    } catch (RecollectException e) {
      error = view.memory().home().masker().mask(String.valueOf(e.getMessage()));
    }
    Sync.Outcome outcome =
        new Sync.Outcome(
            mount.name(),
            view.now(),
            List.copyOf(committed),
            List.copyOf(pulled),
            pushed,
            List.copyOf(conflicts),
            note,
            error);
    if (view.store().has("")) {
      view.local()
          .update(Sync.LAST, file -> file.set(mount.name(), Structured.JSON.valueToTree(outcome)));
    }
    return outcome;
  }

  private Optional<String> run(Sync.Request request, @Nullable String given) {
    boolean primary = mount.role() == Mount.Role.PRIMARY;
    boolean empty = store.walk("").stream().allMatch(file -> Delivery.isLocal(file.path()));
    String remote =
        given != null
            ? Sync.absolute(view, given)
            : empty && request.cloneMissing() ? mount.remote() : null;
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
                : empty && mount.remote() != null
                    ? "not on this machine; `recollect sync --clone` fetches it into "
                        + store.root()
                    : "it is no git repository");
      }
      store.startHistory(view.caller().environment());
    }
    try (Replica replica = new Replica(view, store)) {
      boolean pushes = mayPush();
      replica.branch();
      if (pushes) {
        committed.addAll(commit(replica, request.message()));
      }
      if (remote != null) {
        replica.connect(remote);
      }
      Optional<Replica.Upstream> upstream = replica.upstream();
      upstream.ifPresent(where -> pullAndPush(replica, where, pushes, request.message()));
      return upstream.isEmpty()
          ? Optional.of(
              "it has no remote; `recollect sync%s --remote URL` sets one"
                  .formatted(primary ? "" : " --store " + mount.name()))
          : pushes || mayPush() ? Optional.empty() : Optional.of(Sync.Outcome.PULL_ONLY);
    }
  }

  private void pullAndPush(
      Replica replica, Replica.Upstream upstream, boolean pushes, @Nullable String message) {
    Optional<String> theirs = replica.fetch(upstream);
    for (int attempt = 1; ; attempt++) {
      theirs.ifPresent(tip -> store.exclusively(() -> merge(replica, tip, pushes, message)));
      if (!pushes || replica.head().isEmpty() || replica.head().equals(theirs)) {
        return;
      }
      Git.Result push = replica.push(upstream);
      pushed = push.succeeded();
      if (pushed) {
        return;
      }
      Optional<String> newer = replica.fetch(upstream);
      if (newer.equals(theirs) || attempt == PUSH_ATTEMPTS) {
        throw RemoteFailure.of(replica.addressOf(upstream), push);
      }
      theirs = newer;
    }
  }

  private boolean merge(Replica replica, String theirs, boolean pushes, @Nullable String message) {
    if (replica.value("merge-base", "HEAD", theirs).equals(Optional.of(theirs))) {
      return false;
    }
    if (pushes) {
      committed.addAll(commit(replica, message));
    }
    Optional<String> base = replica.value("merge-base", "HEAD", theirs);
    boolean behind = base.equals(replica.head());
    if (!behind && !pushes) {
      throw new RecollectException(
          "%s is only pulled, but has commits of its own; merge or drop them with git"
              .formatted(store.root()));
    }
    Intake.Result intake = new Intake(view, replica, theirs).apply(base);
    pulled.addAll(intake.paths());
    conflicts.addAll(intake.conflicts());
    if (behind) {
      replica.git("reset", "-q", theirs).output();
    } else {
      replica.commit("Merge knowledge on " + view.machine(), Optional.of(theirs));
    }
    return true;
  }

  List<String> commit(Replica replica, @Nullable String message) {
    return store.exclusively(
        () -> {
          new Approvals(view).rememberOwn(mount);
          return replica.commit(
              message == null || message.isBlank()
                  ? "Update knowledge on " + view.machine()
                  : view.memory()
                      .home()
                      .masker()
                      .mask(Texts.cut(message.strip(), Pen.LONGEST_LINE))
                      .replace('\0', ' '),
              Optional.empty());
        });
  }

  /**
   * {@code stores.yaml} is synced, so a path in it may be anything on this machine; only what looks
   * like a store is touched.
   */
  private boolean isStore() {
    return mount.role() == Mount.Role.PRIMARY
        || store.has(Store.ROOT_FILE)
        || store.has(".phren-team.yaml")
        || mount.shelves().stream()
            .anyMatch(
                shelf -> store.has(shelf.path(Shelf.FINDINGS)) || store.has(shelf.path("journal")));
  }

  boolean mayPush() {
    try {
      return !mount.pullOnly()
          && isStore()
          && Stream.concat(Stream.of(new Shelf(store, Note.GLOBAL)), mount.shelves().stream())
              .anyMatch(shelf -> Roles.mayWrite(view.actor(), shelf));
    } catch (RecollectException e) {
      // Pulling may bring the repair.
      view.caller().feedback().notice(String.valueOf(e.getMessage()));
      return false;
    }
  }
}
