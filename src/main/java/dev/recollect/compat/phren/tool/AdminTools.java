package dev.recollect.compat.phren.tool;

import static dev.recollect.compat.phren.tool.PhrenToolFactory.direct;
import static dev.recollect.compat.phren.tool.PhrenToolFactory.tool;

import dev.recollect.base.error.RecollectException;
import dev.recollect.compat.phren.PhrenReply;
import dev.recollect.feature.knowledge.admin.KnowledgeHealth;
import dev.recollect.feature.knowledge.admin.Policies;
import dev.recollect.feature.knowledge.admin.ProjectArchiver;
import dev.recollect.feature.knowledge.admin.ProjectCreator;
import dev.recollect.feature.knowledge.extraction.ExtractedFindingSaver;
import dev.recollect.feature.knowledge.sync.Sync;
import dev.recollect.frontend.mcp.Tool;
import dev.recollect.frontend.mcp.ToolEffect;
import java.util.List;

/** phren's data, config and extraction modules, and its tools for sync, projects and health. */
final class AdminTools {

  private AdminTools() {}

  static List<Tool<?>> all() {
    return List.of(
        tool(
            "push_changes",
            "Commit the knowledge, merge what other machines pushed, and push.",
            Sync.Push.class,
            ToolEffect.WRITE,
            (operations, request) -> pushed(operations.run(request))),
        direct(
            "export_project",
            "Export every file of a project, as JSON for import_project.",
            ProjectArchiver.Export.class,
            ToolEffect.READ,
            _ -> "Exported."),
        direct(
            "import_project",
            "Import a project's export.",
            ProjectArchiver.Import.class,
            ToolEffect.DESTRUCTIVE,
            _ -> "Imported."),
        tool(
            "manage_project",
            "Take a project out of use, or back into it.",
            ProjectArchiver.Manage.class,
            ToolEffect.WRITE,
            (operations, request) ->
                new PhrenReply(
                    request.action() == ProjectArchiver.Action.ARCHIVE ? "Archived." : "Restored.",
                    operations.run(request))),
        direct(
            "add_project",
            "Make a knowledge project for a folder.",
            ProjectCreator.Request.class,
            ToolEffect.WRITE,
            _ -> "Added."),
        direct(
            "health_check",
            "Report on the store, its sync and anything that needs attention.",
            KnowledgeHealth.Request.class,
            ToolEffect.READ,
            KnowledgeHealth::text),
        direct(
            "get_config",
            "Read the store's settings, and what each takes.",
            Policies.Get.class,
            ToolEffect.READ,
            _ -> "The settings in force."),
        direct(
            "set_config",
            "Change settings of the store or of one project.",
            Policies.Change.class,
            ToolEffect.WRITE,
            _ -> "The settings now in force."),
        direct(
            "auto_extract_findings",
            "Save the lessons in a text as findings: by the user's language model, or else by quoting sentences.",
            ExtractedFindingSaver.Request.class,
            ToolEffect.WRITE,
            ExtractedFindingSaver::text));
  }

  private static PhrenReply pushed(Sync.Report report) {
    if (report.stores().stream()
        .allMatch(store -> store.error() != null && store.committed().isEmpty())) {
      throw new RecollectException(report.text());
    }
    return PhrenReply.of(
        report.text(),
        "files",
        report.stores().stream().mapToInt(store -> store.committed().size()).sum(),
        "pushed",
        report.stores().stream().anyMatch(Sync.Outcome::pushed),
        "pushError",
        report.error().orElse(null),
        "stores",
        report.stores(),
        "skillsToApprove",
        report.skillsToApprove());
  }
}
