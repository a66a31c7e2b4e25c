package dev.recollect.component.index.lucene;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import java.io.IOException;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;

/** Reads the ids of one segment's documents, which must be asked for in rising order. */
final class LuceneIds {
  private final NumericDocValues letters;
  private final NumericDocValues hashes;

  LuceneIds(LeafReader reader) throws IOException {
    letters = DocValues.getNumeric(reader, LuceneFields.LETTER);
    hashes = DocValues.getNumeric(reader, LuceneFields.HASH);
  }

  ItemId at(int doc) throws IOException {
    letters.advanceExact(doc);
    hashes.advanceExact(doc);
    return new ItemId(
        SourceType.ofLetter((char) letters.longValue()).orElseThrow(), hashes.longValue());
  }
}
