package dev.recollect.feature.search.hit;

import dev.recollect.base.model.Remark;
import dev.recollect.base.model.Stored;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Texts;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.index.TextAnalyzer;
import dev.recollect.feature.indexing.document.Passages;
import dev.recollect.feature.search.quote.Paragraphs;
import dev.recollect.feature.search.quote.SmallTalk;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Names conversations. Most logs hold no title, and many open with the same words. */
public final class Titles {
  private static final int LENGTH = 80;
  private static final int SHORT_REQUEST = 48;

  /** "All tasks are complete." tells no more than the request did. */
  private static final int SHORTEST_OUTCOME = 28;

  private static final int OPENING_TURNS = 3;

  /** A prompt says what it is about within this. */
  private static final int OPENING = 600;

  private static final Pattern HEADING = Pattern.compile("(?m)^#{1,3} +(?:Plan: *)?(\\S.*)");
  private static final Pattern SENTENCE_END = Pattern.compile("(?<=[.?!]) ");
  private static final Pattern MARKS =
      Pattern.compile("(?m)^#{1,6} |\\*\\*|^Verdict: |^\\s*(?:[-*]|\\d+\\.) ");

  private final Archive archive;
  private final Map<Long, String> known = new HashMap<>();

  Titles(Archive archive) {
    this.archive = archive;
  }

  /** The agent's own title for the turn's conversation, else what that opened with. */
  String of(Turn turn) {
    return known.computeIfAbsent(
        Turn.groupOf(turn.agent(), turn.session()),
        group ->
            Texts.cut(
                Texts.oneLine(
                    archive
                        .title(turn.agent(), turn.session())
                        .orElseGet(() -> subjectOf(opening(group, turn)))),
                LENGTH));
  }

  /** The same, but a prompt that names a subject speaks for its own turn. */
  String ofTurn(Turn turn) {
    String asked = Texts.cut(Texts.oneLine(gistOf(turn.question())), LENGTH);
    return SmallTalk.is(TextAnalyzer.terms(asked))
            || archive.title(turn.agent(), turn.session()).isPresent()
        ? of(turn)
        : asked;
  }

  private Turn opening(long group, Turn otherwise) {
    for (int skip = 0; skip < OPENING_TURNS; skip++) {
      int skipped = skip;
      List<Stored> next = archive.timeline(timeline -> timeline.page(group, skipped, 1));
      if (!next.isEmpty()
          && next.getFirst().item() instanceof Turn turn
          && !turn.question().isBlank()) {
        return turn;
      }
    }
    return otherwise;
  }

  /** The gist of a turn's prompt, in a line. */
  public static String gistOf(String prompt) {
    String opening = Texts.cut(prompt.strip(), OPENING);
    String line = Texts.firstLine(opening);
    if (!line.endsWith(":")) {
      // Some terminals mark a typed line break so.
      return line.replaceFirst(" *\\\\$", "");
    }
    // The line only announces a plan, a review or a paste, which has the subject.
    String rest = opening.substring(opening.indexOf(line) + line.length()).strip();
    Matcher heading = HEADING.matcher(rest);
    return heading.lookingAt() ? heading.group(1) : (line + " " + Texts.firstLine(rest)).strip();
  }

  private static String subjectOf(Turn turn) {
    String asked = gistOf(turn.question());
    String request = SENTENCE_END.split(asked, 2)[0];
    // "Review the changes" fits a hundred conversations; what came of it fits one.
    if (!SmallTalk.is(TextAnalyzer.terms(request))
        || (asked.length() <= LENGTH && !SmallTalk.is(TextAnalyzer.terms(asked)))) {
      return asked;
    }
    String outcome = outcomeOf(turn);
    return outcome.isEmpty()
        ? asked
        : asked.isEmpty()
            ? outcome
            : Texts.cut(request, request.length() <= SHORT_REQUEST ? SHORT_REQUEST : LENGTH / 3)
                + " — "
                + outcome;
  }

  private static String outcomeOf(Turn turn) {
    String conclusion =
        turn.remarks().reversed().stream()
            .filter(remark -> remark.voice() == Remark.Voice.AGENT)
            .map(Remark::text)
            .findFirst()
            .orElse("");
    return MARKS
        .matcher(Texts.cut(conclusion, OPENING))
        .replaceAll("")
        .lines()
        .flatMap(SENTENCE_END::splitAsStream)
        .filter(sentence -> !SmallTalk.is(TextAnalyzer.terms(sentence)) && !sentence.endsWith(":"))
        .filter(sentence -> sentence.length() >= SHORTEST_OUTCOME && !sentence.startsWith("|"))
        .filter(sentence -> !Paragraphs.ANNOUNCEMENT.matcher(sentence).matches())
        .findFirst()
        .orElseGet(() -> turn.question().isBlank() ? firstOf(turn) : "");
  }

  private static String firstOf(Turn turn) {
    return Texts.firstLine(
        Stream.concat(Stream.of(turn.answer()), Passages.detailsOf(turn).stream())
            .filter(text -> !text.isBlank())
            .findFirst()
            .orElse(String.join(", ", turn.files())));
  }
}
