package dev.recollect.feature.indexing;

import dev.recollect.base.model.Item;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Turn;
import dev.recollect.feature.operation.Caller;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes in items that were read elsewhere. They are masked, excluded and merged like those read
 * here.
 */
public final class ItemImporter {
  private final Storage storage;

  public ItemImporter(Storage storage) {
    this.storage = storage;
  }

  /** Runs an import as a job, and returns when what it added is searchable. */
  public <T> T receive(Caller caller, Function<ItemSink, T> importer) {
    storage.home().adoptIfNew(caller.settings());
    return storage
        .jobs()
        .run(
            caller.feedback(),
            () -> {
              ItemSink sink =
                  new ItemSink(
                      storage.newBatch(),
                      new Exclusions(storage.home().excluded(caller.settings())));
              T result = importer.apply(sink);
              sink.batch.flush();
              storage.followLinks(false);
              storage.feed().sync(storage.jobs());
              storage.vectors().wake();
              return result;
            });
  }

  /** Where an importer puts its items. */
  public final class ItemSink {
    private final WriteBatch batch;
    private final Exclusions exclusions;
    private final Map<Turn.Place, Project.Root> places = new HashMap<>();
    private int seen;

    private ItemSink(WriteBatch batch, Exclusions exclusions) {
      this.batch = batch;
      this.exclusions = exclusions;
    }

    /**
     * {@code repo} and {@code aliases} are how the item's project was known where it comes from.
     */
    public void add(
        Item item, String repo, List<Project.Alias> aliases, @Nullable String sessionTitle) {
      add(
          item,
          () -> aliases.isEmpty() ? Project.NONE : storage.projects().arriving(repo, aliases).id(),
          sessionTitle);
    }

    /** A turn of this machine, whose project is found by its folder. */
    public void add(Turn turn, @Nullable String sessionTitle) {
      add(
          turn,
          () -> places.computeIfAbsent(turn.place(), storage.projects()::locate).project(),
          sessionTitle);
    }

    private void add(Item item, LongSupplier project, @Nullable String sessionTitle) {
      storage.jobs().advance("Importing", ++seen, 0);
      // Finding its project would bring back a forgotten name.
      if (storage.archive().isForgotten(item.id())
          || (item instanceof Turn turn && exclusions.covers(turn))) {
        return;
      }
      batch.put(project.getAsLong(), item);
      if (sessionTitle != null && item instanceof Turn turn) {
        String title = batch.mask(sessionTitle);
        batch.add(transaction -> transaction.setTitle(turn.agent(), turn.session(), title));
      }
    }

    /** How many items of this type were new or changed so far. */
    public int written(SourceType type) {
      batch.flush();
      return batch.written(type);
    }
  }
}
