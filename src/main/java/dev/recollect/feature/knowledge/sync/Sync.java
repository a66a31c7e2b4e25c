package dev.recollect.feature.knowledge.sync;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.skill.Skills;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.RegisteredStore;
import dev.recollect.feature.knowledge.store.Roles;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.CommandLineField.Named;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Commits, pulls and pushes the stores. */
public final class Sync {
  static final String LAST = "last-sync.json";

  /**
   * @param store one store's name; default: all
   * @param remote becomes the remote of that store, or of the primary one
   * @param cloneMissing whether to fetch the stores that are registered but not on this machine
   */
  public record Request(
      @Named({"-m", "--message"}) @Help("The commit message") @Nullable String message,
      @Help("Only this store") @Nullable String store,
      @Help("Set the remote first") @Nullable String remote,
      @Named("--clone") @Help("Also fetch the stores that are not on this machine yet")
          boolean cloneMissing)
      implements KnowledgeOperation.Change<Report> {
    @Override
    public Report run(StoreAccess access) {
      return new Sync(access).sync(this);
    }

    public static final Request ALL = new Request(null, null, null, false);
  }

  public record Push(@Help("The commit message") @Nullable String message)
      implements KnowledgeOperation.Change<Report> {
    @Override
    public Report run(StoreAccess access) {
      return new Sync(access).push(message);
    }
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
    static final String PULL_ONLY = "pull only";

    public boolean reachedRemote() {
      return error == null && (note == null || note.equals(PULL_ONLY));
    }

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

  private final StoreAccess access;

  public Sync(StoreAccess access) {
    this.access = access;
  }

  /** Commits what is in git already, without the network. Returns the files. */
  public List<String> commit(@Nullable String message) {
    access.requireWritable();
    List<String> files = new ArrayList<>();
    for (RegisteredStore registered : access.registeredStores()) {
      StoreSync exchange = new StoreSync(access, registered);
      if (registered.store().has(".git") && exchange.mayPush()) {
        try (StoreRepository repository = new StoreRepository(access, registered.store())) {
          repository.branch();
          files.addAll(exchange.commit(repository, message));
        }
      }
    }
    return files;
  }

  /** One store's failure does not stop the others. Someone who may not write only pulls. */
  public Report sync(Request request) {
    access.requireWritable();
    List<RegisteredStore> registeredStores =
        access.registeredStores().stream()
            .filter(
                registered ->
                    request.store() == null || registered.name().equalsIgnoreCase(request.store()))
            .toList();
    if (registeredStores.isEmpty()) {
      throw KnowledgeException.notFound(
          "store", String.valueOf(request.store()), "`recollect store list` lists them");
    }
    access.announce("pre-save", null, Map.of());
    List<Outcome> outcomes = new ArrayList<>();
    for (RegisteredStore registered : registeredStores) {
      outcomes.add(
          new StoreSync(access, registered)
              .sync(request, outcomes.isEmpty() ? request.remote() : null));
    }
    access.refresh();
    // The pull may have brought a longer list of stores.
    for (RegisteredStore registered :
        request.store() == null ? access.registeredStores() : List.<RegisteredStore>of()) {
      if (registeredStores.stream().noneMatch(known -> known.store().equals(registered.store()))) {
        outcomes.add(new StoreSync(access, registered).sync(request, null));
      }
    }
    access.announce(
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
            ? new Skills(access).waiting()
            : List.of());
  }

  /** Like {@link #sync}, but refuses someone who could only pull. */
  public Report push(@Nullable String message) {
    if (access.registeredStores().stream()
        .noneMatch(registered -> new StoreSync(access, registered).mayPush())) {
      access.permit(access.global(), Roles.Role.CONTRIBUTOR, "push_changes");
    }
    return sync(new Request(message, null, null, false));
  }

  /** Git would read a relative path from the store, not from the caller's folder. */
  public static String absolute(StoreAccess access, String remote) {
    return remote.contains(":") ? remote : access.caller().environment().resolve(remote).toString();
  }

  public static String withoutPassword(String remote) {
    return remote.replaceFirst("^(https?://)[^/]*@", "$1");
  }

  public Optional<Outcome> last(RegisteredStore registered) {
    return Optional.of(access.local().data(LAST).path(registered.name()))
        .filter(JsonNode::isObject)
        .map(saved -> JsonAndYaml.JSON.treeToValue(saved, Outcome.class));
  }
}
