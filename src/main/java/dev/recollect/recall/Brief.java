package dev.recollect.recall;

import static java.util.Objects.requireNonNull;

import dev.recollect.model.Remark;
import dev.recollect.model.Texts;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One hit of a list while the list's bytes are shared out. It starts at its shortest. */
final class Brief {
  private static final int SHORT_EXCERPT = 240;

  final Hit hit;
  private final String heading;
  private final List<String> links;
  private final @Nullable Quotation quotation;
  private int excerptBytes = SHORT_EXCERPT;

  Brief(String heading, Hit hit) {
    this.hit = hit;
    this.heading = heading;
    if (hit.details() instanceof Hit.OfTurn turn) {
      links = ProvenanceText.linesOf(turn, false);
      quotation = new Quotation(turn.question(), turn.quotes(), !isTitle(turn.question()));
    } else {
      links = NoteHits.linesOf(hit);
      quotation = null;
    }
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
      excerptBytes = Math.max(excerptBytes, Math.min(excerptBytes, Texts.bytes(hit.text())) + room);
    }
  }

  boolean add(Quote quote, int room) {
    int limit = bytes() + room;
    requireNonNull(quotation).add(quote);
    if (bytes() > limit) {
      quotation.remove(quote);
      return false;
    }
    return true;
  }

  /** A prompt that is the conversation's title too is repeated only where there is room. */
  void addQuestion(int room) {
    if (quotation != null) {
      int limit = bytes() + room;
      quotation.showQuestion(true);
      quotation.showQuestion(bytes() <= limit || !isTitle(((Hit.OfTurn) hit.details()).question()));
    }
  }

  int bytes() {
    return frameBytes() + Texts.bytes(body());
  }

  /** The heading and the links, with their line breaks. */
  int frameBytes() {
    return Texts.bytes(heading) + 1 + links.stream().mapToInt(link -> Texts.bytes(link) + 1).sum();
  }

  List<String> links() {
    return links;
  }

  String body() {
    return quotation == null
        ? HitText.cutBytes(Quoting.block(hit.text()), excerptBytes)
        : quotation.blocks().stream()
            .map(block -> labelOf(block.kind()) + Quoting.block(block.text()))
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
