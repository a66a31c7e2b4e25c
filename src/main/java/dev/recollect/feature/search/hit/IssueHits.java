package dev.recollect.feature.search.hit;

import dev.recollect.base.model.IssueText;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.Tier;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.search.quote.Excerpt;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** How a solved issue is shown as a {@link Hit}. */
public final class IssueHits {
  private static final int TITLE = 100;
  private static final int SYMPTOMS = 160;
  private static final int CAUSE = 140;
  private static final int FIX = 240;

  private IssueHits() {}

  /** Says whose the entry is, since a team's ids and this machine's overlap. */
  static String citation(SolvedIssue issue) {
    SolvedIssue.Copy copy = issue.copy();
    String whose =
        copy == null
            ? "local"
            : "%s on %s%s"
                .formatted(
                    issue.tier().label(),
                    copy.server(),
                    issue.author() == null ? "" : ", by " + issue.author());
    return "%s (%s%s) \"%s\""
        .formatted(
            issue.siId(),
            whose,
            issue.supersededBy() == null ? "" : ", superseded by " + issue.supersededBy(),
            Texts.cut(issue.text().title(), TITLE));
  }

  static String excerpt(SolvedIssue issue, Set<String> terms) {
    IssueText text = issue.text();
    return (line("Symptoms", text.symptoms(), terms, SYMPTOMS)
            + line("Root cause", text.rootCause(), terms, CAUSE)
            + line("Fix", text.fix(), terms, FIX))
        .strip();
  }

  static Hit.OfIssue details(SolvedIssue issue) {
    SolvedIssue.Copy copy = issue.copy();
    return new Hit.OfIssue(
        issue.siId(),
        issue.tier(),
        copy == null ? null : copy.server(),
        copy != null && copy.fromStranger(),
        issue.supersededBy());
  }

  static Hit.IssueContent content(SolvedIssue issue) {
    IssueText text = issue.text();
    return new Hit.IssueContent(
        text.symptoms(),
        text.rootCause(),
        text.fix(),
        text.source(),
        text.tags(),
        text.verifiedAt(),
        issue.author(),
        issue.team(),
        issue.createdAt(),
        issue.updatedAt());
  }

  /** Reads a line of an export back. A team's entry is left out, since it comes from its server. */
  public static Optional<SolvedIssue> ownIssueIn(JsonNode line) {
    Function<String, String> field = name -> line.path(name).asString("");
    IssueText text =
        new IssueText(
            field.apply("title"),
            field.apply("symptoms"),
            field.apply("root_cause"),
            field.apply("fix"),
            field.apply("source"),
            line.path("tags").valueStream().map(JsonNode::asString).toList(),
            field.apply("verified_at"));
    Instant created = Json.MAPPER.treeToValue(line.required("created_at"), Instant.class);
    return line.hasNonNull("server")
        ? Optional.empty()
        : Optional.of(
            new SolvedIssue(
                field.apply("si_id"),
                text,
                Tier.parse(field.apply("tier")),
                null,
                null,
                created,
                created,
                line.path("superseded_by").stringValue(null),
                null));
  }

  private static String line(String label, String text, Set<String> terms, int length) {
    return text.isEmpty()
        ? ""
        : label + ": " + Texts.oneLine(Excerpt.of(text, terms, length).text()) + "\n";
  }
}
