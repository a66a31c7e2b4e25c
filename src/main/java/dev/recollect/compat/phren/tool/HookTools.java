package dev.recollect.compat.phren.tool;

import static dev.recollect.compat.phren.tool.PhrenToolFactory.direct;
import static dev.recollect.compat.phren.tool.PhrenToolFactory.tool;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.compat.phren.PhrenReply;
import dev.recollect.component.agent.spi.HookEvent;
import dev.recollect.feature.knowledge.admin.Profiles;
import dev.recollect.feature.operation.Operations;
import dev.recollect.feature.setup.CustomHook;
import dev.recollect.feature.setup.Doctor;
import dev.recollect.feature.setup.HookErrors;
import dev.recollect.feature.setup.HookSettings;
import dev.recollect.frontend.mcp.Tool;
import dev.recollect.frontend.mcp.ToolEffect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** phren's tools for hooks and for mending the wiring. */
final class HookTools {

  record Repair(@Help("Accepted; the sources are always checked") @Nullable Boolean checkData) {}

  record CheckRow(String name, boolean ok, String detail) {}

  private HookTools() {}

  static List<Tool<?>> all() {
    return List.of(
        direct(
            "list_hooks",
            "List which agents' hooks are on, and the custom hooks.",
            HookSettings.ListAll.class,
            ToolEffect.READ,
            listing ->
                "Hooks are %s; %s"
                    .formatted(
                        listing.globalEnabled() ? "on" : "off",
                        Texts.count(listing.customHooks().size(), "custom hook"))),
        tool(
            "toggle_hooks",
            "Switch hooks on or off: all, one agent's, one project's, or one event in a project.",
            HookSettings.Toggle.class,
            ToolEffect.WRITE,
            HookTools::toggle),
        tool(
            "add_custom_hook",
            "Run a command, or post to a webhook, whenever an event happens.",
            CustomHook.class,
            ToolEffect.DESTRUCTIVE,
            (operations, hook) ->
                new PhrenReply(
                    "Added a hook for " + hook.event(),
                    operations.run(new HookSettings.Add(hook)))),
        tool(
            "remove_custom_hook",
            "Remove an event's custom hooks.",
            HookSettings.Matching.class,
            ToolEffect.DESTRUCTIVE,
            (operations, removal) ->
                new PhrenReply(
                    "Removed from " + removal.event(),
                    operations.run(new HookSettings.Remove(removal)))),
        direct(
            "list_hook_errors",
            "Show the latest errors of hooks.",
            HookErrors.Latest.class,
            ToolEffect.READ,
            errors -> Texts.count(errors.total(), "error")),
        tool(
            "doctor_fix",
            "Check the agents' wiring, the model and the sources, and make the safe repairs.",
            Repair.class,
            ToolEffect.WRITE,
            (operations, _) -> repair(operations)));
  }

  private static PhrenReply toggle(Operations operations, HookSettings.Toggle toggle) {
    operations.run(toggle);
    return PhrenReply.of(
        Boolean.TRUE.equals(toggle.clear())
            ? "Back to the default"
            : toggle.enabled() ? "Switched on" : "Switched off",
        "enabled",
        toggle.enabled(),
        "global",
        (toggle.tool() == null && toggle.project() == null) ? true : null,
        "tool",
        toggle.tool(),
        "project",
        toggle.project(),
        "event",
        toggle.event() == null || toggle.event().isBlank()
            ? null
            : HookEvent.parse(toggle.event()).event());
  }

  private static PhrenReply repair(Operations operations) {
    Doctor.Report report = operations.run(new Doctor.Request(null, null, true));
    Profiles.Listing machine = operations.run(new Profiles.ListAll());
    String summary =
        "%s failed; %s made"
            .formatted(
                Texts.count(report.failures(), "check"),
                Texts.count(report.fixed().size(), "repair"));
    return PhrenReply.of(
        summary,
        "machine",
        machine.machine(),
        "profile",
        requireNonNullElse(machine.active(), ""),
        "summary",
        summary,
        "fixed",
        report.fixed(),
        "checks",
        report.checks().stream()
            .map(
                check ->
                    new CheckRow(
                        check.name(),
                        check.status() != Doctor.Health.FAILED,
                        check.detail() + (check.remedy() == null ? "" : "; " + check.remedy())))
            .toList());
  }
}
