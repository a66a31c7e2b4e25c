package dev.recollect.compat.phren.tool;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.component.agent.spi.HookEvent;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.knowledge.store.Profile;
import dev.recollect.feature.knowledge.store.StoreAccess;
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
  record Scope(@Help("Also list this project's own switches") @Nullable String project) {}

  record Tail(@Help("How many lines, up to 200; default 20") @Nullable Integer limit) {}

  record Repair(@Help("Accepted; the sources are always checked") @Nullable Boolean checkData) {}

  record CheckRow(String name, boolean ok, String detail) {}

  private HookTools() {}

  static List<Tool<?>> of(PhrenToolFactory box) {
    return List.of(
        box.tool(
            "list_hooks",
            "List which agents' hooks are on, and the custom hooks.",
            Scope.class,
            ToolEffect.READ,
            (desk, scope) -> {
              HookSettings.Listing listing = new HookSettings(desk.access()).list(scope.project());
              return new PhrenReply(
                  "Hooks are %s; %s"
                      .formatted(
                          listing.globalEnabled() ? "on" : "off",
                          Texts.count(listing.customHooks().size(), "custom hook")),
                  listing);
            }),
        box.tool(
            "toggle_hooks",
            "Switch hooks on or off: all, one agent's, one project's, or one event in a project.",
            HookSettings.Toggle.class,
            ToolEffect.WRITE,
            HookTools::toggle),
        box.tool(
            "add_custom_hook",
            "Run a command, or post to a webhook, whenever an event happens.",
            CustomHook.class,
            ToolEffect.DESTRUCTIVE,
            (desk, hook) ->
                new PhrenReply(
                    "Added a hook for " + hook.event(), new HookSettings(desk.access()).add(hook))),
        box.tool(
            "remove_custom_hook",
            "Remove an event's custom hooks.",
            HookSettings.Matching.class,
            ToolEffect.DESTRUCTIVE,
            (desk, removal) ->
                new PhrenReply(
                    "Removed from " + removal.event(),
                    new HookSettings(desk.access()).remove(removal))),
        box.tool(
            "list_hook_errors",
            "Show the latest errors of hooks.",
            Tail.class,
            ToolEffect.READ,
            (desk, tail) -> {
              HookErrors.Tail errors =
                  HookErrors.tail(
                      desk.access().caller().environment(),
                      requireNonNullElse(tail.limit(), HookErrors.USUAL_TAIL));
              return new PhrenReply(Texts.count(errors.total(), "error"), errors);
            }),
        box.tool(
            "doctor_fix",
            "Check the agents' wiring, the model and the sources, and make the safe repairs.",
            Repair.class,
            ToolEffect.WRITE,
            (desk, _) -> repair(box, desk.access())));
  }

  private static PhrenReply toggle(KnowledgeServices desk, HookSettings.Toggle toggle) {
    new HookSettings(desk.access()).toggle(toggle);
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

  private static PhrenReply repair(PhrenToolFactory box, StoreAccess access) {
    Doctor.Report report =
        box.services()
            .get(access.caller().environment())
            .setup
            .doctor
            .run(access.caller(), new Doctor.Request(null, null, true));
    String summary =
        "%s failed; %s made"
            .formatted(
                Texts.count(report.failures(), "check"),
                Texts.count(report.fixed().size(), "repair"));
    return PhrenReply.of(
        summary,
        "machine",
        access.machine(),
        "profile",
        access.profile().map(Profile::name).orElse(""),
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
