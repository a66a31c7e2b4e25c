package dev.recollect.feature.provenance;

import dev.recollect.base.model.Commit;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.LineHashes;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.git.Patches;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows a line or a file of a work tree back through its commits to the turns that wrote it. */
public final class LineHistory {
  private static final int TURNS_PER_FILE = 200;

  public record Author(Stored turn, Certainty certainty) {}

  /** Both are newest first. */
  public record Provenance(List<Stored> commits, List<Author> authors) {}

  private final Archive archive;
  private final CommitLinks links;
  private final long project;

  public LineHistory(Archive archive, CommitLinks links, long project) {
    this.archive = archive;
    this.links = links;
    this.project = project;
  }

  /** {@code limit} bounds the turns whose edits to a whole file are not committed yet. */
  public Provenance of(GitFileHistory gitHistory, int limit) {
    List<String> lines = gitHistory.uncommitted();
    if (lines == null) {
      return trail(
          editors(gitHistory.path())
              .filter(turn -> links.of(turn).outcome() == Outcome.UNCOMMITTED)
              .limit(limit)
              .map(turn -> new Author(turn, Certainty.LIKELY))
              .toList(),
          gitHistory.commits(),
          false);
    }
    List<Stored> editors = lines.isEmpty() ? List.of() : editors(gitHistory.path()).toList();
    return trail(
        lines.stream()
            .flatMap(line -> uncommittedAuthor(editors.stream(), gitHistory.path(), line).stream())
            .toList(),
        gitHistory.commits(),
        true);
  }

  Optional<Author> uncommittedAuthor(Stream<Stored> editors, String path, String line) {
    Set<Integer> hash = Set.copyOf(LineHashes.of(line));
    return editors
        .filter(turn -> wrote((Turn) turn.item(), path::equals, hash))
        .findFirst()
        .map(
            turn ->
                new Author(
                    turn,
                    links.of(turn).commits().isEmpty() ? Certainty.PROVEN : Certainty.LIKELY));
  }

  private Provenance trail(List<Author> pending, List<Patches.Patch> history, boolean oneLine) {
    List<Stored> commits = new ArrayList<>();
    Map<ItemId, Author> authors = new LinkedHashMap<>();
    pending.forEach(author -> authors.put(author.turn().id(), author));
    for (Patches.Patch patch : history) {
      archive
          .get(Commit.idOf(patch.sha()))
          .ifPresent(
              commit -> {
                commits.add(commit);
                authorsOf(
                        (Commit) commit.item(),
                        links.behind((Commit) commit.item()).reversed(),
                        patch,
                        oneLine)
                    .forEach(
                        author ->
                            authors.merge(
                                author.turn().id(),
                                author,
                                (one, other) -> one.certainty() == Certainty.PROVEN ? one : other));
              });
    }
    return new Provenance(commits, List.copyOf(authors.values()));
  }

  /**
   * A commit often holds several turns' work, and a person's too, so its links are narrowed to
   * these lines.
   */
  static List<Author> authorsOf(
      Commit commit, List<CommitLinks.Source> sources, Patches.Patch patch, boolean oneLine) {
    Predicate<String> isThisFile =
        edited ->
            patch.files().stream()
                .anyMatch(
                    file ->
                        TurnChanges.isSameFile(edited, file.path())
                            || TurnChanges.isSameFile(edited, file.oldPath()));
    Set<Integer> lines =
        patch.files().stream()
            .flatMap(file -> file.added().stream())
            .map(Patches.Line::hash)
            .collect(Collectors.toSet());
    // A turn's file that is not in the commit was moved before it.
    List<Author> writers =
        sources.stream()
            .filter(
                source ->
                    oneLine
                        ? wrote(
                            turnOf(source),
                            isThisFile.or(edited -> !commit.files().contains(edited)),
                            lines)
                        : turnOf(source).files().stream().anyMatch(isThisFile))
            .map(source -> new Author(source.turn(), source.link().certainty()))
            .toList();
    if (!writers.isEmpty()) {
      return writers;
    }
    // A formatter may have changed the line since, or a shell command have written it.
    return sources.stream()
        .filter(
            source ->
                turnOf(source).files().stream().anyMatch(isThisFile)
                    ? !source.exact() || lines.isEmpty()
                    : isOnlyMaker(source, sources))
        .map(source -> new Author(source.turn(), Certainty.LIKELY))
        .toList();
  }

  private static boolean isOnlyMaker(CommitLinks.Source source, List<CommitLinks.Source> all) {
    return all.size() == 1 && source.link().basis().compareTo(CommitLink.Basis.SUBJECT) <= 0;
  }

  Stream<Stored> editors(String path) {
    return archive
        .traced(LinkKeys.ofFile(project, path), Instant.EPOCH, LinkKeys.END_OF_TIME, TURNS_PER_FILE)
        .stream()
        .flatMap(id -> archive.get(id).stream())
        .map(stored -> stored.seenFrom(project))
        .filter(stored -> ((Turn) stored.item()).files().contains(path));
  }

  private static boolean wrote(Turn turn, Predicate<String> file, Set<Integer> lines) {
    return turn.stepsOf(Step.Edit.class).stream()
        .anyMatch(
            edit -> file.test(edit.path()) && edit.added().stream().anyMatch(lines::contains));
  }

  private static Turn turnOf(CommitLinks.Source source) {
    return (Turn) source.turn().item();
  }
}
