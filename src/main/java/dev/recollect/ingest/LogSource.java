package dev.recollect.ingest;

import dev.recollect.archive.Archive;
import dev.recollect.archive.Holding;
import dev.recollect.model.Hashes;
import dev.recollect.model.Project;
import dev.recollect.model.RecollectException;
import dev.recollect.model.Stored;
import dev.recollect.model.Texts;
import dev.recollect.model.Turn;
import dev.recollect.project.Folders;
import dev.recollect.project.Projects;
import dev.recollect.transcript.LogFile;
import dev.recollect.transcript.LogListing;
import dev.recollect.transcript.LogRoot;
import dev.recollect.transcript.ReadContext;
import dev.recollect.transcript.ReadResult;
import dev.recollect.transcript.SessionTitle;
import dev.recollect.transcript.Transcripts;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
  private final Pass pass;
  private final Placement placement;
  private final Map<String, Integer> skipped = new TreeMap<>();
  private long bytesRead;
  private long bytesToRead;

  LogSource(Archive archive, Projects projects, Pass pass) {
    this.archive = archive;
    this.projects = projects;
    this.pass = pass;
    this.placement = new Placement(archive, projects);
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
        .forEach(gap -> pass.warnings().add(gap.describe()));
    // Oldest first, so that a turn is met in its own conversation before any fork's copy of it.
    List<LogFile> changed =
        found.values().stream()
            .filter(file -> pass.reread() || !isRead(file, stamps))
            .sorted(Comparator.comparingLong(LogFile::modifiedMillis).thenComparing(LogFile::path))
            .toList();
    bytesToRead = changed.stream().mapToLong(LogFile::size).sum();
    for (LogFile file : changed) {
      long before = bytesRead;
      String stamp = pass.reread() ? "" : stamps.getOrDefault(nameOf(file), "");
      read(file, stamp.substring(stamp.indexOf(' ') + 1));
      advance(before + file.size() - bytesRead);
    }
    stamps.keySet().stream()
        .filter(name -> !found.containsKey(name))
        .forEach(name -> pass.batch().add(transaction -> transaction.release(HOLDER, name)));
    pass.batch().flush();
    placement.gatherConversations(pass.batch());
    warnOfSkipped();
  }

  private void warnOfSkipped() {
    skipped.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .ifPresent(
            commonest ->
                pass.warnings()
                    .add(
                        "skipped %s in the agents' logs (most often: %s); `recollect stats` lists the reasons"
                            .formatted(
                                Texts.count(
                                    skipped.values().stream().mapToLong(count -> count).sum(),
                                    "record"),
                                commonest.getKey())));
  }

  private void read(LogFile file, String checkpoint) {
    long name = nameOf(file);
    ReadResult result;
    String stamp;
    try {
      result =
          Transcripts.read(
              file, checkpoint, new ReadContext(this::knownFolders, this::advance), this::keep);
      stamp = versionOf(file) + result.checkpoint();
      result.skipped().forEach((reason, count) -> skipped.merge(reason, count, Integer::sum));
    } catch (NoSuchFileException _) {
      return;
    } catch (RecollectException ours) {
      throw ours;
    } catch (IOException | RuntimeException e) {
      // The exception's message may quote the log, so only its kind is recorded.
      LOG.warning(
          "A " + file.agent().label() + " log could not be read: " + e.getClass().getName());
      pass.warnings()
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
    record(file, new Holding(name, stamp, Holding.NOTHING), result);
  }

  private void record(LogFile file, Holding holding, ReadResult result) {
    List<SessionTitle> titles =
        result.titles().stream()
            .map(title -> new SessionTitle(title.session(), pass.batch().mask(title.title())))
            .toList();
    pass.batch()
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
    if (!pass.exclusions().covers(turn) && !archive.isForgotten(turn.id())) {
      Stored placed = placement.place(turn);
      pass.batch().put(placed.project(), placed.item());
    }
  }

  private List<Path> knownFolders() {
    return projects.catalog().all().stream()
        .flatMap(
            project ->
                Stream.concat(
                    project.aliasesOf(Project.Kind.WORKTREE).stream(),
                    project.aliasesOf(Project.Kind.FOLDER).stream()))
        .flatMap(folder -> Folders.existing(folder).stream())
        .toList();
  }

  private void advance(long bytes) {
    bytesRead += bytes;
    pass.jobs().advance(STAGE, bytesRead, bytesToRead);
  }

  /** By each log's name: its size and time when it was read, and then its checkpoint. */
  static Map<Long, String> stamps(Archive archive) {
    return archive.holdings(HOLDER).stream()
        .collect(Collectors.toMap(Holding::name, Holding::stamp));
  }

  static boolean isRead(LogFile file, Map<Long, String> stamps) {
    return stamps.getOrDefault(nameOf(file), "").startsWith(versionOf(file));
  }

  private static long nameOf(LogFile file) {
    return Hashes.of(file.path().toString());
  }

  private static String versionOf(LogFile file) {
    return file.size() + ":" + file.modifiedMillis() + ":" + Transcripts.VERSION + " ";
  }
}
