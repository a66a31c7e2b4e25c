package dev.recollect.recall;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.git.Worktree;
import dev.recollect.index.Filter;
import dev.recollect.ingest.Memory;
import dev.recollect.ingest.NoteTags;
import dev.recollect.knowledge.anchor.Anchors;
import dev.recollect.knowledge.anchor.Standing;
import dev.recollect.knowledge.impact.Impact;
import dev.recollect.knowledge.mirror.Mirror;
import dev.recollect.knowledge.rules.Decay;
import dev.recollect.knowledge.store.Library;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import dev.recollect.model.Item;
import dev.recollect.model.ItemId;
import dev.recollect.model.Note;
import dev.recollect.model.Project;
import dev.recollect.model.RecollectException;
import dev.recollect.model.SourceType;
import dev.recollect.model.Stored;
import dev.recollect.model.Texts;
import dev.recollect.operation.Caller;
import dev.recollect.provenance.LineRange;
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
final class NoteRules {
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
  record Trust(
      Note.Status status,
      @Nullable Standing standing,
      double confidence,
      Impact.Score impact,
      boolean injectable) {}

  private final Memory memory;
  private final Caller caller;
  private final Map<ItemId, Trust> judged = new HashMap<>();
  private final Map<ItemId, Optional<Stored>> read = new HashMap<>();
  private final Map<Shelf, Decay> decays = new HashMap<>();
  private @Nullable Judges judges;

  private record Judges(View view, Anchors anchors, Impact impact) {
    Judges(View view) {
      this(view, new Anchors(view), new Impact(view));
    }
  }

  NoteRules(Memory memory, Caller caller) {
    this.memory = memory;
    this.caller = caller;
  }

  NoteRules(View view) {
    this(view.memory(), view.caller());
    judges = new Judges(view);
  }

  /** Returns when the index holds what the caller's stores do. */
  void catchUp() {
    guarded(
        () -> {
          Mirror.of(memory).catchUp(view());
          return true;
        },
        false);
  }

  /**
   * The filter of each source, in a search of one repository or of all. Notes are limited to the
   * current ones in view.
   */
  Function<SourceType, Filter> filters(Filter base, Optional<Project> scope) {
    return type ->
        type != SourceType.NOTE
            ? base
            : guarded(
                () ->
                    narrowed(
                        base, scope.map(this::shelvesOf).orElseGet(() -> view().searchedShelves())),
                base.and(Set.of(NoteTags.OUTSIDE)));
  }

  /** The same for a knowledge project that was named in place of a repository. */
  Function<SourceType, Filter> filters(Filter base, Shelf shelf) {
    Filter own =
        base.projects().isEmpty()
            ? new Filter(
                Set.of(Project.NONE), base.tags(), base.hiddenGroups(), base.since(), base.before())
            : base;
    return type -> type == SourceType.NOTE ? narrowed(own, List.of(shelf, view().global())) : own;
  }

  Optional<Shelf> shelfNamed(String name) {
    return guarded(() -> view().find(name), Optional.empty());
  }

  Optional<Project> repositoryOf(Shelf shelf) {
    return memory.projects().catalog().all().stream()
        .filter(project -> view().shelvesOf(project).contains(shelf))
        .findFirst();
  }

  /** Limits a filter to what the caller's scope sees of some projects. */
  Filter within(Filter base, List<Shelf> shelves, boolean outsideToo) {
    catchUp();
    Set<String> tags =
        shelves.stream()
            .map(shelf -> NoteTags.shelf(shelf.store().root().toString(), shelf.name()))
            .collect(Collectors.toCollection(HashSet::new));
    tags.add(outsideToo ? NoteTags.OUTSIDE : NoteTags.shelf("", ""));
    Filter filter = base.and(tags);
    return view()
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
  List<Scored> weigh(List<Scored> ranked, int wanted, ToDoubleFunction<Note> fit) {
    List<Scored> kept = new ArrayList<>();
    PriorityQueue<Double> best = new PriorityQueue<>();
    int weighed = 0;
    boolean mixed =
        ranked.stream().anyMatch(scored -> scored.candidate.id().type() != SourceType.NOTE);
    for (Scored scored : ranked) {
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
    kept.sort(Scored.BEST_FIRST);
    return kept;
  }

  /** Whether the caller's scope lets an item be shown. */
  boolean sees(Item item) {
    return !(item instanceof Note note) || guarded(() -> view().sees(note.scope()), true);
  }

  /** An item is read once, to be weighed and then shown. */
  Optional<Stored> stored(ItemId id) {
    return read.computeIfAbsent(id, memory.archive()::get);
  }

  Trust trustIn(Note note) {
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
                  () -> view().shelfOf(note).map(shelf -> judge(shelf, note)).orElse(plain), plain);
        });
  }

  /** The current notes that cite a file of this checkout, or some lines of it. */
  List<Stored> citing(Worktree tree, String path, @Nullable LineRange lines) {
    return guarded(
        () -> {
          Anchors anchors = judges().anchors();
          Filter cited =
              within(Filter.NONE, view().searchedShelves(), false)
                  .and(Set.of(NoteTags.CURRENT))
                  .and(Set.of(NoteTags.CITES));
          // A note names the file as it was then, so each is asked where its code is now.
          return memory.index().newest(Set.of(SourceType.NOTE), cited, MOST_CITING).stream()
              .flatMap(id -> memory.archive().get(id).stream())
              .filter(
                  stored -> {
                    Note note = (Note) stored.item();
                    Note.Citation cite = requireNonNull(note.cite());
                    if (view()
                        .shelfOf(note)
                        .filter(shelf -> anchors.isIn(tree, shelf, cite))
                        .isEmpty()) {
                      return false;
                    }
                    Standing now =
                        anchors.mayBeIn(tree.root(), cite, path) ? trustIn(note).standing() : null;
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
  private boolean touches(LineRange lines, Worktree tree, Note.Citation cite, Standing now) {
    return now.state() != Standing.State.GONE
        && ((now.line() != null && lines.contains(now.line()))
            || IntStream.of(lines.first(), lines.last())
                .anyMatch(end -> judges().anchors().covers(tree.root(), cite, now, end)));
  }

  private Filter narrowed(Filter base, List<Shelf> shelves) {
    return within(base, shelves, true).and(Set.of(NoteTags.CURRENT));
  }

  /** A repository's own projects, their namesakes in other stores, and each store's global one. */
  private List<Shelf> shelvesOf(Project project) {
    Optional<Shelf> own =
        project.equals(view().place().project()) ? view().here() : view().shelfOf(project);
    List<Shelf> wide =
        view().shelves().stream()
            .filter(
                shelf ->
                    shelf.isGlobal()
                        || own.filter(one -> one.name().equals(shelf.name())).isPresent())
            .toList();
    return Stream.of(
            own.stream().toList(), view().shelvesOf(project), view().partsOf(project), wide)
        .flatMap(List::stream)
        .toList();
  }

  private boolean apply(Scored scored, Note note, double fit, boolean mixed) {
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
        trust.standing() != null && trust.standing().state() == Standing.State.CHANGED
            ? CODE_CHANGED
            : 1);
    return true;
  }

  private Trust judge(Shelf shelf, Note note) {
    Standing standing = judges().anchors().standing(shelf, note.cite()).orElse(null);
    Impact.Score impact =
        judges().impact().of(shelf.name(), note.key(), Texts.firstLine(note.text()));
    Decay decay = decays.computeIfAbsent(shelf, _ -> view().policy(shelf).decay());
    double days =
        (double)
            Duration.between(requireNonNullElse(note.confirmed(), note.time()), view().now())
                .toDays();
    double confidence = decay.confidence(note.tag(), days, impact.isUseful());
    Note.Status status = standing == null ? note.status() : standing.statusOf(note.status());
    boolean believed = status == Note.Status.ACTIVE || status == Note.Status.CONTRADICTED;
    return new Trust(
        status,
        standing,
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

  private View view() {
    return judges().view();
  }

  private Judges judges() {
    if (judges == null) {
      judges = new Judges(new View(Library.of(memory), caller));
    }
    return judges;
  }
}
