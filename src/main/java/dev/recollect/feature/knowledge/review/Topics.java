package dev.recollect.feature.knowledge.review;

import dev.recollect.component.index.TextAnalyzer;
import dev.recollect.feature.knowledge.finding.Findings;
import dev.recollect.feature.knowledge.format.Finding;
import dev.recollect.feature.knowledge.format.FindingsFile;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.format.MarkdownLines;
import dev.recollect.feature.knowledge.store.KnowledgeException;
import dev.recollect.feature.knowledge.store.LocatedEntry;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.StoreWriter;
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
record Topics(StoreAccess access, ProjectFolder projectFolder) {
  /** An undated finding was placed by hand, and stays. */
  Stream<LocatedEntry<Finding>> movable() {
    return new Findings(access)
        .in(projectFolder).stream()
            .filter(
                one ->
                    one.file().equalsIgnoreCase(ProjectFolder.FINDINGS)
                        && !one.entry().archived()
                        && one.entry().date() != null);
  }

  /** {@code findings} are in the order of the file. */
  void move(StoreWriter writer, List<LocatedEntry<Finding>> findings) {
    if (findings.isEmpty()) {
      return;
    }
    // Each is in its topic file before it leaves this one, so a crash can only repeat it.
    findings.stream()
        .collect(Collectors.groupingBy(one -> topicOf(one.entry())))
        .forEach(
            (topic, some) ->
                writer.edit(
                    "reference/topics/" + topic + ".md", file -> appended(file, topic, some)));
    writer.edit(ProjectFolder.FINDINGS, file -> without(file, findings));
  }

  private MarkdownLines appended(
      MarkdownLines file, String topic, List<LocatedEntry<Finding>> findings) {
    List<String> block = new ArrayList<>(List.of("## Archived " + access.today(), ""));
    findings.forEach(one -> block.addAll(FindingsFile.portable(one.source(), one.entry())));
    MarkdownLines titled =
        file.orNew(
            "# %s - %s".formatted(projectFolder.name(), topic),
            "",
            "<!-- phren:auto-topic slug=%s -->".formatted(topic));
    return titled.insertApart(titled.size(), block);
  }

  private static MarkdownLines without(MarkdownLines file, List<LocatedEntry<Finding>> moved) {
    if (!file.text().equals(moved.getFirst().source().text())) {
      throw KnowledgeException.changedMeanwhile();
    }
    MarkdownLines next = file;
    for (LocatedEntry<Finding> one : moved.reversed()) {
      next = next.remove(one.entry().start(), one.entry().end());
    }
    return next;
  }

  private String topicOf(Finding finding) {
    List<String> terms = TextAnalyzer.terms(finding.text());
    ToLongFunction<JsonNode> hits =
        topic ->
            JsonAndYaml.strings(topic.path("keywords")).stream()
                .map(TextAnalyzer::terms)
                .filter(words -> !words.isEmpty() && terms.containsAll(words))
                .count();
    return projectFolder
        .store()
        .data(projectFolder.path(ProjectFolder.TOPICS))
        .path("topics")
        .valueStream()
        .filter(topic -> hits.applyAsLong(topic) > 0)
        .max(Comparator.comparingLong(hits))
        .flatMap(
            topic ->
                JsonAndYaml.text(topic.path("slug")).or(() -> JsonAndYaml.text(topic.path("name"))))
        .map(ProjectFolder::nameFor)
        .orElse("general");
  }
}
