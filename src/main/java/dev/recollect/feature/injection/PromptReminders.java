package dev.recollect.feature.injection;

import dev.recollect.base.config.Options;
import dev.recollect.base.model.ItemId;
import dev.recollect.component.index.TextAnalyzer;
import dev.recollect.feature.indexing.IndexRefresher;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.search.PromptSearch;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.search.hit.NoteRules;
import dev.recollect.feature.search.quote.SafeText;
import dev.recollect.feature.search.quote.SmallTalk;
import dev.recollect.feature.text.HitText;
import dev.recollect.feature.where.FileRanker;
import dev.recollect.feature.where.LikelyFile;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a prompt is given: the rules that apply, earlier work like it, and for a first prompt the
 * likely files.
 */
record PromptReminders(
    Storage storage, Caller caller, IndexRefresher.Here here, Injector injector) {
  private static final String HEADING =
      "Recollect found earlier work like this; `get` shows an id in full.";
  private static final int MOST_FILES = 3;

  /** From this score, one of the best three files was then edited in seven of ten conversations. */
  private static final double LIKELY = 5.4;

  private static final double ALSO_LIKELY = 4.4;

  /**
   * Scores are relative, so some file leads for any prompt. Below this, the prompt is not about
   * this code.
   */
  private static final double ABOUT_THIS_CODE = 0.2;

  private static final Pattern ASKS_FOR_CHANGE =
      Pattern.compile(
          "(?i)(?:^|[.:,!?\\n]\\s*|\\b(?:you|we|please|to|let'?s|and|should|also) )(?:add|fix|implement|update|change|remove|delete|rename|move|refactor|extend|replace|make|improve|support|handle|debug|adapt|rewrite|extract)\\b");

  private static final Pattern ASKS_FOR_ANSWER =
      Pattern.compile("(?i)(?:why|what|which|where|when|who|how|did|does|do|is|was|were|are)\\b");

  Passage of(String prompt, boolean isFirst) {
    Set<ItemId> held = injector.held();
    new NoteRules(storage, caller).catchUp();
    List<Hit> hits = new PromptSearch(storage).of(caller, here, injector.own(), prompt);
    int room = InjectedContext.room(caller.settings().get(Options.CONTEXT_TOKENS));
    Passage rules =
        Passage.joined(
            new ApprovedRules(storage, caller, Optional.ofNullable(here.project()))
                .that(rule -> rule.appliesTo(prompt)).stream()
                    .filter(rule -> rule.isNewTo(held))
                    .toList(),
            room);
    Passage files = isFirst ? likelyFiles(prompt) : Passage.NONE;
    List<Hit> fresh =
        hits.stream()
            .filter(
                hit ->
                    !held.contains(hit.id())
                        && rules.memories().stream().noneMatch(rule -> rule.id().equals(hit.id())))
            .toList();
    return Passage.joined(
        List.of(rules, earlierWork(fresh, files.leaves(rules.leaves(room))), files), room);
  }

  private static Passage earlierWork(List<Hit> hits, int room) {
    List<String> briefs =
        hits.isEmpty()
            ? List.of()
            : new HitText(HitText.Style.PLAIN).within(hits, room - HEADING.length() - 1);
    return briefs.isEmpty()
        ? Passage.NONE
        : new Passage(
            HEADING + "\n" + String.join("\n", briefs),
            hits.stream()
                .limit(briefs.size())
                .map(hit -> new Memory(hit.id(), InjectionReason.PROMPT_MATCH))
                .toList());
  }

  /** A prompt that names its files, as a plan does, needs no guess. */
  private Passage likelyFiles(String prompt) {
    if (here.tree() == null
        || here.project() == null
        || !ASKS_FOR_CHANGE.matcher(prompt).find()
        || ASKS_FOR_ANSWER.matcher(prompt).lookingAt()
        || SmallTalk.is(TextAnalyzer.terms(prompt))) {
      return Passage.NONE;
    }
    FileRanker.Ranking ranking =
        FileRanker.rank(storage, caller, here.tree(), here.project().id(), prompt);
    if (ranking.codeMatch() < ABOUT_THIS_CODE
        || ranking.files().stream()
            .limit(1)
            .noneMatch(best -> best.score() >= LIKELY && !best.isNamed())) {
      return Passage.NONE;
    }
    List<LikelyFile> files =
        ranking.files().stream()
            .limit(MOST_FILES)
            .filter(file -> file.score() >= ALSO_LIKELY)
            .toList();
    return new Passage(
        SafeText.line(
            "A guess from the code and its history at the files that this touches: "
                + files.stream().map(LikelyFile::path).collect(Collectors.joining(", "))),
        files.stream()
            .flatMap(file -> file.evidence().stream().limit(1))
            .map(id -> new Memory(id, InjectionReason.LIKELY_FILE))
            .toList());
  }
}
