package dev.recollect.feature.text;

import dev.recollect.base.model.RecalledText;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.provenance.Outcome;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.feature.search.quote.SafeText;
import dev.recollect.feature.where.Where;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.StringJoiner;

/** Writes the files that a task will touch, with a line for each piece of evidence. */
public record WhereText(HitText.Style style) {
  private static final int LONGEST_TITLE = 80;

  public String of(Where.Answer answer) {
    if (answer.files().isEmpty()) {
      return "recollect: no file's code or history has anything to do with that.";
    }
    StringJoiner text = new StringJoiner("\n");
    text.add(
        style
            .faint()
            .apply(
                RecalledText.HEADER + "the files that this will most likely touch, best first:"));
    for (Where.File file : answer.files()) {
      text.add(
          style.heading().apply(SafeText.line(file.path()))
              + (file.reasons().isEmpty() ? "" : ": " + String.join("; ", file.reasons())));
      file.evidence()
          .forEach(
              hit ->
                  text.add(
                      "  "
                          + SafeText.line(describe(hit))
                          + style.faint().apply(" (id " + hit.id() + ")")));
    }
    return text.add(style.faint().apply(HitText.FOOTER)).toString();
  }

  private static String describe(Hit hit) {
    String title = Texts.cut(hit.title(), LONGEST_TITLE);
    return hit.details() instanceof Hit.OfCode code
        ? "lines %d-%d%s"
            .formatted(code.startLine(), code.endLine(), code.symbol() == null ? "" : ", " + title)
        : "%s %s: %s"
                .formatted(
                    hit.details() instanceof Hit.OfCommit ? "commit" : "conversation",
                    LocalDate.ofInstant(hit.time(), ZoneOffset.UTC),
                    title)
            + (hit.details() instanceof Hit.OfTurn turn && turn.outcome() == Outcome.REVERTED
                ? ", since reverted"
                : "");
  }
}
