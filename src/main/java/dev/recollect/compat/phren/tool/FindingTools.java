package dev.recollect.compat.phren.tool;

import static dev.recollect.compat.phren.tool.PhrenToolFactory.tool;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Note;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.compat.phren.PhrenFeedback;
import dev.recollect.compat.phren.PhrenReply;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.finding.Contradictions;
import dev.recollect.feature.knowledge.finding.FindingOperations;
import dev.recollect.feature.knowledge.finding.FindingRow;
import dev.recollect.feature.knowledge.finding.NewFinding;
import dev.recollect.feature.knowledge.finding.SavedFinding;
import dev.recollect.feature.knowledge.note.TruthOperations;
import dev.recollect.feature.knowledge.note.Truths;
import dev.recollect.feature.knowledge.rules.FindingClaim;
import dev.recollect.feature.knowledge.store.EntryRef;
import dev.recollect.feature.operation.Operations;
import dev.recollect.frontend.mcp.Tool;
import dev.recollect.frontend.mcp.ToolEffect;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** phren's findings and memory modules. */
final class FindingTools {
  record Cite(
      @Nullable String file,
      @Nullable Integer line,
      @Nullable String repo,
      @Nullable String commit,
      @Help("A finding to retire") @Nullable String supersedes,
      @Nullable String taskItem) {}

  record Add(
      String project,
      @Help("One finding, or several") List<String> finding,
      @Nullable Cite citation,
      @JsonProperty("sessionId") @Nullable String sessionId,
      @JsonProperty("findingType")
          @Help("decision, pitfall, pattern, bug, tradeoff, architecture, workaround or context")
          @Nullable String findingType,
      @Nullable String scope,
      @Nullable Author source) {}

  record Supersede(
      String project,
      @Help("Its id, or a part of its text") String findingText,
      String supersededBy) {}

  record Retract(String project, String findingText, String reason) {}

  record Resolve(
      String project,
      @Nullable String findingText,
      @Nullable String findingTextOther,
      @JsonProperty("finding_a") @Nullable String first,
      @JsonProperty("finding_b") @Nullable String second,
      Contradictions.Resolution resolution) {}

  record Conflicts(@Nullable String project, @Nullable String findingText) {}

  record Edit(String project, String oldText, String newText) {}

  record Remove(String project, List<String> finding) {}

  record Pin(String project, String memory) {}

  record OfProject(String project) {}

  record Hint(String finding, List<Other> candidates) {}

  record Other(
      String existing, String stableId, FindingClaim.Relation relation, double similarity) {}

  record Removal(String finding, boolean ok, String message) {}

  private FindingTools() {}

  static List<Tool<?>> all() {
    return List.of(
        tool(
            "add_finding",
            "Save what was learned. Only a true repeat is skipped.",
            Add.class,
            ToolEffect.WRITE,
            FindingTools::add),
        tool(
            "supersede_finding",
            "Mark a finding as replaced by another.",
            Supersede.class,
            ToolEffect.WRITE,
            (operations, q) ->
                changed(
                    "Superseded",
                    operations.run(
                        new FindingOperations.Supersede(
                            EntryRef.of(q.project(), q.findingText()), q.supersededBy())),
                    "superseded_by",
                    q.supersededBy())),
        tool(
            "retract_finding",
            "Mark a finding as wrong. It stays as history.",
            Retract.class,
            ToolEffect.WRITE,
            (operations, q) ->
                changed(
                    "Retracted",
                    operations.run(
                        new FindingOperations.Retract(
                            EntryRef.of(q.project(), q.findingText()), q.reason())),
                    "reason",
                    q.reason())),
        tool(
            "resolve_contradiction",
            "Settle two findings that disagree.",
            Resolve.class,
            ToolEffect.WRITE,
            FindingTools::resolve),
        tool(
            "get_contradictions",
            "List the findings that disagree, and with which.",
            Conflicts.class,
            ToolEffect.READ,
            FindingTools::conflicts),
        tool(
            "edit_finding",
            "Reword a finding.",
            Edit.class,
            ToolEffect.DESTRUCTIVE,
            (operations, q) -> {
              FindingRow row =
                  operations.run(
                      new FindingOperations.Edit(
                          EntryRef.of(q.project(), q.oldText()), q.newText()));
              return PhrenReply.of(
                  "Edited: " + row.text(),
                  "project",
                  row.project(),
                  "old_text",
                  q.oldText(),
                  "new_text",
                  row.text(),
                  "stableId",
                  row.stableId());
            }),
        tool(
            "remove_finding",
            "Delete findings.",
            Remove.class,
            ToolEffect.DESTRUCTIVE,
            FindingTools::remove),
        tool(
            "pin_memory",
            "Add a truth: what always holds, and never decays.",
            Pin.class,
            ToolEffect.WRITE,
            (operations, q) -> {
              Truths.Row truth = operations.run(new TruthOperations.Add(q.project(), q.memory()));
              return PhrenReply.of(
                  "Pinned: " + truth.text(),
                  "project",
                  truth.project(),
                  "memory",
                  truth.text(),
                  "id",
                  truth.recallId());
            }),
        tool(
            "get_truths",
            "List a project's truths.",
            OfProject.class,
            ToolEffect.READ,
            (operations, q) -> {
              List<Truths.Row> truths = operations.run(new TruthOperations.ListAll(q.project()));
              return PhrenReply.of(
                  Texts.count(truths.size(), "truth"),
                  "project",
                  q.project(),
                  "truths",
                  truths.stream().map(Truths.Row::line).toList(),
                  "ids",
                  truths.stream().map(Truths.Row::recallId).toList(),
                  "count",
                  truths.size());
            }),
        tool(
            "memory_feedback",
            "Say whether a finding helped.",
            PhrenFeedback.class,
            ToolEffect.WRITE,
            Operations::run));
  }

  private static PhrenReply add(Operations operations, Add request) {
    Cite given = request.citation();
    Note.Citation cite =
        given == null
            ? Note.Citation.NONE
            : new Note.Citation(
                    null,
                    given.repo(),
                    given.file(),
                    given.line(),
                    given.commit(),
                    null,
                    given.taskItem(),
                    null)
                .superseding(given.supersedes());
    ListOutcome<SavedFinding> batch =
        ListOutcome.of(
            request.finding(),
            text ->
                operations.run(
                    new FindingOperations.Add(
                        new NewFinding(
                            request.project(),
                            text,
                            requireNonNullElse(request.source(), Author.AGENT),
                            request.findingType(),
                            cite,
                            request.sessionId(),
                            request.scope()))));
    FindingRow first = batch.done().getFirst().finding();
    boolean single = request.finding().size() == 1;
    return PhrenReply.of(
        String.join("\n", batch.each(SavedFinding::describe)),
        "project",
        first.project(),
        "added",
        texts(batch, true),
        "skipped",
        texts(batch, false),
        "rejected",
        batch.failed(),
        "ids",
        batch.each(saved -> saved.finding().stableId()),
        "potentialDuplicates",
        hints(batch, true),
        "potentialConflicts",
        hints(batch, false),
        "finding",
        single ? first.text() : null,
        "status",
        !single ? null : batch.done().getFirst().added() ? "added" : "skipped",
        "scope",
        first.scope());
  }

  private static List<String> texts(ListOutcome<SavedFinding> batch, boolean added) {
    return batch.done().stream()
        .filter(saved -> saved.added() == added)
        .map(saved -> saved.finding().text())
        .toList();
  }

  private static @Nullable List<Hint> hints(ListOutcome<SavedFinding> batch, boolean similar) {
    List<Hint> hints =
        batch.done().stream()
            .map(
                saved ->
                    new Hint(
                        saved.finding().text(),
                        saved.related().stream()
                            .filter(
                                other ->
                                    (other.relation() == FindingClaim.Relation.SIMILAR) == similar)
                            .map(
                                other ->
                                    new Other(
                                        other.finding().text(),
                                        other.finding().stableId(),
                                        other.relation(),
                                        other.similarity()))
                            .toList()))
            .filter(hint -> !hint.candidates().isEmpty())
            .toList();
    return hints.isEmpty() ? null : hints;
  }

  private static PhrenReply changed(String verb, FindingRow row, String name, String value) {
    return PhrenReply.of(
        verb + ": " + row.text(),
        "project",
        row.project(),
        "finding",
        row.text(),
        "stableId",
        row.stableId(),
        "status",
        row.status(),
        name,
        value);
  }

  private static PhrenReply resolve(Operations operations, Resolve request) {
    String a = request.first() != null ? request.first() : request.findingText();
    String b = request.second() != null ? request.second() : request.findingTextOther();
    if (a == null || b == null) {
      throw new UsageException("name both findings, as finding_a and finding_b");
    }
    Contradictions.Resolved done =
        operations.run(
            new FindingOperations.Resolve(
                EntryRef.of(request.project(), a),
                EntryRef.of(request.project(), b),
                request.resolution()));
    return PhrenReply.of(
        Stream.of(done.a(), done.b())
            .map(
                row ->
                    "Now %s: %s"
                        .formatted(row.status().label(), Texts.cut(Texts.oneLine(row.text()), 160)))
            .collect(Collectors.joining("\n")),
        "project",
        done.a().project(),
        "resolution",
        Choices.label(request.resolution()),
        "finding_a",
        done.a(),
        "finding_b",
        done.b(),
        "finding_text",
        done.a(),
        "finding_text_other",
        done.b());
  }

  private static PhrenReply conflicts(Operations operations, Conflicts request) {
    String wanted = requireNonNullElse(request.findingText(), "").strip().toLowerCase(Locale.ROOT);
    List<Contradictions.Conflict> found =
        operations.run(new FindingOperations.Conflicts(request.project())).stream()
            .filter(
                one ->
                    EntryRef.of(null, wanted)
                            .isId(one.finding().stableId(), one.finding()::recallId)
                        || one.finding().text().toLowerCase(Locale.ROOT).contains(wanted))
            .toList();
    return PhrenReply.of(
        Texts.count(found.size(), "finding") + " in conflict",
        "project",
        request.project(),
        "finding_text",
        request.findingText(),
        "contradictions",
        found);
  }

  private static PhrenReply remove(Operations operations, Remove request) {
    // Positions shift with each removal, so all are looked up first.
    ListOutcome<FindingRow> found =
        ListOutcome.of(
            request.finding(),
            text ->
                operations.run(new FindingOperations.Get(EntryRef.of(request.project(), text))));
    List<Removal> results =
        new ArrayList<>(
            found.done().stream()
                .map(FindingRow::stableId)
                .distinct()
                .map(
                    key ->
                        new Removal(
                            operations
                                .run(
                                    new FindingOperations.Remove(
                                        EntryRef.of(request.project(), key)))
                                .text(),
                            true,
                            "Removed"))
                .toList());
    String message = "Removed " + Texts.count(results.size(), "finding");
    found.failed().forEach(one -> results.add(new Removal(one.text(), false, one.reason())));
    return PhrenReply.of(message, "project", request.project(), "results", results);
  }
}
