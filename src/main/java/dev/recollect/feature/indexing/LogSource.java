package dev.recollect.feature.indexing;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Texts;
import dev.recollect.component.agent.Transcripts;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.SourceEntry;
import dev.recollect.component.project.FolderNames;
import dev.recollect.component.project.Projects;
import dev.recollect.component.transcript.LogFile;
import dev.recollect.component.transcript.LogListing;
import dev.recollect.component.transcript.LogRoot;
import dev.recollect.component.transcript.ReadContext;
import dev.recollect.component.transcript.ReadResult;
import dev.recollect.component.transcript.SessionTitle;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads what is new in the agents' logs. A log that is gone leaves its turns behind. */
final class LogSource {
  static final long HOLDER = Hashes.of("logs");
  private static final Logger LOG = Logger.getLogger(LogSource.class.getName());
  private static final String STAGE = "Reading conversations";

  private final Archive archive;
  private final Projects projects;
  private final IndexRun indexRun;
  private final TurnProjectAssigner assigner;
  private final Set<String> reported = new HashSet<>();
  private long bytesRead;
  private long bytesToRead;

  LogSource(Archive archive, Projects projects, IndexRun indexRun) {
    this.archive = archive;
    this.projects = projects;
    this.indexRun = indexRun;
    this.assigner = new TurnProjectAssigner(archive, projects);
  }

  void read(List<LogRoot> roots) {
    Map<Long, String> stamps = stamps(archive);
    Map<Long, LogFile> found = new HashMap<>();
    List<LogListing> listings = roots.stream().map(Transcripts::find).toList();
    listings.forEach(
        listing -> listing.logs().forEach(file -> found.putIfAbsent(nameOf(file), file)));
    listings.stream()
        .flatMap(listing -> listing.gaps().stream())
        .distinct()
        .forEach(gap -> indexRun.warnings().add(gap.describe()));
    // Oldest first, so that a turn is met in its own conversation before any fork's copy of it.
    List<LogFile> changed =
        found.values().stream()
            .filter(file -> indexRun.reread() || !isRead(file, stamps))
            .sorted(Comparator.comparingLong(LogFile::modifiedMillis).thenComparing(LogFile::path))
            .toList();
    if (!changed.isEmpty() && !indexRun.reread()) {
      archive.skipped().forEach(known -> reported.add(known.source() + known.reason()));
    }
    bytesToRead = changed.stream().mapToLong(LogFile::size).sum();
    for (LogFile file : changed) {
      long before = bytesRead;
      String stamp = indexRun.reread() ? "" : stamps.getOrDefault(nameOf(file), "");
      read(file, stamp.substring(stamp.indexOf(' ') + 1));
      advance(before + file.size() - bytesRead);
    }
    stamps.keySet().stream()
        .filter(name -> !found.containsKey(name))
        .forEach(name -> indexRun.batch().add(transaction -> transaction.release(HOLDER, name)));
    indexRun.batch().flush();
    assigner.gatherConversations(indexRun.batch());
  }

  /** A new kind of record turns up in every log from then on, so only the first one is named. */
  private void warnOfSkipped(LogFile file, String reason, int count) {
    if (reported.add(file.agent().label() + reason)) {
      indexRun
          .warnings()
          .add(
              "skipped %s in %s (%s); the rest was read, and `recollect stats` counts any more of this kind"
                  .formatted(Texts.count(count, "record"), file.path(), reason));
    }
  }

  private void read(LogFile file, String checkpoint) {
    long name = nameOf(file);
    ReadResult result;
    String stamp;
    try {
      result =
          Transcripts.read(
              file,
              checkpoint,
              new ReadContext(() -> knownFolders(projects), this::advance),
              this::keep);
      stamp = versionOf(file) + result.checkpoint();
      result.skipped().forEach((reason, count) -> warnOfSkipped(file, reason, count));
    } catch (NoSuchFileException _) {
      return;
    } catch (RecollectException ours) {
      throw ours;
    } catch (IOException | RuntimeException e) {
      // The exception's message may quote the log, so only its kind is recorded.
      LOG.warning(
          "A " + file.agent().label() + " log could not be read: " + e.getClass().getName());
      indexRun
          .warnings()
          .add(
              "%s could not be read (%s); it will be tried again"
                  .formatted(
                      file.path(),
                      e instanceof FileSystemException refusal
                          ? RecollectException.reasonFor(refusal)
                          : e.getClass().getSimpleName()));
      result = new ReadResult("", false, Map.of("unreadable file", 1), List.of());
      stamp = "";
    }
    record(file, new SourceEntry(name, stamp, SourceEntry.NOTHING), result);
  }

  private void record(LogFile file, SourceEntry holding, ReadResult result) {
    List<SessionTitle> titles =
        result.titles().stream()
            .map(title -> new SessionTitle(title.session(), indexRun.batch().mask(title.title())))
            .toList();
    indexRun
        .batch()
        .add(
            transaction -> {
              if (!result.resumed()) {
                transaction.release(HOLDER, holding.name());
              }
              transaction.hold(HOLDER, holding);
              transaction.addSkipped(
                  HOLDER, holding.name(), file.agent().label(), result.skipped());
              titles.forEach(
                  title -> transaction.setTitle(file.agent(), title.session(), title.title()));
            });
  }

  private void keep(Turn turn) {
    // Placing would found a forgotten turn's project again, name and all.
    if (!indexRun.exclusions().covers(turn) && !archive.isForgotten(turn.id())) {
      Stored placed = assigner.place(turn);
      indexRun.batch().put(placed.project(), placed.item());
    }
  }

  static List<Path> knownFolders(Projects projects) {
    return projects.catalog().all().stream()
        .flatMap(
            project ->
                Stream.concat(
                    project.aliasesOf(Project.Kind.WORKTREE).stream(),
                    project.aliasesOf(Project.Kind.FOLDER).stream()))
        .flatMap(folder -> FolderNames.existing(folder).stream())
        .toList();
  }

  private void advance(long bytes) {
    bytesRead += bytes;
    indexRun.jobs().advance(STAGE, bytesRead, bytesToRead);
  }

  /** By each log's name: its size and time when it was read, and then its checkpoint. */
  static Map<Long, String> stamps(Archive archive) {
    return archive.holdings(HOLDER).stream()
        .collect(Collectors.toMap(SourceEntry::name, SourceEntry::stamp));
  }

  static boolean isRead(LogFile file, Map<Long, String> stamps) {
    return stamps.getOrDefault(nameOf(file), "").startsWith(versionOf(file));
  }

  static long nameOf(LogFile file) {
    return Hashes.of(file.path().toString());
  }

  private static String versionOf(LogFile file) {
    return file.size() + ":" + file.modifiedMillis() + ":" + Transcripts.VERSION + " ";
  }
}
