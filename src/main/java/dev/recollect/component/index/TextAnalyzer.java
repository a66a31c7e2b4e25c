package dev.recollect.component.index;

import dev.recollect.base.util.Texts;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Turns text into search terms, the same way for documents and queries. Words are folded (case and
 * accents) and stemmed; an identifier counts whole and in its parts; scripts written without spaces
 * become overlapping pairs of characters.
 */
public final class TextAnalyzer {
  /** Receives each term with the span of text that it came from. */
  public interface Sink {
    void accept(String term, int start, int end);
  }

  private TextAnalyzer() {}

  public static List<String> terms(String text) {
    List<String> terms = new ArrayList<>(text.length() / 7 + 4);
    scan(text, (term, _, _) -> terms.add(term));
    return terms;
  }

  /**
   * The distinct terms of a query. A single unspaced character counts only where it stands alone.
   */
  public static List<String> queryTerms(String text) {
    Set<String> terms = new LinkedHashSet<>();
    scan(text, false, (term, _, _) -> terms.add(term));
    return List.copyOf(terms);
  }

  public static void scan(String text, Sink sink) {
    scan(text, true, sink);
  }

  /** The term that stands for "defines exactly this name". It cannot come from ordinary text. */
  public static String definitionOf(String name) {
    return "=" + WordAnalyzer.fold(Texts.cut(name, WordAnalyzer.LONGEST));
  }

  /** Likewise, spelled just so: a type and a function often differ only in case. */
  public static String exactDefinitionOf(String name) {
    return "==" + Texts.cut(name, WordAnalyzer.LONGEST);
  }

  private static void scan(String text, boolean singles, Sink sink) {
    int at = 0;
    while (at < text.length()) {
      int first = text.codePointAt(at);
      if (!isWordPart(first)) {
        at += Character.charCount(first);
        continue;
      }
      boolean unspaced = isUnspaced(first);
      int start = at;
      while (at < text.length()) {
        int next = text.codePointAt(at);
        if (!isWordPart(next) || isUnspaced(next) != unspaced) {
          break;
        }
        at += Character.charCount(next);
      }
      if (unspaced) {
        pairs(text, start, at, singles, sink);
      } else {
        for (String term : WordAnalyzer.termsOf(text, start, at)) {
          sink.accept(term, start, at);
        }
        int end = endOfSigns(text, start, at);
        if (end > at) {
          sink.accept(WordAnalyzer.fold(text.substring(start, end)), start, end);
        }
      }
    }
  }

  /** C, C# and C++ are three names, as are g++ and F#. Returns where such a name ends. */
  private static int endOfSigns(String text, int start, int end) {
    if (end == text.length() || (text.charAt(end) != '+' && text.charAt(end) != '#')) {
      return end;
    }
    int signs =
        text.startsWith("++", end) ? 2 : end - start == 1 && text.startsWith("#", end) ? 1 : 0;
    boolean runsOn =
        end + signs < text.length()
            && Character.isLetter(text.charAt(end + signs))
            && !isUnspaced(text.charAt(end + signs));
    return runsOn || !Character.isLetter(text.charAt(start)) ? end : end + signs;
  }

  private static void pairs(String text, int start, int end, boolean singles, Sink sink) {
    int[] characters =
        java.text.Normalizer.normalize(text.substring(start, end), java.text.Normalizer.Form.NFKC)
            .codePoints()
            .toArray();
    int at = start;
    for (int i = 0; i < characters.length; i++) {
      if (singles || characters.length == 1) {
        sink.accept(new String(characters, i, 1), at, Math.min(end, at + 1));
      }
      if (i + 1 < characters.length) {
        sink.accept(new String(characters, i, 2), at, Math.min(end, at + 2));
      }
      at = Math.min(end - 1, at + Character.charCount(characters[i]));
    }
  }

  private static boolean isWordPart(int c) {
    if (c < 0x80) {
      return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
    }
    int type = Character.getType(c);
    return Character.isLetterOrDigit(c)
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK;
  }

  private static boolean isUnspaced(int c) {
    if (c < 0x0E00) {
      return false;
    }
    return switch (Character.UnicodeScript.of(c)) {
      case HAN, HIRAGANA, KATAKANA, HANGUL, THAI, LAO, KHMER, MYANMAR -> true;
      // Japanese length and voicing marks belong to no script.
      default ->
          c == 0x30FC || c == 0xFF70 || c == 0x3099 || c == 0x309A || c == 0xFF9E || c == 0xFF9F;
    };
  }
}
