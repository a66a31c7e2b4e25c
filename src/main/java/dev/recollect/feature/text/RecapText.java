package dev.recollect.feature.text;

import dev.recollect.base.model.RecalledText;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.history.Recap;
import dev.recollect.feature.search.quote.SafeText;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Writes a {@link Recap}, a few lines for each conversation. */
public record RecapText(HitText.Style style) {
  private static final DateTimeFormatter MINUTE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);
  private static final int LONGEST_REQUEST = 80;

  public String of(Recap recap) {
    if (recap.projects().isEmpty()) {
      return "recollect: no conversation passes these filters. Try a longer period, or the repo 'all'.";
    }
    StringJoiner text = new StringJoiner("\n\n");
    text.add(style.faint().apply(RecalledText.HEADER + "where you were, last active first:"));
    for (Recap.OfProject project : recap.projects()) {
      text.add(
          style
              .heading()
              .apply(
                  "## "
                      + SafeText.line(
                          project.repo().isEmpty() ? "No repository" : project.repo())));
      project.conversations().forEach(entry -> text.add(of(entry, recap.zone())));
      project
          .automatic()
          .forEach(
              runs ->
                  text.add(
                      SafeText.line(
                          "%s: %s (latest id %s)"
                              .formatted(
                                  Texts.count(runs.count(), "automatic run"),
                                  Texts.cut(runs.request(), LONGEST_REQUEST),
                                  runs.latest()))));
    }
    if (recap.leftOut() > 0) {
      text.add(
          "… and %s; `recollect recap -k N` shows more."
              .formatted(Texts.count(recap.leftOut(), "earlier conversation")));
    }
    return text.add(style.faint().apply(HitText.FOOTER)).toString();
  }

  private String of(Recap.Entry entry, ZoneId zone) {
    String branch = entry.handover().branch();
    String heading =
        "%s, %s%s, %s"
            .formatted(
                MINUTE.format(entry.end().atZone(zone)),
                entry.agent().label(),
                branch == null ? "" : " on " + branch,
                Texts.count(entry.turns(), "turn"));
    return style.heading().apply(SafeText.line(heading))
        + style.faint().apply(" (id " + entry.id() + ")")
        + entry.lines().stream()
            .map(line -> "\n  " + SafeText.line(line))
            .collect(Collectors.joining());
  }
}
