package dev.recollect.feature.ranking;

import dev.recollect.component.index.Field;
import dev.recollect.component.index.RankingFlag;
import java.util.Map;

/** Ranks a short text with a title, such as a commit. */
record PlainRules() implements SourceRules {
  /**
   * Two reports of one fault differ in their logs and agree in their titles (0.018 of nDCG@10, by
   * words alone).
   */
  private static final double TITLE = 3;

  private static final double WORD_SHARE = 0.6;
  private static final double MERGE = 0.6;
  private static final double K1 = 2;
  private static final double B = 0.75;

  @Override
  public Map<Field, Double> fieldWeights() {
    return Map.of(Field.TITLE, TITLE, Field.BODY, 1.0, Field.DETAIL, 1.0, Field.PATH, 0.4);
  }

  @Override
  public Saturation saturation() {
    return new Saturation(K1, B);
  }

  /** A merge repeats the title of work whose own commits say why it was done. */
  @Override
  public void adjust(Query query, Relevance relevance) {
    relevance
        .scored()
        .forEach(one -> one.multiply("merge", one.candidate.is(RankingFlag.MERGE) ? MERGE : 1));
  }

  @Override
  public double wordShare(Query query) {
    return query.isSymbol() ? 0.8 : WORD_SHARE;
  }
}
