package dev.recollect.frontend.cli;

import static dev.recollect.frontend.cli.CliCommand.named;

import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.search.quote.SafeText;
import dev.recollect.feature.setup.CustomHook;
import dev.recollect.feature.setup.HookErrors;
import dev.recollect.feature.setup.HookSettings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code hooks} command. */
final class HookSettingsCommands {
  private HookSettingsCommands() {}

  record Switch(
      @Help("Only in this agent") @Nullable String agent,
      @Help("Only in this project") @Nullable String project,
      @Help("With --project: session-start, prompt, before-tool, tool or stop")
          @Nullable String event) {}

  record Add(
      @Positional("EVENT") @Help("Such as post-finding, pre-save or post-search") String event,
      @Positional("COMMAND|URL") @Help("The command, in quotes, or an http(s) address")
          String target,
      @Help("Signs a webhook's body") @Nullable String secret,
      @Help("In milliseconds: default 5000, at most 60000") @Nullable Integer timeout) {}

  static CliCommand hooks(CliCommand command) {
    return command
        .help(
            "Switch the agents' hooks off and on, or add your own.",
            "disable --project shop --event prompt")
        .does(HookSettings.ListAll.class, HookSettingsCommands::list)
        .with(
            named("list", "List the agents' hooks and your own.", "--project shop")
                .does(HookSettings.ListAll.class, HookSettingsCommands::list),
            named("enable", "Switch hooks on.", "--agent codex")
                .does(Switch.class, (which, console) -> turn(console, which, true)),
            named("disable", "Switch hooks off, without unwiring them.", "--project shop")
                .does(Switch.class, (which, console) -> turn(console, which, false)),
            named(
                    "add-custom",
                    "Run a command, or post to a webhook, whenever an event happens.",
                    "post-finding ~/bin/announce")
                .does(Add.class, HookSettingsCommands::add),
            named("remove-custom", "Remove custom hooks.", "post-finding announce")
                .runs(
                    HookSettings.Remove.class,
                    done -> "Removed " + Texts.count(done.removed(), "hook") + "."),
            named(
                    "approve",
                    "Let custom hooks run that were not added on this machine.",
                    "post-finding announce")
                .runs(
                    HookSettings.Approve.class,
                    hooks ->
                        Table.lines(
                            hooks, "", hook -> "Approved: " + SafeText.line(hook.target()))),
            named("errors", "Show the latest errors of hooks.", "-k 5")
                .runs(
                    HookErrors.Latest.class,
                    tail -> Table.lines(tail.errors(), "No errors.", line -> line)));
  }

  private static void list(HookSettings.ListAll request, Console console) {
    console.report(
        console.run(request),
        listing -> {
          List<List<String>> rows = new ArrayList<>();
          listing
              .tools()
              .forEach(
                  agent ->
                      rows.add(
                          List.of(
                              agent.tool().label(),
                              agent.enabled() ? "on" : "off",
                              agent.configExists() ? agent.configPath() : "(not wired)")));
          HookSettings.OfProject own = listing.projectHooks();
          if (own != null) {
            own.events()
                .forEach(
                    event ->
                        rows.add(
                            List.of(
                                event.event(),
                                event.enabled() ? "on" : "off",
                                "in " + own.project())));
          }
          listing
              .customHooks()
              .forEach(
                  custom ->
                      rows.add(
                          List.of(
                              custom.hook().event(),
                              custom.approved() ? "on" : "not approved",
                              SafeText.line(custom.hook().target()))));
          return Table.of(rows);
        });
  }

  private static void turn(Console console, Switch which, boolean on) {
    console.run(new HookSettings.Toggle(on, null, which.agent(), which.project(), which.event()));
    list(new HookSettings.ListAll(which.project()), console);
  }

  private static void add(Add request, Console console) {
    String target = request.target();
    boolean web = target.matches("(?is)https?://.*");
    console.report(
        console.run(
            new HookSettings.Add(
                new CustomHook(
                    request.event(),
                    web ? null : target,
                    web ? target : null,
                    request.secret(),
                    request.timeout()))),
        _ -> "Added a hook for " + request.event() + ".");
  }
}
