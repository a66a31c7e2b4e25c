package dev.recollect.feature.knowledge.rules;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Texts;
import dev.recollect.component.index.TextAnalyzer;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What a finding asserts, reduced to what comparing it with another needs. */
public final class FindingClaim {
  /** How a new claim stands to an older one, strongest first. */
  public enum Relation {
    /** The same words, but for case, spacing, tag and full stop. */
    REPEAT,
    /** The same subject, affirmed by one and denied by the other. */
    CONTRADICTION,
    /** The same words around another number. */
    CORRECTION,
    /** One commands and the other forbids, on subjects that only overlap. */
    POSSIBLE_CONFLICT,
    SIMILAR,
    UNRELATED;

    @JsonValue
    public String label() {
      return Choices.label(this);
    }
  }

  private static final Pattern NUMBER =
      Pattern.compile(
          "(?<![\\p{IsLatin}\\d_])v?\\d+(?:[.,:]\\d+)*+(?=(?:ms|[smhdx]|[kmgt]i?b)?(?![\\p{IsLatin}\\d_]))");
  private static final Pattern DENIAL =
      Pattern.compile(
          "\\b(?:never|not|no(?: longer)?|cannot|avoid|\\w+n['’]t|dont|disable[sd]?|broken|deprecated|unsafe|forbidden)\\b|[不沒没]|禁止|ない|않");
  private static final Pattern COMMAND =
      Pattern.compile(
          "\\b(?:always|prefer|should|must|works|recommend(?:ed)?|enable[sd]?|do|does|can|safe)\\b");
  private static final Pattern INSISTENCE =
      Pattern.compile(
          "\\b(?:always|never|prefer|should|must|avoid|don['’]t|do not|enable|disable)\\b");

  private final String wording;
  private final int[] subject;
  private final List<String> numbers;
  private final boolean denies;
  private final boolean insists;

  public FindingClaim(String text) {
    wording = wordingOf(text);
    numbers = NUMBER.matcher(wording).results().map(MatchResult::group).toList();
    // "Never disable" agrees with "enable".
    denies = DENIAL.matcher(wording).results().count() % 2 == 1;
    insists = INSISTENCE.matcher(wording).find();
    String rest = wording;
    for (Pattern noise : List.of(NUMBER, DENIAL, COMMAND)) {
      rest = noise.matcher(rest).replaceAll(" ");
    }
    subject =
        TextAnalyzer.terms(rest).stream().mapToInt(String::hashCode).distinct().sorted().toArray();
  }

  /** Equal for two texts if one is a true repeat of the other. */
  public static String wordingOf(String text) {
    String line =
        Texts.oneLine(Normalizer.normalize(Tags.without(text), Normalizer.Form.NFC))
            .toLowerCase(Locale.ROOT);
    return line.endsWith(".") || line.endsWith("。") ? line.substring(0, line.length() - 1) : line;
  }

  public boolean denies() {
    return denies;
  }

  public String wording() {
    return wording;
  }

  public Relation relationTo(FindingClaim older) {
    if (wording.equals(older.wording)) {
      return Relation.REPEAT;
    }
    int shared = sharedWith(older);
    if (shared == 0) {
      return Relation.UNRELATED;
    }
    double likeness = likeness(older, shared);
    boolean opposed = denies != older.denies;
    boolean contained = shared == Math.min(subject.length, older.subject.length);
    boolean sameNumbers = numbers.equals(older.numbers);
    // "Use tabs in Go" and "Never use tabs in Python" overlap too, so one subject must hold the
    // other.
    if (opposed && sameNumbers && ((contained && likeness >= 0.6) || likeness >= 0.75)) {
      return Relation.CONTRADICTION;
    }
    if (!opposed
        && !sameNumbers
        && !numbers.isEmpty()
        && !older.numbers.isEmpty()
        && likeness >= 0.75) {
      return Relation.CORRECTION;
    }
    if (opposed && sameNumbers && insists && older.insists && shared >= 2 && likeness >= 0.15) {
      return Relation.POSSIBLE_CONFLICT;
    }
    return shared >= 2 && likeness >= 0.4 ? Relation.SIMILAR : Relation.UNRELATED;
  }

  /** The Jaccard index of the two subjects' terms. */
  public double likeness(FindingClaim other) {
    return likeness(other, sharedWith(other));
  }

  private double likeness(FindingClaim other, int shared) {
    return (double) shared / Math.max(1, subject.length + other.subject.length - shared);
  }

  private int sharedWith(FindingClaim other) {
    int shared = 0;
    for (int own = 0, theirs = 0; own < subject.length && theirs < other.subject.length; ) {
      int order = Integer.compare(subject[own], other.subject[theirs]);
      shared += order == 0 ? 1 : 0;
      own += order <= 0 ? 1 : 0;
      theirs += order >= 0 ? 1 : 0;
    }
    return shared;
  }
}
