package dev.recollect.knowledge.review;

import dev.recollect.index.Analysis;
import dev.recollect.knowledge.finding.Findings;
import dev.recollect.knowledge.format.Finding;
import dev.recollect.knowledge.format.FindingsFile;
import dev.recollect.knowledge.format.Markdown;
import dev.recollect.knowledge.format.Structured;
import dev.recollect.knowledge.store.Pen;
import dev.recollect.knowledge.store.Placed;
import dev.recollect.knowledge.store.Refusal;
import dev.recollect.knowledge.store.Shelf;
import dev.recollect.knowledge.store.View;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Moves findings out of {@code FINDINGS.md} to {@code reference/topics}, where they work as before.
 */
record Topics(View view, Shelf shelf) {
  /** An undated finding was placed by hand, and stays. */
  Stream<Placed<Finding>> movable() {
    return new Findings(view)
        .in(shelf).stream()
            .filter(
                one ->
                    one.file().equalsIgnoreCase(Shelf.FINDINGS)
                        && !one.entry().archived()
                        && one.entry().date() != null);
  }

  /** {@code findings} are in the order of the file. */
  void move(Pen pen, List<Placed<Finding>> findings) {
    if (findings.isEmpty()) {
      return;
    }
    // Each is in its topic file before it leaves this one, so a crash can only repeat it.
    findings.stream()
        .collect(Collectors.groupingBy(one -> topicOf(one.entry())))
        .forEach(
            (topic, some) ->
                pen.edit("reference/topics/" + topic + ".md", file -> appended(file, topic, some)));
    pen.edit(Shelf.FINDINGS, file -> without(file, findings));
  }

  private Markdown appended(Markdown file, String topic, List<Placed<Finding>> findings) {
    List<String> block = new ArrayList<>(List.of("## Archived " + view.today(), ""));
    findings.forEach(one -> block.addAll(FindingsFile.portable(one.source(), one.entry())));
    Markdown titled =
        file.orNew(
            "# %s - %s".formatted(shelf.name(), topic),
            "",
            "<!-- phren:auto-topic slug=%s -->".formatted(topic));
    return titled.insertApart(titled.size(), block);
  }

  private static Markdown without(Markdown file, List<Placed<Finding>> moved) {
    if (!file.text().equals(moved.getFirst().source().text())) {
      throw Refusal.changedMeanwhile();
    }
    Markdown next = file;
    for (Placed<Finding> one : moved.reversed()) {
      next = next.remove(one.entry().start(), one.entry().end());
    }
    return next;
  }

  private String topicOf(Finding finding) {
    List<String> terms = Analysis.terms(finding.text());
    ToLongFunction<JsonNode> hits =
        topic ->
            Structured.strings(topic.path("keywords")).stream()
                .map(Analysis::terms)
                .filter(words -> !words.isEmpty() && terms.containsAll(words))
                .count();
    return shelf
        .store()
        .data(shelf.path(Shelf.TOPICS))
        .path("topics")
        .valueStream()
        .filter(topic -> hits.applyAsLong(topic) > 0)
        .max(Comparator.comparingLong(hits))
        .flatMap(
            topic ->
                Structured.text(topic.path("slug")).or(() -> Structured.text(topic.path("name"))))
        .map(Shelf::nameFor)
        .orElse("general");
  }
}
