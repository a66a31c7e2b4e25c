package dev.recollect.feature.text;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.model.RecalledText;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.search.quote.SafeText;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Writes a whole conversation, for a person to read. */
public record ConversationText(HitText.Style style, ZoneId zone, boolean unfolded) {
  private static final DateTimeFormatter MINUTE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

  public String of(Lookup.Shown opening, List<Hit> turns) {
    Hit.OfTurn first = (Hit.OfTurn) opening.item().details();
    StringJoiner text = new StringJoiner("\n\n");
    text.add(
        style
                .faint()
                .apply(
                    SafeText.line(
                        "%s%s session %s, %s:"
                            .formatted(
                                RecalledText.HEADER,
                                first.agent().label(),
                                first.session(),
                                Texts.count(turns.size(), "turn"))))
            + "\n"
            + style.heading().apply(SafeText.line(opening.item().citation())));
    for (int i = 0; i < turns.size(); i++) {
      add(text, i + 1, turns.get(i));
    }
    ProvenanceText.sectionsOf(opening).forEach(text::add);
    return text.add(style.faint().apply(HitText.FOOTER)).toString();
  }

  private void add(StringJoiner text, int number, Hit hit) {
    Hit.TurnContent turn = (Hit.TurnContent) requireNonNull(hit.content());
    String heading =
        style
                .heading()
                .apply("### [%d] %s".formatted(number, MINUTE.format(hit.time().atZone(zone))))
            + style.faint().apply(" (id " + hit.id() + ")");
    if (turn.subagent() != null && !unfolded) {
      text.add(
          heading
              + " a subagent's work: "
              + Texts.cut(SafeText.line(requireNonNullElse(turn.brief(), "")), 80));
      return;
    }
    text.add((heading + "\n" + TurnText.promptOf(turn)).strip());
    new TurnText(style, unfolded).blocksOf(turn).forEach(text::add);
    List<String> provenance = ProvenanceText.linesOf((Hit.OfTurn) hit.details(), true);
    if (!provenance.isEmpty()) {
      text.add(String.join("\n", provenance));
    }
  }
}
