package dev.recollect.base.model;

import dev.recollect.base.util.Texts;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What a solved issue says. A part that was not given is empty.
 *
 * @param verifiedAt when someone last saw the fix work, as they wrote it
 */
public record IssueText(
    String title,
    String symptoms,
    String rootCause,
    String fix,
    String source,
    List<String> tags,
    String verifiedAt) {
  private static final int DERIVED_TITLE = 80;

  public IssueText {
    title = Texts.oneLine(title);
    symptoms = tidy(symptoms);
    rootCause = tidy(rootCause);
    fix = tidy(fix);
    source = Texts.oneLine(source);
    tags =
        tags.stream()
            .flatMap(tag -> Stream.of(tag.split(",", -1)))
            .map(Texts::oneLine)
            .filter(tag -> !tag.isEmpty())
            .distinct()
            .toList();
    verifiedAt = Texts.oneLine(verifiedAt);
  }

  public IssueText map(UnaryOperator<String> change) {
    return new IssueText(
        change.apply(title),
        change.apply(symptoms),
        change.apply(rootCause),
        change.apply(fix),
        change.apply(source),
        tags.stream().map(change).toList(),
        change.apply(verifiedAt));
  }

  /**
   * With a title: its own, else its first line of text. Mask first, or a cut could hide a secret.
   */
  public IssueText titled() {
    if (!title.isEmpty()) {
      return this;
    }
    String first =
        Stream.of(symptoms, rootCause, fix)
            .flatMap(String::lines)
            .filter(line -> !line.isBlank() && !line.strip().startsWith("```"))
            .findFirst()
            .orElse("");
    return new IssueText(
        Texts.cut(Texts.oneLine(first), DERIVED_TITLE),
        symptoms,
        rootCause,
        fix,
        source,
        tags,
        verifiedAt);
  }

  /** The parts that make it this entry and no other. */
  public List<String> substance() {
    return List.of(title, symptoms, rootCause, fix);
  }

  private static String tidy(String text) {
    return Texts.strip(text.replace("\r\n", "\n").replace('\r', '\n'));
  }
}
