package dev.recollect.component.index.lucene;

import dev.recollect.base.model.SourceType;
import dev.recollect.component.index.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.search.FuzzyTermsEnum;
import org.apache.lucene.util.BytesRef;

/** Finds the known term that an unknown one is a slip for. */
final class LuceneSpelling {
  /** A word that one document has may be a slip itself. */
  private static final int FEWEST_DOCUMENTS = 2;

  private record Near(String term, int edits, int documents) {}

  private LuceneSpelling() {}

  static Optional<String> correction(IndexReader reader, String term, int edits)
      throws IOException {
    for (Field field : Field.ALL) {
      for (SourceType type : SourceType.values()) {
        if (reader.docFreq(new Term(LuceneFields.nameOf(type, field), term)) > 0) {
          return Optional.empty();
        }
      }
    }
    List<Near> found = new ArrayList<>();
    for (SourceType type : SourceType.values()) {
      String field = LuceneFields.nameOf(type, Field.BODY);
      Terms terms = MultiTerms.getTerms(reader, field);
      if (terms != null) {
        // People seldom miss the first letter, and keeping it spares most of the dictionary.
        FuzzyTermsEnum near = new FuzzyTermsEnum(terms, new Term(field, term), edits, 1, true);
        for (BytesRef next = near.next(); next != null; next = near.next()) {
          String known = next.utf8ToString();
          int distance =
              Math.round((1 - near.getBoost()) * Math.min(known.length(), term.length()));
          found.add(new Near(known, distance, near.docFreq()));
        }
      }
    }
    return found.stream()
        .filter(near -> near.documents() >= FEWEST_DOCUMENTS)
        .max(
            Comparator.comparingInt((Near near) -> -near.edits()).thenComparingInt(Near::documents))
        .map(Near::term);
  }
}
