package dev.recollect.feature.search.hit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.Item;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Stored;
import dev.recollect.base.util.Texts;
import dev.recollect.component.git.Worktree;
import dev.recollect.component.index.Filter;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.indexing.document.NoteTags;
import dev.recollect.feature.knowledge.anchor.AnchorStatus;
import dev.recollect.feature.knowledge.anchor.Anchors;
import dev.recollect.feature.knowledge.impact.Impact;
import dev.recollect.feature.knowledge.indexing.KnowledgeIndexer;
import dev.recollect.feature.knowledge.rules.TrustDecay;
import dev.recollect.feature.knowledge.store.OpenStores;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.provenance.LineRange;
import dev.recollect.feature.ranking.ScoredCandidate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which notes one caller may find, and how far each is trusted. Every path that shows a note asks
 * this.
 */
public final class NoteRules {
  private static final int LEAST_WEIGHED = 12;
  private static final int MOST_CITING = 20_000;

  /** Never injected: the first is not approved yet, and agents load the others themselves. */
  private static final Set<Note.Kind> UNASKED =
      EnumSet.of(Note.Kind.REVIEW, Note.Kind.SKILL, Note.Kind.INSTRUCTIONS);

  /**
   * The least score of a finding that has three quarters of the query; the best turn has about 1.
   */
  private static final double WRITTEN_DOWN = 1.1;

  private static final double CODE_CHANGED = 0.8;

  /**
   * Age takes at most this share of a score, so that an old finding that fits still beats a new one
   * that does not.
   */
  private static final double AGE_SHARE = 0.5;

  /**
   * {@code status} is {@code invalid_citation} exactly while the cited code is gone, whatever
   * maintenance last wrote down.
   */
  public record Trust(
      Note.Status status,
      @Nullable AnchorStatus anchorStatus,
      double confidence,
      Impact.Score impact,
      boolean injectable) {}

  private final Storage storage;
  private final Caller caller;
  private final Map<ItemId, Trust> judged = new HashMap<>();
  private final Map<ItemId, Optional<Stored>> read = new HashMap<>();
  private final Map<ProjectFolder, TrustDecay> decays = new HashMap<>();
  private @Nullable TrustSources trustSources;

  private record TrustSources(StoreAccess access, Anchors anchors, Impact impact) {
    TrustSources(StoreAccess access) {
      this(access, new Anchors(access), new Impact(access));
    }
  }

  public NoteRules(Storage storage, Caller caller) {
    this.storage = storage;
    this.caller = caller;
  }

  public NoteRules(StoreAccess access) {
    this(access.storage(), access.caller());
    trustSources = new TrustSources(access);
  }

  /** Returns when the index holds what the caller's stores do. */
  public void catchUp() {
    guarded(
        () -> {
          KnowledgeIndexer.of(storage).catchUp(access());
          return true;
        },
        false);
  }

  /**
   * The filter of each source, in a search of one repository or of all. Notes are limited to the
   * current ones in view.
   */
  public Function<SourceType, Filter> filters(Filter base, Optional<Project> scope) {
    return type ->
        type != SourceType.NOTE
            ? base
            : guarded(
                () ->
                    narrowed(
                        base,
                        scope
                            .map(this::projectFoldersOf)
                            .orElseGet(() -> access().searchedProjectFolders())),
                base.and(Set.of(NoteTags.OUTSIDE)));
  }

  /** The same for a knowledge project that was named in place of a repository. */
  public Function<SourceType, Filter> filters(Filter base, ProjectFolder projectFolder) {
    Filter own =
        base.projects().isEmpty()
            ? new Filter(
                Set.of(Project.NONE), base.tags(), base.hiddenGroups(), base.since(), base.before())
            : base;
    return type ->
        type == SourceType.NOTE ? narrowed(own, List.of(projectFolder, access().global())) : own;
  }

  public Optional<ProjectFolder> projectFolderNamed(String name) {
    return guarded(() -> access().find(name), Optional.empty());
  }

  public Optional<Project> repositoryOf(ProjectFolder projectFolder) {
    return storage.projects().catalog().all().stream()
        .filter(project -> access().projectFoldersOf(project).contains(projectFolder))
        .findFirst();
  }

  /** Limits a filter to what the caller's scope sees of some projects. */
  public Filter within(Filter base, List<ProjectFolder> projectFolders, boolean outsideToo) {
    catchUp();
    Set<String> tags =
        projectFolders.stream()
            .map(
                projectFolder ->
                    NoteTags.projectFolderTag(
                        projectFolder.store().root().toString(), projectFolder.name()))
            .collect(Collectors.toCollection(HashSet::new));
    tags.add(outsideToo ? NoteTags.OUTSIDE : NoteTags.projectFolderTag("", ""));
    Filter filter = base.and(tags);
    return access()
        .scope()
        .map(
            scope ->
                filter.and(Set.copyOf(List.of(NoteTags.scope(Note.SHARED), NoteTags.scope(scope)))))
        .orElse(filter);
  }

  /**
   * Applies status, age, impact and freshness to the notes of a ranking, and sorts it again. Notes
   * that could not reach the best few are dropped unread. {@code fit} is one more factor, and 0
   * drops the note.
   */
  public List<ScoredCandidate> weigh(
      List<ScoredCandidate> ranked, int wanted, ToDoubleFunction<Note> fit) {
    List<ScoredCandidate> kept = new ArrayList<>();
    PriorityQueue<Double> best = new PriorityQueue<>();
    int weighed = 0;
    boolean mixed =
        ranked.stream().anyMatch(scored -> scored.candidate.id().type() != SourceType.NOTE);
    for (ScoredCandidate scored : ranked) {
      if (scored.candidate.id().type() != SourceType.NOTE) {
        kept.add(scored);
        continue;
      }
      boolean hopeless =
          weighed >= LEAST_WEIGHED && best.size() == wanted && scored.score() <= best.element();
      if (!hopeless
          && stored(scored.candidate.id()).map(Stored::item).orElse(null) instanceof Note note
          && apply(scored, note, fit.applyAsDouble(note), mixed)) {
        weighed++;
        kept.add(scored);
        best.add(scored.score());
        if (best.size() > wanted) {
          best.remove();
        }
      }
    }
    kept.sort(ScoredCandidate.BEST_FIRST);
    return kept;
  }

  /** Whether the caller's scope lets an item be shown. */
  public boolean sees(Item item) {
    return !(item instanceof Note note) || guarded(() -> access().sees(note.scope()), true);
  }

  /** An item is read once, to be weighed and then shown. */
  public Optional<Stored> stored(ItemId id) {
    return read.computeIfAbsent(id, storage.archive()::get);
  }

  public Trust trustIn(Note note) {
    return judged.computeIfAbsent(
        note.id(),
        _ -> {
          Trust plain =
              new Trust(
                  note.status(),
                  null,
                  1,
                  Impact.Score.NONE,
                  note.status() == Note.Status.ACTIVE && !UNASKED.contains(note.kind()));
          return note.kind() != Note.Kind.FINDING
              ? plain
              : guarded(
                  () ->
                      access()
                          .projectFolderOf(note)
                          .map(projectFolder -> judge(projectFolder, note))
                          .orElse(plain),
                  plain);
        });
  }

  /** The current notes that cite a file of this checkout, or some lines of it. */
  public List<Stored> citing(Worktree tree, String path, @Nullable LineRange lines) {
    return guarded(
        () -> {
          Anchors anchors = trustSources().anchors();
          Filter cited =
              within(Filter.NONE, access().searchedProjectFolders(), false)
                  .and(Set.of(NoteTags.CURRENT))
                  .and(Set.of(NoteTags.CITES));
          // A note names the file as it was then, so each is asked where its code is now.
          return storage.index().newest(Set.of(SourceType.NOTE), cited, MOST_CITING).stream()
              .flatMap(id -> storage.archive().get(id).stream())
              .filter(
                  stored -> {
                    Note note = (Note) stored.item();
                    Note.Citation cite = requireNonNull(note.cite());
                    if (access()
                        .projectFolderOf(note)
                        .filter(projectFolder -> anchors.isIn(tree, projectFolder, cite))
                        .isEmpty()) {
                      return false;
                    }
                    AnchorStatus now =
                        anchors.mayBeIn(tree.root(), cite, path)
                            ? trustIn(note).anchorStatus()
                            : null;
                    return now == null
                        ? path.equals(cite.file())
                            && (lines == null || cite.line() == null || lines.contains(cite.line()))
                        : path.equals(now.file())
                            && (lines == null || touches(lines, tree, cite, now));
                  })
              .toList();
        },
        List.of());
  }

  /** A range that reaches into the cited definition has the cited line, or an end, inside it. */
  private boolean touches(LineRange lines, Worktree tree, Note.Citation cite, AnchorStatus now) {
    return now.state() != AnchorStatus.State.GONE
        && ((now.line() != null && lines.contains(now.line()))
            || IntStream.of(lines.first(), lines.last())
                .anyMatch(end -> trustSources().anchors().covers(tree.root(), cite, now, end)));
  }

  private Filter narrowed(Filter base, List<ProjectFolder> projectFolders) {
    return within(base, projectFolders, true).and(Set.of(NoteTags.CURRENT));
  }

  /** A repository's own projects, their namesakes in other stores, and each store's global one. */
  private List<ProjectFolder> projectFoldersOf(Project project) {
    Optional<ProjectFolder> own =
        project.equals(access().place().project())
            ? access().here()
            : access().projectFolderOf(project);
    List<ProjectFolder> wide =
        access().projectFolders().stream()
            .filter(
                projectFolder ->
                    projectFolder.isGlobal()
                        || own.filter(one -> one.name().equals(projectFolder.name())).isPresent())
            .toList();
    return Stream.of(
            own.stream().toList(),
            access().projectFoldersOf(project),
            access().partsOf(project),
            wide)
        .flatMap(List::stream)
        .toList();
  }

  private boolean apply(ScoredCandidate scored, Note note, double fit, boolean mixed) {
    if (fit == 0) {
      return false;
    }
    Trust trust = trustIn(note);
    if (note.kind() == Note.Kind.FINDING
        || note.kind() == Note.Kind.TRUTH
        || note.kind() == Note.Kind.NOTE) {
      // It says its subject once, and would lose to any conversation that goes on about it.
      double deserved =
          Math.clamp(2 * scored.presence() - 0.5, 0, 1) * (WRITTEN_DOWN + 0.25 * scored.score());
      scored.isWrittenDown = true;
      scored.add("written down", mixed ? Math.max(0, deserved - scored.score()) : 0);
    }
    scored.multiply("fit to the query's own words", fit);
    scored.multiply(
        trust.status().label(),
        switch (trust.status()) {
          case ACTIVE -> 1;
          case STALE -> 0.8;
          case INVALID_CITATION -> 0.5;
          case CONTRADICTED -> 0.4;
          case SUPERSEDED, DONE -> 0.25;
          case RETRACTED -> 0.1;
        });
    scored.multiply("age", 1 - AGE_SHARE * (1 - trust.confidence()));
    scored.multiply("impact", trust.impact().factor());
    scored.multiply(
        "its code has changed",
        trust.anchorStatus() != null && trust.anchorStatus().state() == AnchorStatus.State.CHANGED
            ? CODE_CHANGED
            : 1);
    return true;
  }

  private Trust judge(ProjectFolder projectFolder, Note note) {
    AnchorStatus anchorStatus =
        trustSources().anchors().statusOf(projectFolder, note.cite()).orElse(null);
    Impact.Score impact =
        trustSources().impact().of(projectFolder.name(), note.key(), Texts.firstLine(note.text()));
    TrustDecay decay =
        decays.computeIfAbsent(projectFolder, _ -> access().policy(projectFolder).decay());
    double days =
        (double)
            Duration.between(requireNonNullElse(note.confirmed(), note.time()), access().now())
                .toDays();
    double confidence = decay.confidence(note.tag(), days, impact.isUseful());
    Note.Status status =
        anchorStatus == null ? note.status() : anchorStatus.statusOf(note.status());
    boolean believed = status == Note.Status.ACTIVE || status == Note.Status.CONTRADICTED;
    return new Trust(
        status,
        anchorStatus,
        confidence,
        impact,
        believed
            && confidence >= decay.leastToInject()
            && !decay.isPastItsAge(note.tag(), days, impact.isUseful()));
  }

  /** A damaged store costs its notes and a warning, never the rest of a search. */
  private <T> T guarded(Supplier<T> work, T fallback) {
    try {
      return work.get();
    } catch (RecollectException e) {
      caller.feedback().notice("written knowledge is left out: " + e.getMessage());
      return fallback;
    }
  }

  private StoreAccess access() {
    return trustSources().access();
  }

  private TrustSources trustSources() {
    if (trustSources == null) {
      trustSources = new TrustSources(new StoreAccess(OpenStores.of(storage), caller));
    }
    return trustSources;
  }
}
