package dev.recollect.feature.knowledge.extraction;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.knowledge.finding.Author;
import dev.recollect.feature.knowledge.finding.FindingRow;
import dev.recollect.feature.knowledge.finding.Findings;
import dev.recollect.feature.knowledge.finding.NewFinding;
import dev.recollect.feature.knowledge.finding.SavedFinding;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.Roles;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.knowledge.store.StoreWriter;
import dev.recollect.feature.operation.CommandLineField.Input;
import dev.recollect.feature.operation.CommandLineField.NoOption;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.operation.RequestLimits;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Saves the findings that a text holds. */
public record ExtractedFindingSaver(
    String project,
    ExtractionMethod method,
    List<String> extracted,
    List<FindingRow> added,
    List<String> skipped,
    boolean dryRun) {
  public record Request(
      String project,
      @Help("A conversation, a review or any prose")
          @Positional(value = "FILE", from = Input.FILE)
          @RequestLimits.Longest(64_000_000)
          String text,
      @Help("Default: the setting llm_model") @NoOption @Nullable String model,
      @JsonProperty("dryRun") @Help("Only list them") @Nullable Boolean dryRun)
      implements KnowledgeOperation.Change<ExtractedFindingSaver> {
    @Override
    public ExtractedFindingSaver run(StoreAccess access) {
      return of(access, this);
    }

    @Override
    public boolean writes() {
      return !Boolean.TRUE.equals(dryRun);
    }
  }

  public static ExtractedFindingSaver of(StoreAccess access, Request request) {
    ProjectFolder projectFolder = access.projectFolderFor(request.project());
    boolean dryRun = Boolean.TRUE.equals(request.dryRun());
    if (!dryRun) {
      access.permit(projectFolder, Roles.Role.CONTRIBUTOR, "auto_extract_findings");
    }
    Extraction extraction = Extraction.of(access, request.text(), request.model());
    List<SavedFinding> saved =
        dryRun
            ? List.of()
            : extraction.findings().stream()
                .map(
                    text ->
                        new Findings(access)
                            .add(
                                projectFolder,
                                NewFinding.of(
                                    null,
                                    Texts.cut(text, StoreWriter.LONGEST_LINE),
                                    Author.EXTRACT)))
                .toList();
    return new ExtractedFindingSaver(
        projectFolder.name(),
        extraction.method(),
        extraction.findings(),
        saved.stream().filter(SavedFinding::added).map(SavedFinding::finding).toList(),
        saved.stream().filter(one -> !one.added()).map(one -> one.finding().text()).toList(),
        dryRun);
  }

  public String text() {
    return "%s, %s; %s."
            .formatted(
                Texts.count(extracted.size(), "finding"),
                method == ExtractionMethod.MODEL
                    ? "by the language model"
                    : "extractive (quoted, no language model)",
                dryRun ? "none saved" : added.size() + " saved")
        + extracted.stream()
            .map(finding -> "\n- " + Texts.oneLine(finding))
            .collect(Collectors.joining());
  }
}
