package dev.recollect.component.index.lucene;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.util.Hashes;
import dev.recollect.component.index.Document;
import dev.recollect.component.index.Field;
import dev.recollect.component.index.Filter;
import dev.recollect.component.index.RankingFlag;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.SortedNumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.BytesRef;

/** How a {@link Document} is laid out in Lucene, and how a {@link Filter} reads that layout. */
public final class LuceneFields {
  static final String HASH = "hash";
  static final String LETTER = "letter";
  static final String GROUP = "group";
  static final String POSITION = "position";
  static final String TIME = "time";
  static final String TRAITS = "traits";
  static final String PASSAGES = "passages";
  private static final String ID = "id";
  private static final String TAG = "tag";

  /** No text and no positions are kept: excerpts and phrases are worked out from the archive. */
  private static final FieldType COUNTED = new FieldType();

  static {
    COUNTED.setIndexOptions(IndexOptions.DOCS_AND_FREQS);
    COUNTED.freeze();
  }

  private LuceneFields() {}

  /**
   * Each source has fields of its own, so that one source's words do not look common in another.
   */
  public static String nameOf(SourceType type, Field field) {
    return type.letter() + field.name();
  }

  static Term idTerm(ItemId id) {
    return new Term(ID, id.toString());
  }

  static Term typeTerm(SourceType type) {
    return new Term(TAG, tag("type:" + type.label()));
  }

  static List<IndexableField> of(Document document) {
    SourceType type = document.id().type();
    List<IndexableField> fields = new ArrayList<>();
    fields.add(keyword(ID, idTerm(document.id()).bytes()));
    fields.add(keyword(TAG, typeTerm(type).bytes()));
    fields.add(keyword(TAG, projectTag(document.project())));
    fields.add(keyword(TAG, groupTag(document.group())));
    document.tags().forEach(tag -> fields.add(keyword(TAG, tag(tag))));
    fields.add(new NumericDocValuesField(HASH, document.id().hash()));
    fields.add(new NumericDocValuesField(LETTER, type.letter()));
    fields.add(new NumericDocValuesField(GROUP, document.group()));
    fields.add(new NumericDocValuesField(POSITION, document.position()));
    fields.add(new NumericDocValuesField(TIME, document.time().toEpochMilli()));
    fields.add(new NumericDocValuesField(TRAITS, RankingFlag.pack(document.traits())));
    document
        .passages()
        .forEach(passage -> fields.add(new SortedNumericDocValuesField(PASSAGES, passage)));
    document
        .terms()
        .forEach(
            (field, terms) -> {
              if (!terms.isEmpty()) {
                fields.add(
                    new org.apache.lucene.document.Field(
                        nameOf(type, field), new ListedTerms(terms), COUNTED));
              }
            });
    return fields;
  }

  static Query anyOf(Set<SourceType> types) {
    return types.size() == 1
        ? new TermQuery(typeTerm(types.iterator().next()))
        : new TermInSetQuery(TAG, types.stream().map(type -> typeTerm(type).bytes()).toList());
  }

  static BooleanQuery.Builder restrict(Filter filter) {
    BooleanQuery.Builder query = new BooleanQuery.Builder();
    if (!filter.projects().isEmpty()) {
      query.add(anyTag(filter.projects().stream().map(LuceneFields::projectTag)), Occur.FILTER);
    }
    filter
        .tags()
        .forEach(tags -> query.add(anyTag(tags.stream().map(LuceneFields::tag)), Occur.FILTER));
    if (!filter.hiddenGroups().isEmpty()) {
      query.add(anyTag(filter.hiddenGroups().stream().map(LuceneFields::groupTag)), Occur.MUST_NOT);
    }
    if (filter.since() != null || filter.before() != null) {
      long from = filter.since() == null ? Long.MIN_VALUE : filter.since().toEpochMilli();
      long to = filter.before() == null ? Long.MAX_VALUE : filter.before().toEpochMilli() - 1;
      query.add(NumericDocValuesField.newSlowRangeQuery(TIME, from, to), Occur.FILTER);
    }
    return query;
  }

  private static Query anyTag(Stream<BytesRef> tags) {
    return new TermInSetQuery(TAG, tags.toList());
  }

  private static BytesRef projectTag(long project) {
    return tag(Filter.projectTag(project));
  }

  private static BytesRef groupTag(long group) {
    return tag("group:" + group);
  }

  /** Tags are hashed, so none is too long for a term. */
  private static BytesRef tag(String tag) {
    return new BytesRef(ByteBuffer.allocate(Long.BYTES).putLong(Hashes.of(tag)).array());
  }

  private static IndexableField keyword(String name, BytesRef value) {
    return new StringField(name, value, org.apache.lucene.document.Field.Store.NO);
  }

  private static final class ListedTerms extends TokenStream {
    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final Iterator<String> terms;

    ListedTerms(List<String> terms) {
      this.terms = terms.iterator();
    }

    @Override
    public boolean incrementToken() {
      if (!terms.hasNext()) {
        return false;
      }
      clearAttributes();
      term.append(terms.next());
      return true;
    }
  }
}
