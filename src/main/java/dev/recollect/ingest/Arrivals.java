package dev.recollect.ingest;

import dev.recollect.model.Item;
import dev.recollect.model.Project;
import dev.recollect.model.SourceType;
import dev.recollect.model.Turn;
import dev.recollect.operation.Caller;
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
public final class Arrivals {
  private final Memory memory;

  public Arrivals(Memory memory) {
    this.memory = memory;
  }

  /** Runs an import as a job, and returns when what it added is searchable. */
  public <T> T receive(Caller caller, Function<Intake, T> importer) {
    memory.home().adoptIfNew(caller.settings());
    return memory
        .jobs()
        .run(
            caller.feedback(),
            () -> {
              Intake intake =
                  new Intake(
                      memory.newBatch(), new Exclusions(memory.home().excluded(caller.settings())));
              T result = importer.apply(intake);
              intake.batch.flush();
              memory.followLinks(false);
              memory.feed().sync(memory.jobs());
              memory.vectors().wake();
              return result;
            });
  }

  /** Where an importer puts its items. */
  public final class Intake {
    private final Batch batch;
    private final Exclusions exclusions;
    private final Map<Turn.Place, Project.Root> places = new HashMap<>();
    private int seen;

    private Intake(Batch batch, Exclusions exclusions) {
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
          () -> aliases.isEmpty() ? Project.NONE : memory.projects().arriving(repo, aliases).id(),
          sessionTitle);
    }

    /** A turn of this machine, whose project is found by its folder. */
    public void add(Turn turn, @Nullable String sessionTitle) {
      add(
          turn,
          () -> places.computeIfAbsent(turn.place(), memory.projects()::locate).project(),
          sessionTitle);
    }

    private void add(Item item, LongSupplier project, @Nullable String sessionTitle) {
      memory.jobs().advance("Importing", ++seen, 0);
      // Finding its project would bring back a forgotten name.
      if (memory.archive().isForgotten(item.id())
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
