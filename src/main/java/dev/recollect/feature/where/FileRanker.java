package dev.recollect.feature.where;

import dev.recollect.base.model.CodeChunk;
import dev.recollect.base.model.Commit;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Note;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.component.git.Worktree;
import dev.recollect.component.index.Filter;
import dev.recollect.component.index.TextAnalyzer;
import dev.recollect.component.project.FolderNames;
import dev.recollect.component.transcript.ProgramText;
import dev.recollect.feature.indexing.EmbeddingModel;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.ranking.Query;
import dev.recollect.feature.ranking.Ranker;
import dev.recollect.feature.ranking.ScoredCandidate;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Ranks one work tree's files for one task. It reads the index and the archive, and starts no
 * process.
 */
public final class FileRanker {
  private static final int LONGEST_TASK = 2_000;
  private static final int CHUNKS = 200;
  private static final int COMMITS = 80;
  private static final int TURNS = 40;
  private static final int CONVERSATIONS = 10;
  private static final int RECENT_TURNS = 60;
  private static final int RECENT_COMMITS = 40;
  private static final int LEADERS = 3;
  private static final int COMMITS_PER_LEADER = 20;

  /** In fewer commits than this, two files may have met by chance. */
  private static final int FEW_COMMITS = 3;

  /** How much of its vote a change keeps for each later one. */
  private static final double CONVERSATION_FADE = 0.6;

  private static final double COMMIT_FADE = 0.9;

  /**
   * @param codeMatch how much of the task the best piece of code has, from 0 to 1; the files'
   *     scores are only relative
   */
  public record Ranking(List<LikelyFile> files, double codeMatch) {}

  private final Storage storage;
  private final Worktree tree;
  private final long project;
  private final Filter filter;
  private final Ranker ranker;
  private final Query query;
  private final FileVotes votes = new FileVotes();
  private final Map<ItemId, Optional<Stored>> read = new HashMap<>();

  private FileRanker(Storage storage, Caller caller, Worktree tree, long project, String task) {
    this.storage = storage;
    this.tree = tree;
    this.project = project;
    filter =
        new Filter(Set.of(project), List.of(), storage.checkouts().hiddenFrom(tree), null, null);
    query =
        Query.of(Texts.cut(ProgramText.typedIn(task), LONGEST_TASK), caller.environment())
            .spelledAs(storage.index());
    Ranker plain = Ranker.of(storage, caller.settings());
    Map<String, Optional<EmbeddingModel.Meaning>> meanings = new HashMap<>();
    ranker =
        new Ranker(
            plain.index(), plain.fusion(), text -> meanings.computeIfAbsent(text, plain.embed()));
  }

  public static Ranking rank(
      Storage storage, Caller caller, Worktree tree, long project, String task) {
    return new FileRanker(storage, caller, tree, project, task).rank();
  }

  private Ranking rank() {
    List<ScoredCandidate> code = best(SourceType.CODE, CHUNKS);
    voteByCode(code);
    voteBySimilarWork();
    voteByRecentWork();
    Set<String> paths = votes.paths().stream().filter(this::exists).collect(Collectors.toSet());
    voteByName(paths);
    votes.rank(paths).stream().limit(LEADERS).toList().forEach(this::voteForCompanions);
    return new Ranking(
        votes.rank(paths), code.stream().mapToDouble(scored -> scored.coverage).max().orElse(0));
  }

  private void voteByCode(List<ScoredCandidate> code) {
    Map<Long, String> pathsOfVersions = new HashMap<>();
    for (ScoredCandidate scored : code) {
      ItemId id = scored.candidate.id();
      if (!pathsOfVersions.containsKey(scored.candidate.group())
          && storage.archive().get(id).map(Stored::item).orElse(null) instanceof CodeChunk chunk) {
        pathsOfVersions.put(chunk.group(), chunk.path());
        votes.add(FileSignal.BEST_CODE, chunk.path(), Math.pow(scored.score(), 2), id);
      }
      Optional.ofNullable(pathsOfVersions.get(scored.candidate.group()))
          .ifPresent(path -> votes.add(FileSignal.MUCH_CODE, path, strength(scored), id));
    }
  }

  /** A conversation often starts with a question, and edits the files some turns later. */
  private void voteBySimilarWork() {
    for (ScoredCandidate scored : best(SourceType.COMMIT, COMMITS)) {
      votes.share(
          FileSignal.SIMILAR_COMMITS,
          filesOf(scored.candidate.id()),
          strength(scored),
          scored.candidate.id());
    }
    Set<String> sessions = new HashSet<>();
    for (ScoredCandidate scored : best(SourceType.AGENT_TURN, TURNS)) {
      ItemId id = scored.candidate.id();
      votes.share(FileSignal.SIMILAR_TURNS, filesOf(id), strength(scored), id);
      if (sessions.size() < CONVERSATIONS
          && stored(id).map(Stored::item).orElse(null) instanceof Turn turn
          && sessions.add(turn.session())) {
        Set<String> files = new HashSet<>(filesOf(id));
        storage
            .archive()
            .group(
                Turn.groupOf(turn.agent(), turn.session()),
                turn.position() - TURNS,
                turn.position() + TURNS)
            .forEach(other -> files.addAll(filesOf(other)));
        votes.share(FileSignal.SIMILAR_CONVERSATIONS, files, strength(scored), id);
      }
    }
  }

  private void voteByRecentWork() {
    double strength = 1;
    for (ItemId id : storage.index().newest(Set.of(SourceType.COMMIT), filter, RECENT_COMMITS)) {
      votes.share(FileSignal.RECENT_COMMITS, filesOf(id), strength, id);
      strength *= COMMIT_FADE;
    }
    Map<String, List<ItemId>> editing = new LinkedHashMap<>();
    for (ItemId id : storage.index().newest(Set.of(SourceType.AGENT_TURN), filter, RECENT_TURNS)) {
      if (!filesOf(id).isEmpty()
          && stored(id).map(Stored::item).orElse(null) instanceof Turn turn) {
        editing.computeIfAbsent(turn.session(), _ -> new ArrayList<>()).add(id);
      }
    }
    strength = 1;
    for (List<ItemId> turns : editing.values()) {
      votes.share(
          FileSignal.RECENT_CONVERSATIONS,
          turns.stream().flatMap(id -> filesOf(id).stream()).collect(Collectors.toSet()),
          strength,
          turns.getFirst());
      strength *= CONVERSATION_FADE;
    }
  }

  private void voteByName(Set<String> paths) {
    Set<String> terms = Set.copyOf(query.terms());
    Map<String, Long> namesakes =
        paths.stream().collect(Collectors.groupingBy(FolderNames::nameOf, Collectors.counting()));
    Set<String> words =
        Stream.of(query.text().split("[^\\p{L}\\p{N}_./-]+", -1))
            .map(word -> word.replaceFirst("\\.+$", ""))
            .filter(word -> word.contains("."))
            .collect(Collectors.toSet());
    for (String path : paths) {
      String name = FolderNames.nameOf(path);
      if ((words.contains(name) && namesakes.getOrDefault(name, 0L) == 1)
          || words.stream().anyMatch(word -> ("/" + word).endsWith("/" + path))) {
        votes.add(FileSignal.NAMED, path, 1, null);
      }
      List<List<String>> parts =
          Stream.of(
                  name.replaceFirst("(?<=.)\\.[^.]*$", "")
                      .split("[_.-]|(?<=\\p{Ll})(?=\\p{Lu})", -1))
              .map(TextAnalyzer::terms)
              .filter(part -> !part.isEmpty())
              .toList();
      votes.add(
          FileSignal.NAME_WORDS,
          path,
          (double) parts.stream().filter(part -> !Collections.disjoint(part, terms)).count()
              / Math.max(1, parts.size()),
          null);
    }
  }

  /** A file is often changed with the same others, such as its test or its caller. */
  private void voteForCompanions(LikelyFile leader) {
    List<ItemId> commits =
        storage
            .index()
            .newest(
                Set.of(SourceType.COMMIT),
                filter.and(Set.of(Filter.fileTag(leader.path()))),
                2 * COMMITS_PER_LEADER)
            .stream()
            // A merge repeats the files of a whole branch.
            .filter(
                id ->
                    stored(id).map(Stored::item).orElse(null) instanceof Commit commit
                        && !commit.isMerge()
                        && commit.files().contains(leader.path()))
            .limit(COMMITS_PER_LEADER)
            .toList();
    double strength =
        Math.min(leader.score(), FileSignal.NAMED.weight) / Math.max(FEW_COMMITS, commits.size());
    for (ItemId id : commits) {
      votes.share(
          FileSignal.CHANGED_TOGETHER,
          filesOf(id).stream().filter(path -> !path.equals(leader.path())).toList(),
          strength,
          id);
    }
  }

  private List<ScoredCandidate> best(SourceType type, int count) {
    return query.text().isEmpty()
        ? List.of()
        : ranker.rank(query, Set.of(type), filter, count / 4).stream().limit(count).toList();
  }

  /** The best few matches say nearly all. */
  private static double strength(ScoredCandidate scored) {
    return Math.pow(scored.score(), 3);
  }

  private Optional<Stored> stored(ItemId id) {
    return read.computeIfAbsent(id, storage.archive()::get);
  }

  private List<String> filesOf(ItemId id) {
    return stored(id).map(this::filesOf).orElse(List.of());
  }

  private List<String> filesOf(Stored stored) {
    return switch (stored.seenFrom(project).item()) {
      case Turn turn ->
          turn.files().stream().filter(path -> !Project.Root.isAbsolute(path)).toList();
      case Commit commit -> commit.files();
      case CodeChunk _, Note _, SolvedIssue _ -> List.of();
    };
  }

  private boolean exists(String path) {
    return !path.startsWith("../") && new File(tree.root().toFile(), path).isFile();
  }
}
