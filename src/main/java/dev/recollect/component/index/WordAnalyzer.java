package dev.recollect.component.index;

import dev.recollect.base.util.Texts;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.jspecify.annotations.Nullable;
import org.tartarus.snowball.ext.EnglishStemmer;

/** The terms of one word. Most words recur, so the answer is cached. */
final class WordAnalyzer {
  /** Longer words are data, not language; their start is enough to find them. */
  static final int LONGEST = 64;

  /** The length of git's abbreviated hashes. */
  private static final int SHORT_HASH = 7;

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Cached(String word, String[] terms) {}

  /** A word's place is its hash. Threads need no lock, since an entry never changes. */
  private static final @Nullable Cached[] CACHE = new Cached[1 << 16];

  private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036f\\ufe00-\\ufe0f]");
  private static final Set<String> STOP_WORDS =
      Set.of(
          ("a about am an and are as at be been being but by can could d did do does doing for from had has have having he her hers him his "
                  + "how i if in into is it its just ll m me my of on or our ours re s she should so such t than that the their theirs them then "
                  + "there these they this those to too us ve very was we were what when where which who whom why will with would you your yours")
              .split(" ", -1));

  /** Questions say "did it break" where the record says "broke", and no stemmer joins the two. */
  private static final Map<String, String> IRREGULAR =
      Stream.of(
              ("become became,begin began begun,break broke broken,bring brought,build built,buy bought,catch caught,child children,"
                      + "choose chose chosen,come came,draw drew drawn,drive drove driven,eat ate eaten,fall fell fallen,feel felt,find found,fly flew flown,"
                      + "forget forgot forgotten,freeze froze frozen,get got gotten,give gave given,go went gone,grow grew grown,hang hung,hear heard,"
                      + "hide hid hidden,hold held,index indices,keep kept,know knew known,lose lost,make made,mean meant,meet met,override overrode overridden,"
                      + "pay paid,rebuild rebuilt,rewrite rewrote rewritten,run ran,say said,see saw seen,sell sold,send sent,show shown,speak spoke spoken,"
                      + "spend spent,take took taken,teach taught,tell told,think thought,throw threw thrown,win won,write wrote written")
                  .split(",", -1))
          .map(forms -> List.of(forms.split(" ", -1)))
          .flatMap(forms -> forms.stream().skip(1).map(form -> Map.entry(form, forms.getFirst())))
          .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

  private WordAnalyzer() {}

  /** The terms of the word between two places of a text. */
  static String[] termsOf(String text, int start, int end) {
    int length = (end - start > LONGEST ? Texts.boundary(text, start + LONGEST) : end) - start;
    int hash = 0;
    for (int at = start; at < start + length; at++) {
      hash = 31 * hash + text.charAt(at);
    }
    int slot = (hash * 0x9E3779B9) >>> 16;
    Cached cached = CACHE[slot];
    if (cached == null
        || cached.word().length() != length
        || !text.startsWith(cached.word(), start)) {
      String word = text.substring(start, start + length);
      cached = new Cached(word, analyse(word).toArray(String[]::new));
      CACHE[slot] = cached;
    }
    return cached.terms();
  }

  /** Lower case without accents or underscores, so {@code bind_mount} is {@code BindMount}. */
  static String fold(String word) {
    String plain = word.replace("_", "");
    if (!isAscii(plain)) {
      char[] bare =
          ACCENTS
              .matcher(Normalizer.normalize(plain, Normalizer.Form.NFKD))
              .replaceAll("")
              .toCharArray();
      char[] folded = new char[bare.length * 4];
      plain =
          new String(folded, 0, ASCIIFoldingFilter.foldToASCII(bare, 0, folded, 0, bare.length));
    }
    return plain.toLowerCase(Locale.ROOT).replace('ς', 'σ');
  }

  private static List<String> analyse(String word) {
    String whole = fold(word);
    if (isHash(whole)) {
      return whole.length() == SHORT_HASH
          ? List.of(whole)
          : List.of(whole, whole.substring(0, SHORT_HASH));
    }
    List<String> terms = new ArrayList<>();
    add(whole, terms);
    List<String> parts = partsOf(word);
    if (parts.size() > 1) {
      parts.stream().filter(part -> part.length() > 1).forEach(part -> add(fold(part), terms));
    }
    return terms;
  }

  private static void add(String folded, List<String> terms) {
    if (!folded.isEmpty() && !STOP_WORDS.contains(folded)) {
      EnglishStemmer stemmer = new EnglishStemmer();
      stemmer.setCurrent(IRREGULAR.getOrDefault(folded, folded));
      stemmer.stem();
      terms.add(stemmer.getCurrent());
    }
  }

  /** {@code parseHTTPHeader2} is parse, HTTP, Header, 2. */
  private static List<String> partsOf(String word) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    for (int at = 0; at <= word.length(); at++) {
      boolean separator = at == word.length() || word.charAt(at) == '_';
      if (separator || (at > start && startsPart(word, at))) {
        if (at > start) {
          parts.add(word.substring(start, at));
        }
        start = separator ? at + 1 : at;
      }
    }
    return parts;
  }

  private static boolean startsPart(String word, int at) {
    char before = word.charAt(at - 1);
    char here = word.charAt(at);
    if (Character.isDigit(before) != Character.isDigit(here)) {
      return true;
    }
    // The s of URLs is a plural, not the start of a word.
    boolean opensWord =
        at + 1 < word.length()
            && Character.isLowerCase(word.charAt(at + 1))
            && !word.substring(at + 1).equals("s");
    return Character.isUpperCase(here) && (Character.isLowerCase(before) || opensWord);
  }

  private static boolean isHash(String word) {
    return word.length() >= SHORT_HASH
        && word.chars().allMatch(HexFormat::isHexDigit)
        && word.chars().anyMatch(Character::isDigit);
  }

  private static boolean isAscii(String word) {
    return word.chars().allMatch(c -> c < 0x80);
  }
}
