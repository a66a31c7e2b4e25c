package dev.recollect.feature.provenance;

import dev.recollect.base.model.Commit;
import dev.recollect.base.model.LineHashes;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.code.SourceFiles;
import dev.recollect.component.index.Candidate;
import dev.recollect.component.index.CandidateQuery;
import dev.recollect.component.index.Field;
import dev.recollect.component.index.Filter;
import dev.recollect.component.index.Index;
import dev.recollect.component.index.RankingFlag;
import dev.recollect.component.index.TextAnalyzer;
import dev.recollect.component.project.FolderNames;
import java.io.File;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds out whether the code has moved on from a turn. It starts no process: removals were traced
 * when their commits were read, and the index and the files on disk say what is there today. One
 * serves a single request.
 */
public final class StalenessChecker {
  /**
   * A file's name or path, or a name of several words. A single word is too often plain English.
   */
  private static final Pattern NAME =
      Pattern.compile(
          "(?<![\\w@-])(?:(?:(?:[\\w@.-]{1,80}+/){0,12}+[\\w-][\\w.-]{0,80}\\.[a-z]{1,6})(?![\\w(]|\\.\\w)|\\w{0,80}?(?:[a-z0-9][A-Z]|[A-Za-z0-9]_[A-Za-z])\\w*+)");

  private static final Pattern DELETES = Pattern.compile("(?:^|\\s)rm ");

  private static final int MOST_TEXT = 30_000;
  private static final int MOST_NAMES = 80;
  private static final int MOST_CONFIRMED = 8;
  private static final int MOST_FILES = 12;

  /** A turn is about a name that it repeats; one gone among many others leaves it standing. */
  private static final double TELLING_SHARE = 0.25;

  private record Removal(String name, Commit commit) {}

  private final Archive archive;
  private final Index index;
  private final CommitLinks links;
  private final Map<Filter, Boolean> withCode = new HashMap<>();
  private final Map<String, Optional<Set<Integer>>> lines = new HashMap<>();

  public StalenessChecker(Archive archive, Index index, CommitLinks links) {
    this.archive = archive;
    this.index = index;
    this.links = links;
  }

  /**
   * {@code quoted} is the part that will be shown, in which any name that is gone would mislead.
   */
  public Optional<Staleness> of(Stored stored, TurnOutcome turnOutcome, String quoted) {
    Optional<WorktreeState> clone = links.clonesOf(stored.project()).findFirst();
    if (!(stored.item() instanceof Turn turn)
        || clone.isEmpty()
        || turnOutcome.outcome() == Outcome.REVERTED) {
      return Optional.empty();
    }
    return gone(turn, turnOutcome, quoted, clone.get())
        .or(
            () ->
                turnOutcome.outcome() == Outcome.SHIPPED
                    ? changed(TurnChanges.of(stored, stored.project()), clone.get())
                    : Optional.empty());
  }

  private Optional<Staleness> gone(
      Turn turn, TurnOutcome turnOutcome, String quoted, WorktreeState clone) {
    Set<String> shown = mentions(quoted).keySet();
    Map<String, Integer> mentions =
        mentions(
            quoted
                + "\n"
                + Texts.cut(turn.question(), MOST_TEXT)
                + "\n"
                + Texts.cut(turn.answer(), MOST_TEXT));
    turn.files().stream()
        .filter(file -> !TurnChanges.isOutside(file))
        .forEach(file -> mentions.merge(file, 1, Integer::sum));
    List<String> names =
        mentions.keySet().stream()
            .sorted(
                Comparator.<String, Boolean>comparing(name -> !shown.contains(name))
                    .thenComparing(mentions::get, Comparator.reverseOrder()))
            .limit(MOST_NAMES)
            .toList();
    List<String> deletions =
        turn.stepsOf(Step.Command.class).stream()
            .map(Step.Command::command)
            .filter(DELETES.asPredicate())
            .toList();
    List<Removal> removals =
        names.stream()
            .filter(name -> deletions.stream().noneMatch(command -> command.contains(name)))
            .flatMap(name -> removalOf(name, turn, turnOutcome, clone).stream())
            .limit(2L * MOST_CONFIRMED)
            .filter(removal -> !isPresent(removal, clone))
            .limit(MOST_CONFIRMED)
            .toList();
    int weight =
        removals.stream().mapToInt(removal -> mentions.getOrDefault(removal.name(), 0)).sum();
    if (removals.isEmpty()
        || (!shown.contains(removals.getFirst().name())
            && weight
                < TELLING_SHARE * mentions.values().stream().mapToInt(count -> count).sum())) {
      return Optional.empty();
    }
    Set<String> seen = new HashSet<>();
    return Optional.of(
        new Staleness(
            Staleness.State.GONE,
            removals.stream()
                .map(Removal::name)
                .filter(name -> seen.add(FolderNames.nameOf(name)))
                .toList(),
            removals.getFirst().commit().sha()));
  }

  private static Map<String, Integer> mentions(String text) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    Matcher name = NAME.matcher(text);
    // The pattern is slow, so it is tried only on the few words that have one of its marks.
    int start = 0;
    boolean marked = false;
    for (int at = 0; at <= text.length(); at++) {
      char c = at < text.length() ? text.charAt(at) : ' ';
      if (c > ' ') {
        marked |= at > start && (c == '.' || c == '_' || (c >= 'A' && c <= 'Z'));
        continue;
      }
      for (name.region(start, at); marked && name.find(); ) {
        counts.merge(name.group(), 1, Integer::sum);
      }
      start = at + 1;
      marked = false;
    }
    return counts;
  }

  /** A turn whose own work removed the name knows that it is gone. */
  private Optional<Removal> removalOf(
      String name, Turn turn, TurnOutcome turnOutcome, WorktreeState clone) {
    List<Commit> commits =
        archive
            .tracedCommits(
                LinkKeys.ofRemoval(clone.project(), FolderNames.nameOf(name)),
                turn.time(),
                MOST_CONFIRMED)
            .stream()
            .filter(id -> links.isShipped(clone.project(), id))
            .flatMap(id -> archive.get(id).stream())
            .map(stored -> (Commit) stored.item())
            .filter(commit -> !isFile(name) || pathsOf(name, commit).findAny().isPresent())
            .toList();
    return commits.stream()
        .findFirst()
        .filter(commit -> commit.authorTime().isAfter(turn.endTime()))
        .filter(
            commit ->
                turnOutcome.commits().stream().noneMatch(own -> own.sha().equals(commit.sha())))
        .map(commit -> new Removal(name, commit));
  }

  /** It may have come back, or have a namesake that the turn meant. */
  private boolean isPresent(Removal removal, WorktreeState clone) {
    String name = removal.name();
    Filter code = new Filter(Set.of(clone.project()), List.of(), Set.of(), null, null);
    if (isFile(name)) {
      List<String> paths = pathsOf(name, removal.commit()).toList();
      return paths.stream().anyMatch(path -> new File(clone.root().toFile(), path).exists())
          || (paths.stream().noneMatch(name::endsWith)
              && hasCode(code.and(Set.of(Filter.fileTag(FolderNames.nameOf(name))))));
    }
    List<String> whole =
        TextAnalyzer.terms(name).stream().max(Comparator.comparingInt(String::length)).stream()
            .toList();
    List<Candidate> uses =
        index
            .probe(
                new CandidateQuery(
                    SourceType.CODE, whole, Map.of(Field.BODY, 1.0), null, code, MOST_CONFIRMED))
            .candidates();
    return uses.stream().anyMatch(use -> !use.is(RankingFlag.PROSE))
        || uses.size() == MOST_CONFIRMED
        || !hasCode(code);
  }

  private boolean hasCode(Filter filter) {
    return withCode.computeIfAbsent(
        filter, _ -> !index.newest(Set.of(SourceType.CODE), filter, 1).isEmpty());
  }

  private static boolean isFile(String name) {
    return name.contains(".") || name.contains("/");
  }

  private static Stream<String> pathsOf(String name, Commit commit) {
    return commit.files().stream()
        .filter(path -> ("/" + path).endsWith("/" + name) || name.endsWith("/" + path));
  }

  /** A file that is no longer in its place was moved, or else was found gone. */
  private Optional<Staleness> changed(TurnChanges work, WorktreeState clone) {
    Map<String, Long> lost = new HashMap<>();
    int written = 0;
    for (TurnChanges.FileEdit edit :
        work.edits().stream()
            .filter(file -> !TurnChanges.isOutside(file.path()) && !file.added().isEmpty())
            .sorted(
                Comparator.comparingInt((TurnChanges.FileEdit file) -> -file.added().size())
                    .thenComparing(TurnChanges.FileEdit::path))
            .limit(MOST_FILES)
            .toList()) {
      written += edit.added().size();
      Set<Integer> present = linesOf(clone.root(), edit.path()).orElse(null);
      if (present != null) {
        long missing =
            edit.added().keySet().stream().filter(line -> !present.contains(line)).count();
        if (2 * missing > edit.added().size()) {
          lost.put(edit.path(), missing);
        }
      }
    }
    return 2 * lost.values().stream().mapToLong(count -> count).sum() > written
        ? Optional.of(
            new Staleness(
                Staleness.State.CHANGED,
                lost.keySet().stream()
                    .sorted(
                        Comparator.<String, Long>comparing(lost::get)
                            .reversed()
                            .thenComparing(path -> path))
                    .toList(),
                null))
        : Optional.empty();
  }

  private Optional<Set<Integer>> linesOf(Path root, String path) {
    return lines.computeIfAbsent(
        root + "/" + path,
        _ ->
            SourceFiles.read(root, path) instanceof SourceFiles.Text(String text)
                ? Optional.of(new HashSet<>(LineHashes.of(text)))
                : Optional.empty());
  }
}
