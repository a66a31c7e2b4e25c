package dev.recollect.feature.forget;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.CodeChunk;
import dev.recollect.base.model.Commit;
import dev.recollect.base.model.Item;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.ItemSelection;
import dev.recollect.component.project.ProjectCatalog;
import dev.recollect.feature.indexing.DiskScrubber;
import dev.recollect.feature.indexing.Indexer;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.operation.Caller;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code forget} operation. */
public final class Forget {
  /** What to forget. */
  public sealed interface Target {
    record Session(String id) implements Target {}

    record Repo(String name) implements Target {}

    record Id(ItemId id) implements Target {}

    /** Every item that holds this text, in any letter case. */
    record Match(String text) implements Target {
      public boolean isIn(String other) {
        return folded(other).contains(folded(text));
      }
    }

    record Before(Instant time) implements Target {}

    record Everything() implements Target {}
  }

  public record Request(Target target, boolean dryRun) {}

  /** What was drawn from items and is kept outside the archive. */
  public interface DerivedData {
    /**
     * Called while the items can still be read, so that a run that is cut short can be repeated.
     * Returns how many texts go.
     */
    int erase(Request request, List<ItemId> ids);
  }

  /**
   * How many items of each type were forgotten, or would be, with a few of them. {@code drawn}
   * counts checkpoints and proposed findings; {@code spared} is the written knowledge that holds a
   * matched text.
   */
  public record Result(
      boolean dryRun,
      Map<String, Integer> documents,
      List<ItemId> examples,
      int titles,
      int drawn,
      List<ItemId> spared) {
    public int total() {
      return documents.values().stream().mapToInt(Integer::intValue).sum();
    }
  }

  private static final int EXAMPLES = 5;

  private final Storage storage;

  public Forget(Storage storage) {
    this.storage = storage;
  }

  public Result forget(Caller caller, Request request, DerivedData derivedData) {
    storage.home().adoptIfNew(caller.settings());
    return storage
        .jobs()
        .run(
            caller.feedback(),
            () -> {
              // Only what has been read can be marked, so nothing may be left waiting in a log.
              new Indexer(storage)
                  .run(caller.settings(), new Indexer.Plan(true, List.of(), List.of(), Set.of()));
              List<ItemId> ids = select(request.target());
              List<Archive.Conversation> titled =
                  request.target() instanceof Target.Match(String text)
                      ? titledWith(text)
                      : List.of();
              ForgottenTitles titles = ForgottenTitles.of(storage.archive(), ids);
              int drawn = derivedData.erase(request, ids);
              if (!request.dryRun()) {
                erase(request.target(), ids, titled, titles);
              }
              Map<String, Integer> counts = new TreeMap<>();
              ids.forEach(id -> counts.merge(id.type().label(), 1, Integer::sum));
              return new Result(
                  request.dryRun(),
                  counts,
                  ids.reversed().stream().limit(EXAMPLES).toList(),
                  (int)
                      Stream.concat(
                              titled.stream().map(Archive.Conversation::session),
                              titles.betraying().stream().map(Turn::session))
                          .distinct()
                          .count(),
                  drawn,
                  request.target() instanceof Target.Match(String text)
                      ? writtenWith(text)
                      : List.of());
            });
  }

  private void erase(
      Target target, List<ItemId> ids, List<Archive.Conversation> titled, ForgottenTitles titles) {
    ProjectCatalog catalog = storage.projects().catalog();
    List<Project> whole =
        target instanceof Target.Repo(String name)
            ? List.of(catalog.named(name))
            : target instanceof Target.Everything ? catalog.all() : List.of();
    DiskScrubber scrubber = new DiskScrubber(storage);
    scrubber.begin(
        transaction -> {
          ids.forEach(transaction::forget);
          Stream.concat(titles.emptied().stream(), titles.betraying().stream())
              .forEach(turn -> transaction.forgetTitle(turn.agent(), turn.session()));
          titled.forEach(talk -> transaction.forgetTitle(talk.agent(), talk.session()));
        });
    whole.forEach(project -> remove(project.id()));
    scrubber.finishPendingWork();
  }

  /**
   * Forgets in a restored archive what a later one had marked. Those of the projects that this
   * leaves empty go too.
   */
  public void again(Set<ItemId> marks, Set<Long> projects) {
    if (marks.isEmpty()) {
      return;
    }
    Archive archive = storage.archive();
    List<Archive.Conversation> titled =
        archive.conversations(ItemSelection.ALL, Integer.MAX_VALUE).stream()
            .filter(
                talk ->
                    marks.contains(
                        new ItemId(
                            SourceType.AGENT_TURN, Turn.groupOf(talk.agent(), talk.session()))))
            .toList();
    archive.write(
        transaction -> {
          marks.forEach(transaction::forget);
          titled.forEach(talk -> transaction.forgetTitle(talk.agent(), talk.session()));
        });
    Set<Long> inUse =
        archive.counts().stream().map(Archive.Count::project).collect(Collectors.toSet());
    projects.stream().filter(id -> id != Project.NONE && !inUse.contains(id)).forEach(this::remove);
    archive.scrub();
  }

  private void remove(long project) {
    storage.checkouts().all().stream()
        .filter(checkout -> storage.checkouts().projectOf(checkout) == project)
        .forEach(checkout -> storage.checkouts().drop(checkout, true, storage.newBatch()));
    storage.projects().remove(project);
  }

  private List<ItemId> select(Target target) {
    return switch (target) {
      case Target.Id(ItemId id) -> storage.archive().get(id).map(Stored::id).stream().toList();
      case Target.Session(String id) ->
          select(ItemSelection.ALL.inSession(sessionStartingWith(id)), _ -> true);
      case Target.Repo(String name) -> belongingTo(storage.projects().catalog().named(name).id());
      case Target.Match(String text) ->
          select(ItemSelection.ALL, item -> holds(item, folded(text)));
      // Code has no age of its own: an old file is still today's code.
      case Target.Before(Instant time) ->
          select(ItemSelection.ALL.between(null, time), item -> !(item instanceof CodeChunk));
      case Target.Everything() -> select(ItemSelection.ALL, _ -> true);
    };
  }

  private List<ItemId> belongingTo(long project) {
    return Stream.concat(
            select(ItemSelection.ALL.inProject(project), _ -> true).stream(),
            select(
                ItemSelection.ALL.ofType(SourceType.AGENT_TURN),
                item ->
                    ((Turn) item)
                        .place().roots().stream().anyMatch(root -> root.project() == project))
                .stream())
        .distinct()
        .toList();
  }

  private List<ItemId> select(ItemSelection selection, Predicate<Item> wanted) {
    List<ItemId> ids = new ArrayList<>();
    storage
        .archive()
        .scan(
            selection,
            stored -> {
              // A solved issue or a note was written on purpose, so it goes only by its id.
              if (!(stored.item() instanceof SolvedIssue || stored.item() instanceof Note)
                  && wanted.test(stored.item())) {
                ids.add(stored.id());
              }
            });
    return ids;
  }

  private List<ItemId> writtenWith(String text) {
    List<ItemId> ids = new ArrayList<>();
    for (SourceType type : List.of(SourceType.NOTE, SourceType.ISSUE)) {
      storage
          .archive()
          .scan(
              ItemSelection.ALL.ofType(type),
              stored -> {
                if (holds(stored.item(), folded(text))) {
                  ids.add(stored.id());
                }
              });
    }
    return ids;
  }

  private String sessionStartingWith(String prefix) {
    List<String> sessions = storage.archive().sessionsStartingWith(prefix);
    if (sessions.size() == 1 || sessions.contains(prefix)) {
      return sessions.size() == 1 ? sessions.getFirst() : prefix;
    }
    throw new RecollectException(
        "%s conversation has an id that starts with '%s'; `recollect sessions --repo all` lists them"
            .formatted(sessions.isEmpty() ? "no" : "more than one", Texts.cut(prefix, 60)));
  }

  private List<Archive.Conversation> titledWith(String text) {
    return storage.archive().conversations(ItemSelection.ALL, Integer.MAX_VALUE).stream()
        .filter(
            talk ->
                storage
                    .archive()
                    .title(talk.agent(), talk.session())
                    .filter(title -> folded(title).contains(folded(text)))
                    .isPresent())
        .toList();
  }

  private static boolean holds(Item item, String wanted) {
    List<String> texts =
        new ArrayList<>(
            switch (item) {
              case Turn turn ->
                  Stream.of(
                          turn.files().stream(),
                          turn.place().roots().stream().map(Project.Root::folder),
                          Stream.of(
                              turn.place().cwd(), turn.place().branch(), turn.place().origin()))
                      .flatMap(part -> part)
                      .filter(Objects::nonNull)
                      .toList();
              case CodeChunk chunk -> List.of(chunk.path());
              case SolvedIssue _, Note _ -> List.<String>of();
              case Commit commit ->
                  Stream.concat(commit.files().stream(), Stream.of(commit.author())).toList();
            });
    item.mapText(
        text -> {
          texts.add(text);
          return text;
        });
    return texts.stream().anyMatch(text -> folded(text).contains(wanted));
  }

  private static String folded(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
