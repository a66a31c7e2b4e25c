package dev.recollect.feature.indexing.document;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.Agent;
import dev.recollect.base.model.CodeChunk;
import dev.recollect.base.model.Commit;
import dev.recollect.base.model.Item;
import dev.recollect.base.model.Note;
import dev.recollect.base.model.Remark;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.component.index.Document;
import dev.recollect.component.index.Field;
import dev.recollect.component.index.Filter;
import dev.recollect.component.index.RankingFlag;
import dev.recollect.component.index.TextAnalyzer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the index holds of each kind of item. */
public final class Documents {
  /**
   * Raise this with any change here, in {@link Passages} or in the analysis: old indexes are then
   * rebuilt.
   */
  public static final int LAYOUT = 7;

  /** The tag of a turn in which the user said something. */
  public static final String USER_SPOKE = "user";

  private Documents() {}

  public static String agentTag(Agent agent) {
    return "agent:" + agent.label();
  }

  /** The tag of a turn that belongs to this project, and is filed under another. */
  public static String sharedWithTag(long project) {
    return "shared:" + project;
  }

  public static String branchTag(String branch) {
    return "branch:" + branch;
  }

  /** Matches a file by its path or name, and a folder by its path. */
  public static String fileTag(String path) {
    return Filter.fileTag(path);
  }

  public static Document of(Stored stored) {
    Item item = stored.item();
    Map<Field, List<String>> terms = new EnumMap<>(Field.class);
    Set<String> tags = new HashSet<>();
    Set<RankingFlag> traits = Set.of();
    switch (item) {
      case Turn turn -> {
        String replies = turn.saidBy(Remark.Voice.USER);
        terms.put(Field.TITLE, TextAnalyzer.terms(turn.question() + "\n" + replies));
        terms.put(Field.BODY, TextAnalyzer.terms(turn.answer()));
        terms.put(
            Field.DETAIL,
            TextAnalyzer.terms(
                String.join("\n", Passages.detailsOf(turn))
                    + "\n"
                    + turn.saidBy(Remark.Voice.SUBAGENT)));
        if (turn.prompt() != null || !replies.isEmpty()) {
          tags.add(USER_SPOKE);
        }
        addFiles(turn.files(), terms, tags);
        tags.add(agentTag(turn.agent()));
        for (long other : stored.projects().stream().skip(1).toList()) {
          Collections.addAll(tags, Filter.projectTag(other), sharedWithTag(other));
          ((Turn) stored.seenFrom(other).item()).files().forEach(path -> addFileTags(path, tags));
        }
        Optional.ofNullable(turn.place().branch()).map(Documents::branchTag).ifPresent(tags::add);
      }
      case CodeChunk chunk -> {
        List<String> names = TextAnalyzer.terms(requireNonNullElse(chunk.symbol(), ""));
        chunk
            .defines()
            .forEach(
                name ->
                    names.addAll(
                        List.of(
                            TextAnalyzer.definitionOf(name),
                            TextAnalyzer.exactDefinitionOf(name))));
        terms.put(Field.TITLE, names);
        terms.put(Field.BODY, TextAnalyzer.terms(chunk.text()));
        terms.put(Field.DETAIL, TextAnalyzer.terms(FileFlags.subjectOf(chunk.path())));
        addFiles(List.of(chunk.path()), terms, tags);
        traits = FileFlags.of(chunk.path());
      }
      case SolvedIssue issue -> IssueDocuments.describe(issue, terms, tags);
      case Note note -> {
        terms.put(Field.TITLE, TextAnalyzer.terms(note.title()));
        terms.put(Field.BODY, TextAnalyzer.terms(note.text()));
        tags.addAll(NoteTags.of(note));
        addFiles(
            Optional.ofNullable(note.cite()).map(Note.Citation::file).stream().toList(),
            terms,
            tags);
      }
      case Commit commit -> {
        terms.put(Field.TITLE, TextAnalyzer.terms(commit.subject()));
        terms.put(Field.BODY, TextAnalyzer.terms(commit.body()));
        terms.put(Field.DETAIL, TextAnalyzer.terms(commit.sha() + " " + commit.author()));
        addFiles(commit.files(), terms, tags);
        traits = commit.isMerge() ? Set.of(RankingFlag.MERGE) : traits;
      }
    }
    List<Long> passages = Passages.of(item).stream().map(Passages::hashOf).distinct().toList();
    return new Document(
        item.id(),
        stored.project(),
        item.group(),
        item.position(),
        item.time(),
        traits,
        List.copyOf(tags),
        terms,
        passages);
  }

  private static void addFiles(
      List<String> paths, Map<Field, List<String>> terms, Set<String> tags) {
    List<String> words = new ArrayList<>();
    for (String path : paths) {
      List<String> names = List.of(path.split("/", -1));
      // Folders far above a file are shared by most of the repository, and say nothing about it.
      words.addAll(
          TextAnalyzer.terms(
              String.join(" ", names.subList(Math.max(0, names.size() - 4), names.size()))));
      addFileTags(path, tags);
    }
    terms.put(Field.PATH, words);
  }

  private static void addFileTags(String path, Set<String> tags) {
    List<String> names = List.of(path.split("/", -1));
    tags.add(fileTag(names.getLast()));
    for (int depth = 1; depth <= names.size(); depth++) {
      tags.add(fileTag(String.join("/", names.subList(0, depth))));
    }
  }
}
