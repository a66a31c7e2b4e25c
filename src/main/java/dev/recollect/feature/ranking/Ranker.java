package dev.recollect.feature.ranking;

import dev.recollect.base.config.Options;
import dev.recollect.base.config.Settings;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.Texts;
import dev.recollect.component.index.CandidateQuery;
import dev.recollect.component.index.CandidateSet;
import dev.recollect.component.index.Filter;
import dev.recollect.component.index.Index;
import dev.recollect.feature.indexing.EmbeddingModel;
import dev.recollect.feature.indexing.Storage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Ranks each source in its own way, then merges them by how strong each one's best evidence is. */
public record Ranker(
    Index index, Options.Fusion fusion, Function<String, Optional<EmbeddingModel.Meaning>> embed) {
  private static final int LEAST_CANDIDATES = 80;

  /**
   * Whoever names a date remembers it, but may be some days off, so it is a boost and not a filter
   * (0.03 of hit@1).
   */
  private static final double NAMED_DAYS = 1.5;

  /**
   * A large source has many middling matches for anything; unchecked, they cost code 0.009 of
   * nDCG@10 in a mixed index.
   */
  private static final double WEAKER_SOURCE_FADE = 0.5;

  private record Source(Relevance relevance, double wordShare) {
    /** How its best evidence compares with the best of any source, from 0 to 1. */
    double strength(double bestCoverage, double bestSimilarity) {
      double byWords = bestCoverage == 0 ? 0 : relevance.bestCoverage() / bestCoverage;
      double byMeaning =
          relevance.bestSimilarity() == 0 ? byWords : relevance.bestSimilarity() / bestSimilarity;
      return bestCoverage == 0 ? byMeaning : wordShare * byWords + (1 - wordShare) * byMeaning;
    }
  }

  public static Ranker of(Storage storage, Settings settings) {
    return new Ranker(
        storage.index(),
        settings.get(Options.FUSION),
        text -> {
          storage.vectors().giveWay();
          return storage.model().embedQuery(text);
        });
  }

  public List<ScoredCandidate> rank(Query query, Set<SourceType> types, Filter filter, int wanted) {
    return rank(query, types, _ -> filter, wanted);
  }

  public List<ScoredCandidate> rank(
      Query query, Set<SourceType> types, Function<SourceType, Filter> filters, int wanted) {
    // A turn's vectors mix the user's words with the agent's.
    Optional<EmbeddingModel.Meaning> meaning =
        query.userOnly() ? Optional.empty() : meaningOf(query.text());
    List<Source> sources = new ArrayList<>();
    for (SourceType type : types) {
      SourceRules rules = SourceRules.of(type, query);
      Filter filter = filters.apply(type);
      List<String> terms =
          Stream.concat(query.terms().stream(), rules.extraTerms(query).stream()).toList();
      Function<Filter, CandidateSet> probe =
          within ->
              index.probe(
                  new CandidateQuery(
                      type,
                      terms,
                      rules.fieldWeights(),
                      meaning.map(EmbeddingModel.Meaning::vector).orElse(null),
                      within,
                      Math.max(LEAST_CANDIDATES, 4 * wanted)));
      // A file's time is that of a checkout, not of what it says.
      QueryPeriod period = type == SourceType.CODE ? null : query.period();
      CandidateSet evidence =
          period == null
              ? probe.apply(filter)
              : probe.apply(filter).and(probe.apply(period.narrow(filter)));
      Relevance relevance =
          new Relevance(
              query,
              evidence,
              rules,
              meaning.map(EmbeddingModel.Meaning::calibration).orElse(null));
      switch (fusion) {
        case SCORES -> relevance.fuseScores(rules.wordShare(query));
        case RRF -> relevance.fuseRanks();
      }
      if (!relevance.scored().isEmpty()) {
        if (period != null) {
          relevance
              .scored()
              .forEach(
                  scored ->
                      scored.multiply(
                          "the days named",
                          1 + NAMED_DAYS * period.closeness(scored.candidate.time())));
        }
        rules.adjust(query, relevance);
        sources.add(new Source(relevance, rules.wordShare(query)));
      }
    }
    return merge(sources);
  }

  /**
   * The first line of a pasted report says what it is about, and would drown in the log below it
   * (0.01 of nDCG@10).
   */
  private Optional<EmbeddingModel.Meaning> meaningOf(String text) {
    String heading = Texts.firstLine(text);
    return embed
        .apply(text)
        .map(
            whole ->
                heading.length() * 2 > text.length()
                    ? whole
                    : embed.apply(heading).map(whole::blendedWith).orElse(whole));
  }

  private static List<ScoredCandidate> merge(List<Source> sources) {
    double coverage =
        sources.stream().mapToDouble(source -> source.relevance().bestCoverage()).max().orElse(0);
    double closeness =
        sources.stream().mapToDouble(source -> source.relevance().bestSimilarity()).max().orElse(0);
    List<Double> strengths =
        sources.stream().map(source -> source.strength(coverage, closeness)).toList();
    List<ScoredCandidate> all = new ArrayList<>();
    for (int i = 0; i < sources.size(); i++) {
      List<ScoredCandidate> own =
          sources.get(i).relevance().scored().stream().sorted(ScoredCandidate.BEST_FIRST).toList();
      double scale = strengths.get(i) / own.getFirst().score();
      boolean leads = strengths.get(i) >= Collections.max(strengths);
      for (int place = 0; place < own.size(); place++) {
        own.get(place).multiply("scale of its source", scale);
        own.get(place)
            .multiply(
                "further hit of a weaker source",
                leads ? 1 : Math.pow(place + 1, -WEAKER_SOURCE_FADE));
      }
      all.addAll(own);
    }
    all.sort(ScoredCandidate.BEST_FIRST);
    return all;
  }
}
