package dev.recollect.feature.text;

import static java.util.Objects.requireNonNull;

import dev.recollect.base.model.Remark;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.search.hit.NoteHits;
import dev.recollect.feature.search.quote.Quote;
import dev.recollect.feature.search.quote.QuoteSelection;
import dev.recollect.feature.search.quote.SafeText;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One hit of a list while the list's bytes are shared out. It starts at its shortest. */
final class HitLayout {
  private static final int SHORT_EXCERPT = 240;

  private static final int SHORT_QUESTION = 90;
  private static final String COMMIT = "→ commit ";

  final Hit hit;
  private final String heading;
  private final List<String> links;
  private final @Nullable QuoteSelection quotation;
  private int excerptBytes = SHORT_EXCERPT;
  private boolean isSpelledOut;
  private int bytes;

  HitLayout(String heading, Hit hit) {
    this.hit = hit;
    this.heading = heading;
    if (hit.details() instanceof Hit.OfTurn turn) {
      links = ProvenanceText.linesOf(turn, false);
      quotation = new QuoteSelection(turn.quotes());
    } else {
      links = NoteHits.linesOf(hit);
      quotation = null;
    }
    bytes = measure();
  }

  List<Quote> quotes() {
    return hit.details() instanceof Hit.OfTurn turn ? turn.quotes() : List.of();
  }

  /**
   * Grows to its one best passage, or to its whole excerpt, if that takes no more than the room.
   */
  void growToMain(int room) {
    if (quotation != null) {
      quotation.main().ifPresent(quote -> add(quote, room));
    } else {
      excerptBytes = Math.max(excerptBytes, Texts.bytes(body()) + room);
      bytes = measure();
    }
  }

  boolean add(Quote quote, int room) {
    requireNonNull(quotation).add(quote);
    if (!growsWithin(room)) {
      quotation.remove(quote);
      bytes = measure();
      return false;
    }
    return true;
  }

  /** Adds every commit, and all of the prompt's gist, if that takes no more than the room. */
  void spellOut(int room) {
    isSpelledOut = true;
    isSpelledOut = growsWithin(room);
  }

  /** Takes the new size, unless it has grown by more than the room. */
  private boolean growsWithin(int room) {
    int grown = measure();
    if (grown > bytes + room) {
      return false;
    }
    bytes = grown;
    return true;
  }

  /** A prompt that is the conversation's title too is not repeated while bytes are scarce. */
  private String question() {
    String question = ((Hit.OfTurn) hit.details()).question();
    return isSpelledOut ? question : isTitle(question) ? "" : Texts.cut(question, SHORT_QUESTION);
  }

  int bytes() {
    return bytes;
  }

  private int measure() {
    return frameBytes() + Texts.bytes(body());
  }

  /** The heading and the links, with their line breaks. */
  int frameBytes() {
    return Texts.bytes(heading)
        + 1
        + links().stream().mapToInt(link -> Texts.bytes(link) + 1).sum();
  }

  /** Warnings always stand. Of the commits, a turn that is quoted has one, unless there is room. */
  List<String> links() {
    long commits =
        isSpelledOut ? Long.MAX_VALUE : quotation != null && quotation.hasWhole() ? 1 : 0;
    List<String> dropped =
        links.stream().filter(link -> link.startsWith(COMMIT)).skip(commits).toList();
    return links.stream().filter(link -> !dropped.contains(link)).toList();
  }

  String body() {
    return quotation == null
        ? HitText.cutBytes(SafeText.block(hit.text()), excerptBytes)
        : quotation.blocks(question()).stream()
            .map(block -> labelOf(block.kind()) + SafeText.block(block.text()))
            .collect(Collectors.joining("\n"));
  }

  private boolean isTitle(String question) {
    return hit.citation()
        .contains("session:" + question.substring(0, Math.min(question.length(), 70)));
  }

  private static String labelOf(Quote.Kind kind) {
    return switch (kind) {
      case ASKED -> TurnText.labelOf(Remark.Voice.USER);
      case ANSWERED -> TurnText.labelOf(Remark.Voice.AGENT);
      case REPORTED -> TurnText.labelOf(Remark.Voice.SUBAGENT);
      case DONE -> "→ ";
    };
  }
}
