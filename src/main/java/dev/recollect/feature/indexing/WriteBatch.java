package dev.recollect.feature.indexing;

import dev.recollect.base.model.Item;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.SourceEntry;
import dev.recollect.component.archive.Transaction;
import dev.recollect.component.privacy.Masker;
import dev.recollect.component.privacy.UnlabelledSecrets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a job's writes into large transactions. Items are queued before the holding that says
 * they were read, so a crash can repeat work but never skip any.
 */
final class WriteBatch {
  private static final int CHARACTERS_PER_TRANSACTION = 4_000_000;
  private static final int ROW_OVERHEAD = 200;

  private final Archive archive;
  private final IndexUpdater feed;
  private final @Nullable Masker masker;
  private final Deque<Turn> latestTurns = new ArrayDeque<>();
  private final List<Consumer<Transaction>> writes = new ArrayList<>();
  private final Set<ItemId> written = new HashSet<>();
  private int removed;
  private long characters;

  /** Without a masker, text is stored as it is. */
  WriteBatch(Archive archive, IndexUpdater feed, @Nullable Masker masker) {
    this.archive = archive;
    this.feed = feed;
    this.masker = masker;
  }

  /** Unlike the rest, this may be called from any thread. */
  String mask(String text) {
    return masker == null ? text : masker.mask(text);
  }

  /** Masks the item; this is the only way from a source into the archive. */
  void put(long project, Item item) {
    UnaryOperator<String> countAndMask =
        text -> {
          characters += text.length();
          return mask(text);
        };
    Stored masked =
        new Stored(
            project,
            masker == null
                ? item.mapText(countAndMask)
                : UnlabelledSecrets.masked(item, this::turnsBefore, countAndMask));
    if (item instanceof Turn turn) {
      latestTurns.addLast(turn);
      if (latestTurns.size() > UnlabelledSecrets.TURNS_BACK) {
        latestTurns.removeFirst();
      }
    }
    add(
        transaction -> {
          Stored chosen =
              item instanceof Turn
                  ? transaction.get(item.id()).map(known -> reconcile(known, masked)).orElse(masked)
                  : masked;
          if (transaction.put(chosen)) {
            written.add(item.id());
          }
        });
  }

  /** The archive lacks those that are still queued, and files a fork's under its parent. */
  private List<Turn> turnsBefore(Turn turn) {
    return Stream.concat(
            archive.turnsBefore(turn, UnlabelledSecrets.TURNS_BACK).stream(),
            latestTurns.stream()
                .filter(
                    other -> other.group() == turn.group() && other.position() < turn.position()))
        .toList();
  }

  /** Lets go of a holding, and of its items unless another holder has them too. */
  void release(long holder, SourceEntry holding) {
    add(
        transaction -> {
          transaction.release(holder, holding.name());
          removed += transaction.removeIfUnheld(holding.group());
        });
  }

  /**
   * Moves a holding from one group to the next, in one transaction with whatever goes with that.
   */
  void replace(
      long holder, SourceEntry holding, long previousGroup, Consumer<Transaction> alongside) {
    add(
        transaction -> {
          transaction.release(holder, holding.name());
          transaction.hold(holder, holding);
          alongside.accept(transaction);
          removed += transaction.removeIfUnheld(previousGroup);
        });
  }

  void add(Consumer<Transaction> write) {
    writes.add(write);
    characters += ROW_OVERHEAD;
    if (characters >= CHARACTERS_PER_TRANSACTION) {
      flush();
    }
  }

  void flush() {
    if (!writes.isEmpty()) {
      archive.write(transaction -> writes.forEach(write -> write.accept(transaction)));
      writes.clear();
      characters = 0;
      feed.follow();
    }
  }

  /** A turn that several logs repeat counts once. */
  int written(SourceType type) {
    return (int) written.stream().filter(id -> id.type() == type).count();
  }

  boolean changedAnything() {
    return removed > 0 || !written.isEmpty();
  }

  int removed() {
    return removed;
  }

  /**
   * Forks, resumes and imports repeat turns: the first copy keeps its place, and the fuller one its
   * content.
   */
  private static Stored reconcile(Stored known, Stored arriving) {
    Turn old = (Turn) known.item();
    Turn fresh = (Turn) arriving.item();
    boolean sameLog = old.group() == fresh.group();
    int growth =
        Comparator.<Turn>comparingInt(turn -> turn.steps().size())
            .thenComparingInt(turn -> turn.answer().length())
            .compare(fresh, old);
    boolean freshIsFuller =
        sameLog ? growth > 0 || !fresh.endTime().isBefore(old.endTime()) : growth > 0;
    Stored first =
        fresh.time().isBefore(old.time()) || (sameLog && freshIsFuller) ? arriving : known;
    long project = known.project() != Project.NONE && sameLog ? known.project() : first.project();
    Stored content = freshIsFuller ? arriving : known;
    Turn turn = ((Turn) content.item()).placedAs((Turn) first.item());
    if (old.place().roots().isEmpty() && fresh.place().roots().isEmpty()) {
      return new Stored(project, turn);
    }
    // Roots say where the edited paths start, so they go with the content, unless it has no such
    // path.
    Turn fuller = (Turn) content.item();
    boolean decides =
        !fuller.place().roots().isEmpty()
            || !fuller.files().stream().allMatch(Project.Root::isAbsolute);
    Stored placed = decides ? content : known;
    return new Stored(placed.project(), turn.withRoots(((Turn) placed.item()).place().roots()));
  }
}
