package dev.recollect.knowledge.sync;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.git.Git;
import dev.recollect.knowledge.format.Structured;
import dev.recollect.knowledge.skills.Approvals;
import dev.recollect.knowledge.skills.Skills;
import dev.recollect.knowledge.store.Delivery;
import dev.recollect.knowledge.store.Mount;
import dev.recollect.knowledge.store.Pen;
import dev.recollect.knowledge.store.Refusal;
import dev.recollect.knowledge.store.Roles;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.Store;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.Note;
import dev.recollect.model.RecollectException;
import dev.recollect.model.Texts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Commits, pulls and pushes the stores. */
public final class Sync {
  private static final int PUSH_ATTEMPTS = 4;
  private static final String LAST = "last-sync.json";

  /**
   * @param store one store's name; default: all
   * @param remote becomes the remote of that store, or of the primary one
   * @param cloneMissing whether to fetch the stores that are registered but not on this machine
   */
  public record Request(
      @Nullable String message,
      @Nullable String store,
      @Nullable String remote,
      boolean cloneMissing) {
    public static final Request ALL = new Request(null, null, null, false);
  }

  /**
   * What happened to one store. The lists hold paths.
   *
   * @param note why it was not exchanged, if that is no failure
   */
  public record Outcome(
      String store,
      Instant at,
      List<String> committed,
      List<String> pulled,
      boolean pushed,
      List<String> conflicts,
      @Nullable String note,
      @Nullable String error) {
    public String text() {
      List<String> parts = new ArrayList<>();
      parts.add(committed.isEmpty() ? "" : "committed " + Texts.count(committed.size(), "file"));
      parts.add(pulled.isEmpty() ? "" : "pulled " + Texts.count(pulled.size(), "file"));
      parts.add(pushed ? "pushed" : "");
      parts.add(
          conflicts.isEmpty()
              ? ""
              : "conflicts in " + String.join(", ", conflicts) + " are in the review queue");
      parts.add(requireNonNullElse(error, requireNonNullElse(note, "")));
      parts.removeIf(String::isEmpty);
      return store + ": " + (parts.isEmpty() ? "up to date" : String.join("; ", parts));
    }
  }

  public record Report(List<Outcome> stores, List<String> skillsToApprove) {
    public Optional<String> error() {
      return stores.stream().flatMap(outcome -> Stream.ofNullable(outcome.error())).findFirst();
    }

    public String text() {
      return stores.stream().map(Outcome::text).collect(Collectors.joining("\n"))
          + (skillsToApprove.isEmpty()
              ? ""
              : "\nThese skills have no effect until `recollect skills approve`: "
                  + String.join(", ", skillsToApprove));
    }
  }

  private final View view;

  public Sync(View view) {
    this.view = view;
  }

  /** Commits what is in git already, without the network. Returns the files. */
  public List<String> commit(@Nullable String message) {
    view.requireWritable();
    List<String> files = new ArrayList<>();
    for (Mount mount : view.mounts()) {
      if (mount.store().has(".git") && mayPush(mount)) {
        try (Replica replica = new Replica(view, mount.store())) {
          replica.branch();
          files.addAll(commit(mount, replica, message));
        }
      }
    }
    return files;
  }

  /** One store's failure does not stop the others. Someone who may not write only pulls. */
  public Report sync(Request request) {
    view.requireWritable();
    List<Mount> mounts =
        view.mounts().stream()
            .filter(
                mount -> request.store() == null || mount.name().equalsIgnoreCase(request.store()))
            .toList();
    if (mounts.isEmpty()) {
      throw Refusal.notFound(
          "store", String.valueOf(request.store()), "`recollect store list` lists them");
    }
    view.announce("pre-save", null, Map.of());
    List<Outcome> outcomes =
        mounts.stream()
            .map(
                mount ->
                    new Run(mount)
                        .exchange(
                            request, mount.equals(mounts.getFirst()) ? request.remote() : null))
            .toList();
    view.refresh();
    view.announce(
        "post-save",
        null,
        Map.of(
            "PHREN_FILES_CHANGED",
            String.valueOf(outcomes.stream().mapToInt(outcome -> outcome.committed().size()).sum()),
            "PHREN_PUSHED",
            String.valueOf(outcomes.stream().anyMatch(Outcome::pushed))));
    return new Report(
        outcomes,
        outcomes.stream().anyMatch(outcome -> !outcome.pulled().isEmpty())
            ? new Skills(view).waiting()
            : List.of());
  }

  /** Like {@link #sync}, but refuses someone who could only pull. */
  public Report push(@Nullable String message) {
    if (view.mounts().stream().noneMatch(this::mayPush)) {
      view.permit(view.global(), Roles.Role.CONTRIBUTOR, "push_changes");
    }
    return sync(new Request(message, null, null, false));
  }

  /** Git would read a relative path from the store, not from the caller's folder. */
  public static String absolute(View view, String remote) {
    return remote.contains(":") ? remote : view.caller().environment().resolve(remote).toString();
  }

  public static String withoutPassword(String remote) {
    return remote.replaceFirst("^(https?://)[^/]*@", "$1");
  }

  public Optional<Outcome> last(Mount mount) {
    return Optional.of(view.local().data(LAST).path(mount.name()))
        .filter(JsonNode::isObject)
        .map(saved -> Structured.JSON.treeToValue(saved, Outcome.class));
  }

  private List<String> commit(Mount mount, Replica replica, @Nullable String message) {
    return mount
        .store()
        .exclusively(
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
  private static boolean isStore(Mount mount) {
    Store store = mount.store();
    return mount.role() == Mount.Role.PRIMARY
        || store.has(Store.ROOT_FILE)
        || store.has(".phren-team.yaml")
        || mount.shelves().stream()
            .anyMatch(
                shelf -> store.has(shelf.path(Shelf.FINDINGS)) || store.has(shelf.path("journal")));
  }

  private boolean mayPush(Mount mount) {
    try {
      return !mount.pullOnly()
          && isStore(mount)
          && Stream.concat(
                  Stream.of(new Shelf(mount.store(), Note.GLOBAL)), mount.shelves().stream())
              .anyMatch(shelf -> Roles.mayWrite(view.actor(), shelf));
    } catch (RecollectException e) {
      // Pulling may bring the repair.
      view.caller().feedback().notice(String.valueOf(e.getMessage()));
      return false;
    }
  }

  /** One store's sync. It remembers how far it got, for the report of a failure. */
  private final class Run {
    private final Mount mount;
    private final Store store;
    private final Set<String> committed = new TreeSet<>();
    private final Set<String> pulled = new TreeSet<>();
    private final Set<String> conflicts = new TreeSet<>();
    private boolean pushed;

    Run(Mount mount) {
      this.mount = mount;
      this.store = mount.store();
    }

    Outcome exchange(Request request, @Nullable String remote) {
      String note = null;
      String error = null;
      try {
        note = run(request, remote).orElse(null);
      } catch (RecollectException e) {
        error = view.memory().home().masker().mask(String.valueOf(e.getMessage()));
      }
      Outcome outcome =
          new Outcome(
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
            .update(LAST, file -> file.set(mount.name(), Structured.JSON.valueToTree(outcome)));
      }
      return outcome;
    }

    private Optional<String> run(Request request, @Nullable String given) {
      boolean primary = mount.role() == Mount.Role.PRIMARY;
      boolean empty = store.walk("").stream().allMatch(file -> Delivery.isLocal(file.path()));
      String remote =
          given != null
              ? absolute(view, given)
              : empty && request.cloneMissing() ? mount.remote() : null;
      if (store.isInsideProject()) {
        return Optional.of("it is part of a project's repository, so commit it with the code");
      }
      if (!empty && !isStore(mount)) {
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
        store.root().toFile().mkdirs();
        Git.in(store.root(), "init", "-q", "--initial-branch=main")
            .environment(view.caller().environment().variables())
            .output();
      }
      try (Replica replica = new Replica(view, store)) {
        boolean pushes = mayPush(mount);
        replica.branch();
        if (pushes) {
          committed.addAll(commit(mount, replica, request.message()));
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
            : pushes ? Optional.empty() : Optional.of("pull only");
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

    private boolean merge(
        Replica replica, String theirs, boolean pushes, @Nullable String message) {
      if (replica.value("merge-base", "HEAD", theirs).equals(Optional.of(theirs))) {
        return false;
      }
      if (pushes) {
        committed.addAll(commit(mount, replica, message));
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
  }
}
