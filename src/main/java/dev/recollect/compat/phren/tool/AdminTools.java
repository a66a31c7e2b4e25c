package dev.recollect.compat.phren.tool;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Help;
import dev.recollect.feature.knowledge.admin.KnowledgeHealth;
import dev.recollect.feature.knowledge.admin.Policies;
import dev.recollect.feature.knowledge.admin.ProjectArchiver;
import dev.recollect.feature.knowledge.admin.ProjectCreator;
import dev.recollect.feature.knowledge.extraction.ExtractedFindingSaver;
import dev.recollect.feature.knowledge.sync.Sync;
import dev.recollect.frontend.mcp.Tool;
import dev.recollect.frontend.mcp.ToolEffect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** phren's data, config and extraction modules, and its tools for sync, projects and health. */
final class AdminTools {
  record Push(@Help("The commit message") @Nullable String message) {}

  private AdminTools() {}

  static List<Tool<?>> of(PhrenToolFactory box) {
    return List.of(
        box.tool(
            "push_changes",
            "Commit the knowledge, merge what other machines pushed, and push.",
            Push.class,
            ToolEffect.WRITE,
            (desk, request) -> pushed(desk.sync().push(request.message()))),
        box.tool(
            "export_project",
            "Export every file of a project, as JSON for import_project.",
            ProjectArchiver.Export.class,
            ToolEffect.READ,
            (desk, request) -> new PhrenReply("Exported.", desk.shelving().export(request))),
        box.tool(
            "import_project",
            "Import a project's export.",
            ProjectArchiver.Import.class,
            ToolEffect.DESTRUCTIVE,
            (desk, request) -> new PhrenReply("Imported.", desk.shelving().importProject(request))),
        box.tool(
            "manage_project",
            "Take a project out of use, or back into it.",
            ProjectArchiver.Manage.class,
            ToolEffect.WRITE,
            (desk, request) ->
                new PhrenReply(
                    request.action() == ProjectArchiver.Action.ARCHIVE ? "Archived." : "Restored.",
                    desk.shelving().manage(request))),
        box.tool(
            "add_project",
            "Make a knowledge project for a folder.",
            ProjectCreator.Request.class,
            ToolEffect.WRITE,
            (desk, request) ->
                new PhrenReply("Added.", ProjectCreator.add(desk.access(), request))),
        box.tool(
            "health_check",
            "Report on the store, its sync and anything that needs attention.",
            KnowledgeHealth.Request.class,
            ToolEffect.READ,
            (desk, request) -> {
              KnowledgeHealth health = desk.health(request);
              return new PhrenReply(health.text(), health);
            }),
        box.tool(
            "get_config",
            "Read the store's settings, and what each takes.",
            Policies.Get.class,
            ToolEffect.READ,
            (desk, request) ->
                new PhrenReply("The settings in force.", desk.policies().get(request))),
        box.tool(
            "set_config",
            "Change settings of the store or of one project.",
            Policies.Change.class,
            ToolEffect.WRITE,
            (desk, request) ->
                new PhrenReply("The settings now in force.", desk.policies().set(request))),
        box.tool(
            "auto_extract_findings",
            "Save the lessons in a text as findings: by the user's language model, or else by quoting sentences.",
            ExtractedFindingSaver.Request.class,
            ToolEffect.WRITE,
            (desk, request) -> {
              ExtractedFindingSaver harvest = ExtractedFindingSaver.of(desk.access(), request);
              return new PhrenReply(harvest.text(), harvest);
            }));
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
