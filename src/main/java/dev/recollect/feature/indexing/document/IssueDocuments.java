package dev.recollect.feature.indexing.document;

import dev.recollect.base.model.IssueText;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.Tier;
import dev.recollect.component.index.Field;
import dev.recollect.component.index.TextAnalyzer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the index holds of a solved issue. */
public final class IssueDocuments {
  private IssueDocuments() {}

  public static String audienceTag(String audience) {
    return "audience:" + audience;
  }

  public static String tierTag(Tier tier) {
    return "tier:" + tier.label();
  }

  public static String idTag(String siId) {
    return "issue:" + siId.toUpperCase(Locale.ROOT);
  }

  /** A superseded entry has no terms and no passages: it is listed and read by id, never found. */
  static void describe(SolvedIssue issue, Map<Field, List<String>> terms, Set<String> tags) {
    issue.audiences().forEach(audience -> tags.add(audienceTag(audience)));
    tags.add(tierTag(issue.tier()));
    tags.add(idTag(issue.siId()));
    if (issue.supersededBy() == null) {
      IssueText text = issue.text();
      terms.put(Field.TITLE, TextAnalyzer.terms(text.title()));
      terms.put(Field.BODY, TextAnalyzer.terms(text.symptoms()));
      terms.put(Field.DETAIL, TextAnalyzer.terms(text.rootCause() + "\n" + text.fix()));
      terms.put(
          Field.PATH,
          TextAnalyzer.terms(
              String.join(" ", text.tags()) + " " + text.source() + " " + issue.siId()));
    }
  }

  /** The text to embed, the problem first. */
  static String prose(SolvedIssue issue) {
    IssueText text = issue.text();
    return issue.supersededBy() != null
        ? ""
        : Stream.of(
                text.title(),
                text.symptoms(),
                text.rootCause(),
                text.fix(),
                String.join(", ", text.tags()),
                text.source())
            .filter(part -> !part.isEmpty())
            .distinct()
            .collect(Collectors.joining("\n"));
  }
}
