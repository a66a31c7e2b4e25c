package dev.recollect.feature.knowledge.indexing;

import static java.util.Objects.requireNonNull;

import dev.recollect.base.concurrent.BackgroundJob;
import dev.recollect.base.concurrent.Worker;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.Stored;
import dev.recollect.base.util.Hashes;
import dev.recollect.component.archive.SourceEntry;
import dev.recollect.feature.indexing.StaleIndexNotice;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.knowledge.format.FileKind;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.RegisteredStore;
import dev.recollect.feature.knowledge.store.Store;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Feedback;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps the archive's notes equal to the files. A write never waits for this: the next reader does,
 * on a thread that bulk indexing does not use. Only the files whose stamp changed are read, and
 * only the notes that differ are written.
 */
public final class KnowledgeIndexer implements AutoCloseable {
  /** Raise this when {@link NoteReader} would make other notes of the same file. */
  private static final int LAYOUT = 2;

  /** An agent's calls come in bursts; edits by other programs are looked for this often. */
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(750);

  private static final Duration AGENT_PATIENCE = Duration.ofSeconds(10);

  private record Source(
      String path, String stamp, Instant modified, Supplier<Stream<Note>> notes) {}

  private record Scan(
      Instant time,
      long version,
      List<String> projects,
      CompletableFuture<List<String>> problems) {}

  private final Storage storage;
  private final Worker worker;
  private final Map<Store, Scan> looks = new HashMap<>();

  /** By group, the notes as they were last read, before masking. */
  private final Map<Long, SoftReference<List<Note>>> lastRead = new ConcurrentHashMap<>();

  private KnowledgeIndexer(Storage storage) {
    this.storage = storage;
    this.worker = storage.background().worker(BackgroundJob.KNOWLEDGE);
  }

  public static KnowledgeIndexer of(Storage storage) {
    return storage.shared().get(KnowledgeIndexer.class, () -> new KnowledgeIndexer(storage));
  }

  /** Returns when what the caller's stores hold is searchable, or tells them why it is not. */
  public void catchUp(StoreAccess access) {
    if (!storage.writable()) {
      if (access.registeredStores().stream().anyMatch(this::hasChanged)) {
        access
            .caller()
            .feedback()
            .notice(StaleIndexNotice.notice("the latest findings, tasks and notes"));
      }
      return;
    }
    boolean person = access.caller().patience() == Caller.Patience.PERSON;
    Feedback feedback = access.caller().feedback();
    for (CompletableFuture<List<String>> look :
        access.registeredStores().stream().map(registered -> look(registered, person)).toList()) {
      try {
        look.get((person ? Duration.ofDays(1) : AGENT_PATIENCE).toMillis(), TimeUnit.MILLISECONDS)
            .forEach(feedback::notice);
      } catch (TimeoutException _) {
        feedback.notice("written knowledge is still being indexed, so some may be missing");
      } catch (ExecutionException e) {
        feedback.notice(
            "written knowledge could not be brought up to date: "
                + requireNonNull(e.getCause()).getMessage());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new RecollectException("interrupted", e);
      }
    }
  }

  /**
   * Indexes the Markdown below a folder that is no store, such as an agent's memory files, as notes
   * of a project. Call it again to follow changes; the notes of a file that is gone go too. Returns
   * what could not be read.
   */
  public List<String> indexFolder(
      Path folder, long project, Note.Kind kind, Predicate<String> wanted) {
    Store store = Store.outside(folder);
    return follow(
        store,
        project,
        store.walk("").stream()
            .filter(
                file ->
                    ProjectFolder.isMarkdown(file.path())
                        && !file.path().isEmpty()
                        && wanted.test(file.path()))
            .map(
                file ->
                    new Source(
                        file.path(),
                        file.stamp() + ":" + project,
                        file.modified(),
                        () -> NoteReader.outside(store, file.path(), kind)))
            .toList());
  }

  @Override
  public void close() {
    worker.close();
  }

  private synchronized CompletableFuture<List<String>> look(
      RegisteredStore registered, boolean afresh) {
    Scan last = looks.get(registered.store());
    long version = registered.store().version();
    if (afresh
        || last == null
        || last.version() != version
        || !last.projects().equals(registered.projects())
        || last.time().plus(BETWEEN_LOOKS).isBefore(Instant.now())) {
      last =
          new Scan(
              Instant.now(),
              version,
              registered.projects(),
              worker.submit(() -> follow(registered.store(), Project.NONE, sourcesOf(registered))));
      looks.put(registered.store(), last);
    }
    return last.problems();
  }

  private static List<Source> sourcesOf(RegisteredStore registered) {
    Store store = registered.store();
    IndexPolicy policy = IndexPolicy.of(store);
    String imports =
        ":"
            + store.walk(Note.GLOBAL + "/shared").stream()
                .map(Store.Listed::stamp)
                .toList()
                .hashCode();
    List<Source> sources = new ArrayList<>();
    for (ProjectFolder projectFolder : registered.projectFolders()) {
      for (Store.Listed listed : store.walk(projectFolder.name())) {
        String file = listed.path().substring(projectFolder.name().length() + 1);
        if (policy.covers(file)) {
          sources.add(
              new Source(
                  listed.path(),
                  listed.stamp() + (FileKind.of(file) == FileKind.INSTRUCTIONS ? imports : ""),
                  listed.modified(),
                  () -> NoteReader.of(projectFolder, file)));
        }
      }
    }
    return sources;
  }

  private boolean hasChanged(RegisteredStore registered) {
    return !sourcesOf(registered).stream()
        .map(source -> holdingOf(registered.store(), source))
        .collect(Collectors.toSet())
        .equals(Set.copyOf(storage.archive().holdings(holderOf(registered.store()))));
  }

  private static long holderOf(Store store) {
    return Hashes.of("knowledge", store.root().toString());
  }

  private static SourceEntry holdingOf(Store store, Source source) {
    long group = NoteReader.groupOf(store, source.path());
    return new SourceEntry(group, LAYOUT + ":" + source.stamp(), group);
  }

  private List<String> follow(Store store, long project, List<Source> sources) {
    long holder = holderOf(store);
    Map<Long, SourceEntry> held =
        storage.archive().holdings(holder).stream()
            .collect(Collectors.toMap(SourceEntry::name, holding -> holding));
    List<String> problems = new ArrayList<>();
    boolean changed = false;
    for (Source source : sources) {
      SourceEntry now = holdingOf(store, source);
      if (!now.equals(held.remove(now.name()))) {
        try {
          copy(holder, now, project, source);
          changed = true;
        } catch (RecollectException unreadable) {
          problems.add(unreadable.getMessage());
          storage.background().failed(BackgroundJob.KNOWLEDGE, unreadable);
        }
      }
    }
    if (!held.isEmpty()) {
      storage
          .archive()
          .write(
              transaction ->
                  held.values()
                      .forEach(
                          gone -> {
                            transaction.release(holder, gone.name());
                            transaction.removeIfUnheld(gone.group());
                            lastRead.remove(gone.group());
                          }));
    }
    if (changed || !held.isEmpty()) {
      storage.feed().reveal();
      storage.vectors().wake();
    }
    return problems;
  }

  private void copy(long holder, SourceEntry holding, long project, Source source) {
    SoftReference<List<Note>> cached =
        project == Project.NONE ? lastRead.get(holding.group()) : null;
    List<Note> known = cached == null ? null : cached.get();
    List<Stored> stored =
        known == null ? storage.archive().group(holding.group(), 0, 0) : List.of();
    boolean refiled = stored.stream().anyMatch(one -> one.project() != project);
    Map<ItemId, Note> before = new HashMap<>();
    (known != null ? known.stream() : stored.stream().map(one -> (Note) one.item()))
        .forEach(note -> before.put(note.id(), note));
    List<Note> notes = new ArrayList<>();
    List<Note> differing = new ArrayList<>();
    for (Iterator<Note> reading = source.notes().get().iterator(); reading.hasNext(); ) {
      Note read = reading.next();
      Note old = before.remove(read.id());
      // An undated note is as old as the last change to its own text.
      Note note =
          !read.time().equals(NoteReader.UNDATED)
              ? read
              : read.at(
                  old != null && old.text().equals(read.text()) ? old.time() : source.modified());
      // The old copy is kept, so that an edit to a long file leaves only young garbage.
      Note kept = old != null && old.equals(note) ? old : null;
      notes.add(kept != null ? kept : note);
      if (refiled || kept == null) {
        differing.add(note.mapText(storage.home().masker()::mask));
      }
    }
    storage
        .archive()
        .write(
            transaction -> {
              // One that has moved to another file may be there already.
              before.keySet().stream()
                  .filter(
                      id ->
                          transaction
                              .get(id)
                              .filter(one -> one.item().group() == holding.group())
                              .isPresent())
                  .toList()
                  .forEach(transaction::remove);
              differing.forEach(note -> transaction.put(new Stored(project, note)));
              transaction.hold(holder, holding);
            });
    lastRead.put(holding.group(), new SoftReference<>(notes));
  }
}
