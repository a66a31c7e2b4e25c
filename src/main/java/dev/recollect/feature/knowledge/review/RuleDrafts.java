package dev.recollect.feature.knowledge.review;

import dev.recollect.base.model.Remark;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.index.TextAnalyzer;
import dev.recollect.feature.knowledge.finding.Findings;
import dev.recollect.feature.knowledge.format.EntryKeys;
import dev.recollect.feature.knowledge.rules.Tags;
import dev.recollect.feature.knowledge.rules.WorkingRule;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.provenance.StatedRules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Rules that the user gave in several conversations, or gave for good, and that nobody has saved
 * yet.
 */
final class RuleDrafts {
  private static final int MOST_OCCASIONS = 3;

  /** Shorter words, such as a file's extension, come up everywhere. */
  private static final int SHORTEST_OCCASION = 3;

  private static final int LONGEST_CONTEXT = 400;

  private static final Pattern OPENER =
      Pattern.compile("(?i)^(?:(?:no|nope|again|ok(?:ay)?|and|also|but|yes|yeah)\\b[,:.]? +)+");

  /** The word that a rule allows or forbids, as "patch" in "we only do patch". */
  private static final Pattern OBJECT =
      Pattern.compile("(?i)\\b(always|only|never)(?: (?:do|use|ever|an?|the))* (\\p{L}{3,})");

  record Draft(ProjectFolder projectFolder, WorkingRule rule, List<Turn> sources, String reason)
      implements ReviewDraft {
    /** That of its first source, so that it stays while the rule is repeated. */
    @Override
    public String key() {
      return keyOf(sources.getLast());
    }

    @Override
    public String text() {
      return rule.written();
    }

    /** Each time, the user had to say it and the agent had to redo something. */
    @Override
    public int cost() {
      return sources.stream().mapToInt(turn -> 1 + turn.steps().size()).sum();
    }
  }

  private record Said(
      StatedRules.Statement statement, String sentence, Set<String> subjects, Set<String> objects) {
    static Said of(StatedRules.Statement statement, String sentence) {
      return new Said(
          statement,
          OPENER.matcher(sentence).replaceFirst(""),
          WorkingRule.subjectsIn(sentence),
          OBJECT
              .matcher(sentence)
              .results()
              .flatMap(
                  found ->
                      WorkingRule.subjectsIn(found.group(2)).stream()
                          .map(term -> found.group(1).equalsIgnoreCase("never") + term))
              .collect(Collectors.toSet()));
    }

    Turn turn() {
      return statement.turn();
    }

    /** An opening prompt may be a template; anything later answers what the agent did. */
    boolean corrects() {
      return turn().position() > 0 || !turn().saidBy(Remark.Voice.USER).isEmpty();
    }

    /**
     * An answer to the agent's question is often one of its own options, and holds for that task.
     */
    boolean isInPrompt() {
      return !turn().saidBy(Remark.Voice.USER).contains(sentence);
    }

    boolean repeats(Said other) {
      long shared = subjects.stream().filter(other.subjects::contains).count();
      return (shared >= 2
              && 2 * shared >= Math.min(subjects.size(), other.subjects.size())
              && 4 * shared >= Math.max(subjects.size(), other.subjects.size()))
          || (statement.stored().project() == other.statement.stored().project()
              && !Collections.disjoint(objects, other.objects));
    }
  }

  private RuleDrafts() {}

  static String keyOf(Turn source) {
    return EntryKeys.of("rule", source.id().toString());
  }

  static List<Draft> of(StoreAccess access) {
    Candidates candidates = new Candidates(access);
    List<Said> all =
        StatedRules.all(access.storage().archive()).stream()
            .flatMap(
                statement ->
                    statement.sentences().stream().map(sentence -> Said.of(statement, sentence)))
            .filter(said -> !said.subjects().isEmpty())
            .toList();
    return groupsIn(all).stream()
        .filter(RuleDrafts::isRule)
        .filter(
            group -> group.stream().noneMatch(said -> candidates.isDismissed(keyOf(said.turn()))))
        .map(group -> draftOf(access, group))
        .filter(draft -> !isSaved(access, draft))
        .collect(
            Collectors.toMap(Draft::key, draft -> draft, (first, _) -> first, LinkedHashMap::new))
        .values()
        .stream()
        .toList();
  }

  /** Each sentence joins the first group whose first sentence it repeats. */
  private static List<List<Said>> groupsIn(List<Said> all) {
    List<List<Said>> groups = new ArrayList<>();
    Map<String, List<List<Said>>> bySubject = new HashMap<>();
    for (Said said : all) {
      Optional<List<Said>> same =
          said.subjects().stream()
              .flatMap(term -> bySubject.getOrDefault(term, List.of()).stream())
              .filter(group -> group.getFirst().repeats(said))
              .findFirst();
      if (same.isPresent()) {
        same.get().add(said);
      } else {
        List<Said> group = new ArrayList<>(List.of(said));
        groups.add(group);
        said.subjects()
            .forEach(term -> bySubject.computeIfAbsent(term, _ -> new ArrayList<>()).add(group));
      }
    }
    return groups;
  }

  private static boolean isRule(List<Said> group) {
    return group.stream()
            .anyMatch(
                said ->
                    StatedRules.isPermanent(said.sentence())
                        && said.corrects()
                        && said.isInPrompt())
        || (conversationsOf(group) > 1 && group.stream().anyMatch(Said::corrects));
  }

  private static long conversationsOf(List<Said> group) {
    return group.stream().map(said -> said.turn().session()).distinct().count();
  }

  private static Draft draftOf(StoreAccess access, List<Said> group) {
    Said clearest =
        group.stream()
            .min(
                Comparator.comparing((Said said) -> said.subjects().size() < 2)
                    .thenComparingInt(said -> said.sentence().length()))
            .orElseThrow();
    List<Long> projects =
        group.stream().map(said -> said.statement().stored().project()).distinct().toList();
    String repo =
        projects.size() > 1
            ? ""
            : access.storage().projects().catalog().nameOf(projects.getFirst());
    List<Turn> sources = group.stream().map(Said::turn).distinct().toList();
    long conversations = conversationsOf(group);
    return new Draft(
        repo.isEmpty() ? access.global() : access.projectFolderFor(repo),
        new WorkingRule(
            clearest.sentence(), occasionsOf(access.storage().archive(), sources, clearest)),
        sources,
        (conversations > 1
                ? "you said this in %d conversations".formatted(conversations)
                : "you corrected the agent with this")
            + group.stream()
                .map(Said::sentence)
                .filter(other -> !other.equalsIgnoreCase(clearest.sentence()))
                .findFirst()
                .map(other -> ", also as \"" + other + '"')
                .orElse(""));
  }

  /**
   * The user's words that came up each time, and that were the subject before the correction too.
   */
  private static List<String> occasionsOf(Archive archive, List<Turn> sources, Said clearest) {
    String asked =
        sources.stream()
            .map(turn -> Texts.cut(turn.question(), LONGEST_CONTEXT))
            .collect(Collectors.joining("\n"));
    Set<String> common = WorkingRule.subjectsIn(sources.size() == 1 ? clearest.sentence() : asked);
    Set<String> beforehand = new HashSet<>();
    for (Turn source : sources) {
      List<String> before =
          archive.turnsBefore(source, 1).stream().flatMap(RuleDrafts::termsOf).toList();
      beforehand.addAll(before);
      common.retainAll(Stream.concat(before.stream(), termsOf(source)).collect(Collectors.toSet()));
    }
    common.retainAll(beforehand);
    Set<String> words = new LinkedHashSet<>();
    TextAnalyzer.scan(
        asked,
        (term, start, end) -> {
          if (common.remove(term)) {
            words.add(asked.substring(start, end).toLowerCase(Locale.ROOT));
          }
        });
    return words.stream()
        .filter(word -> word.length() >= SHORTEST_OCCASION)
        .sorted(Comparator.comparingInt(String::length).reversed())
        .limit(MOST_OCCASIONS)
        .toList();
  }

  private static Stream<String> termsOf(Turn turn) {
    return Stream.concat(
            Stream.of(turn.question(), turn.answer()).map(text -> Texts.cut(text, LONGEST_CONTEXT)),
            turn.files().stream())
        .flatMap(text -> TextAnalyzer.terms(text).stream());
  }

  private static boolean isSaved(StoreAccess access, Draft draft) {
    Set<String> subjects = WorkingRule.subjectsIn(draft.rule().text());
    return new Findings(access)
        .in(draft.projectFolder()).stream()
            .map(one -> one.entry().text())
            .anyMatch(
                text ->
                    Tags.of(text).equals(WorkingRule.TAG)
                        && WorkingRule.subjectsIn(text).containsAll(subjects));
  }
}
