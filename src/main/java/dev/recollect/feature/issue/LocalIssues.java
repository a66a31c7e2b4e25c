package dev.recollect.feature.issue;

import static java.util.Objects.requireNonNull;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.Tier;
import dev.recollect.component.archive.RegistryTables;
import dev.recollect.feature.indexing.ImmediateIndexer;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.feature.ranking.IssueRanking;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The solved issues of one data home: its own, and its copy of a team's. */
public final class LocalIssues implements SolvedIssues, AutoCloseable {
  /** In the data home of a machine that has joined a team. */
  public static final String TEAM_FILE = "team.json";

  private static final String TEAM = "team:";
  private static final String LOCAL = "local:";

  public record Join(String url, @Nullable String token, boolean insecure)
      implements Operation<TeamStatus>, Operation.Write {
    @Override
    public TeamStatus run(OperationContext context) {
      return context.get(LocalIssues.class).join(context.caller(), this);
    }
  }

  /**
   * {@code url} is null on a machine that has joined no team; {@code problem} is the last sync's,
   * and {@code syncedAt} is when one last succeeded since the daemon started.
   */
  public record TeamStatus(
      @Nullable String url,
      @Nullable Viewer viewer,
      int entries,
      List<RegistryTables.Unsent> outbox,
      @Nullable String problem,
      @Nullable Instant syncedAt) {}

  private final Storage storage;
  private final IndexRefresher refresher;
  private final ImmediateIndexer immediateIndexer;
  private final TeamMembership team;

  public LocalIssues(Storage storage, IndexRefresher refresher, Path home) {

    this.storage = storage;
    this.refresher = refresher;
    this.immediateIndexer = new ImmediateIndexer(storage);
    this.team = new TeamMembership(storage, home);
  }

  /** How to name an entry here, where a team's ids and this machine's overlap. */
  public static String nameOf(SolvedIssue issue) {
    return (issue.copy() == null ? "" : TEAM) + issue.siId();
  }

  /** Whether this text has the form of a solved issue's id. */
  public static boolean isId(String text) {
    return text.strip()
        .matches("(?i)i[0-9a-f]{16}|(team:|local:)?(SI-\\d+|(N|UNSENT)-[0-9a-f]{8,32})");
  }

  @Override
  public List<IssueRanking.Match> recall(Caller caller, Recall request) {
    refresher.prepareSearch(caller);
    return registry().recall(caller, request);
  }

  @Override
  public List<SolvedIssue> recent(Caller caller, Recent request) {
    refresher.prepareReport(caller);
    return registry().recent(caller, request);
  }

  @Override
  public Optional<SolvedIssue> get(Caller caller, Named request) {
    String name = request.siId().strip().toLowerCase(Locale.ROOT);
    if (name.matches("i[0-9a-f]{16}")) {
      return registry().read(ItemId.parse(name));
    }
    String bare = name.replaceFirst("^(team|local):", "");
    Optional<SolvedIssue> own =
        name.startsWith(TEAM) ? Optional.empty() : registry().get(caller, new Named(bare));
    Optional<SolvedIssue> copied =
        name.startsWith(LOCAL)
            ? Optional.empty()
            : team.copy()
                .flatMap(
                    copy -> copy.get(IssueIds.parse(bare).orElse(bare.toUpperCase(Locale.ROOT))));
    if (own.isPresent() && copied.isPresent()) {
      throw new UsageException(
          "this machine and the team each have an %1$s; say local:%1$s or team:%1$s"
              .formatted(own.get().siId()));
    }
    return own.or(() -> copied);
  }

  @Override
  public Optional<Verified> verify(Caller caller, Named request) {
    refresher.prepareReport(caller);
    return get(caller, request).map(registry()::check);
  }

  /** Saves a solved issue here, or with tier project or public publishes it to the team. */
  @Override
  public Saved remember(Caller caller, Draft draft) {
    refresher.warmUp(caller);
    boolean shared = draft.tier() != null && draft.tier() != Tier.PERSONAL;
    Optional<TeamCopy> copy = shared ? team.copy() : Optional.empty();
    immediateIndexer.awaitModel(caller.feedback());
    if (copy.isPresent()) {
      return send(
          caller,
          copy.get()
              .queue(
                  IssueInput.keyOf(caller, draft),
                  IssueInput.of(draft, storage.home().masker()),
                  requireNonNull(draft.tier()),
                  null));
    }
    Saved saved = registry().remember(caller, draft);
    return !shared
        ? saved
        : new Saved(saved.issue(), saved.duplicates(), saved.message() + staysHere(saved.issue()));
  }

  /** Moves one of this machine's entries to the team's server. */
  public Saved publish(Caller caller, Named request, Tier tier) {
    refresher.warmUp(caller);
    SolvedIssue issue =
        find(
            caller,
            request.siId().contains(":") || !request.siId().contains("-")
                ? request.siId()
                : LOCAL + request.siId());
    TeamCopy copy =
        team.copy()
            .orElseThrow(
                () ->
                    new RecollectException(
                        "there is no team to publish to; run `recollect team join URL`"));
    if (issue.copy() != null || tier == Tier.PERSONAL) {
      throw new UsageException(
          "publish takes one of this machine's own entries, and the tier project or public");
    }
    Draft draft = Draft.of(issue.text(), tier);
    return send(
        caller,
        copy.queue(
            IssueInput.keyOf(caller, draft),
            IssueInput.of(draft, storage.home().masker()),
            tier,
            issue));
  }

  /**
   * A team's entry is changed on its server, which must be reachable and hold the version that was
   * read here. Sharing one of this machine's publishes it.
   */
  @Override
  public Revised revise(Caller caller, Revision revision) {
    refresher.warmUp(caller);
    SolvedIssue issue = find(caller, revision.siId());
    SolvedIssue successor =
        revision.supersededBy() == null ? null : find(caller, revision.supersededBy());
    if (successor != null && (successor.copy() == null) != (issue.copy() == null)) {
      throw new UsageException(
          "an entry can be superseded only by one in the same registry, this machine's or the team's");
    }
    Revision exact = revision.naming(issue.siId(), successor == null ? null : successor.siId());
    if (issue.copy() == null) {
      immediateIndexer.awaitModel(caller.feedback());
      Revised revised = registry().revise(caller, exact);
      return exact.action() != Change.CORRECT
              || exact.tier() == null
              || exact.tier() == Tier.PERSONAL
          ? revised
          : share(caller, issue, exact.tier(), revised);
    }
    return issue.siId().startsWith(TeamCopy.UNSENT)
        ? withdraw(exact)
        : team.revise(
            (exact.updatedAt() == null ? exact.expecting(issue) : exact)
                .masked(storage.home().masker()));
  }

  @Override
  public boolean mayChange(SolvedIssue issue) {
    return issue.copy() == null
        || issue.siId().startsWith(TeamCopy.UNSENT)
        || team.copy()
            .map(copy -> copy.progress().viewer())
            .filter(viewer -> viewer.mayChange(issue))
            .isPresent();
  }

  public Importer.Result importFile(Caller caller, Importer.Request request) {
    refresher.warmUp(caller);
    Importer.Result result = importer(request).run(caller.environment());
    immediateIndexer.landAll();
    return result;
  }

  /** Merges the solved issues of another machine's export, and returns how many were new. */
  public int merge(List<SolvedIssue> issues) {
    Importer.Result result =
        importer(new Importer.Request("", null, null, null))
            .merge(
                UUID.randomUUID().toString(),
                issues.stream()
                    .map(
                        issue ->
                            new IssueFile.Entry(
                                issue.siId(),
                                IssueIds.parse(issue.siId()).orElse(null),
                                issue.text(),
                                issue.tier(),
                                issue.createdAt(),
                                issue.supersededBy()))
                    .toList());
    immediateIndexer.landAll();
    return result.added() + result.updated();
  }

  public long exportMarkdown(Consumer<String> sink) {
    return MarkdownWriter.write(storage.archive(), sink);
  }

  public TeamStatus join(Caller caller, Join request) {
    return changeTeam(
        caller,
        () ->
            team.join(
                TeamClient.to(
                    request.url(), request.token(), request.insecure(), caller.environment())));
  }

  public TeamStatus sync(Caller caller) {
    return changeTeam(caller, team::sync);
  }

  public TeamStatus leave(Caller caller) {
    return changeTeam(caller, team::leave);
  }

  public TeamStatus teamStatus() {
    return team.status();
  }

  @Override
  public void close() {
    team.close();
  }

  private Revised share(Caller caller, SolvedIssue issue, Tier tier, Revised revised) {
    if (team.copy().isEmpty()) {
      return new Revised(revised.siId(), revised.message() + staysHere(issue));
    }
    Saved saved = publish(caller, new Named(issue.siId()), tier);
    return new Revised(nameOf(saved.issue()), saved.message());
  }

  private static String staysHere(SolvedIssue issue) {
    return "\nIt stays on this machine, which has joined no team. After `recollect team join URL`, `recollect issue publish %s` shares it."
        .formatted(issue.siId());
  }

  private Saved send(Caller caller, SolvedIssue queued) {
    SolvedIssue issue = queued;
    String message = "Published: " + queued.text().title();
    try {
      issue = team.deliver(queued.siId()).orElse(queued);
      message =
          issue.equals(queued)
              ? message
              : "Published %s (%s): %s"
                  .formatted(nameOf(issue), issue.tier().label(), issue.text().title());
    } catch (TeamClient.Failure failure) {
      message =
          "Saved in the outbox: %s\nIt is not published yet: %s. It is tried again every minute; see `recollect team status`."
              .formatted(queued.text().title(), failure.getMessage());
    }
    immediateIndexer.land(issue);
    return registry().saved(caller, issue, message);
  }

  private Revised withdraw(Revision revision) {
    if (revision.action() != Change.DELETE) {
      throw new RecollectException(
          "that entry waits in the outbox; change it once it is published, or delete it and remember it anew");
    }
    team.copy().ifPresent(copy -> copy.withdraw(revision.siId()));
    immediateIndexer.landAll();
    return new Revised(revision.siId(), "Took %s out of the outbox".formatted(revision.siId()));
  }

  private SolvedIssue find(Caller caller, String name) {
    return get(caller, new Named(name))
        .orElseThrow(() -> new RecollectException(SolvedIssues.notFound(name)));
  }

  private TeamStatus changeTeam(Caller caller, Runnable change) {
    refresher.warmUp(caller);
    change.run();
    return team.status();
  }

  private Importer importer(Importer.Request request) {
    return new Importer(storage.archive(), storage.home().masker()::mask, request, Tier.PERSONAL);
  }

  private Registry registry() {
    return new Registry(storage, storage.home().masker(), Tier.PERSONAL, Viewer.SOLE_USER);
  }
}
