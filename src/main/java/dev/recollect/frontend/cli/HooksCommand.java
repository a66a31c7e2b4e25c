package dev.recollect.frontend.cli;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.search.quote.SafeText;
import dev.recollect.feature.setup.CustomHook;
import dev.recollect.feature.setup.HookErrors;
import dev.recollect.feature.setup.HookSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "hooks",
    description = "List hooks, switch them off and on, or add your own.",
    footer = "%nExample:%n  recollect hooks disable --project shop --event prompt",
    subcommands = {
      HooksCommand.ListAll.class,
      HooksCommand.Enable.class,
      HooksCommand.Disable.class,
      HooksCommand.Add.class,
      HooksCommand.Remove.class,
      HooksCommand.Approve.class,
      HooksCommand.Errors.class
    })
final class HooksCommand extends Reporting {
  @Override
  public void run(Console console) {
    list(console, null, json);
  }

  private static HookSettings settings(Console console) {
    return new HookSettings(console.desk().access());
  }

  private static void list(Console console, @Nullable String project, boolean json) {
    HookSettings.Listing all = settings(console).list(project);
    if (all.customHooks().stream().anyMatch(custom -> !custom.approved())) {
      console.stopMasking();
    }
    console.report(
        json,
        all,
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

  @Command(
      name = "list",
      description = "List the agents' hooks and your own.",
      footer = "%nExample:%n  recollect hooks list --project shop")
  static final class ListAll extends Reporting {
    @Option(
        names = "--project",
        paramLabel = "NAME",
        description = "Whose switches to show; default the current project's.")
    @Nullable String project;

    @Override
    public void run(Console console) {
      list(console, project, json);
    }
  }

  abstract static class Switch extends Reporting {
    @Option(names = "--agent", paramLabel = "NAME", description = "Only in this agent.")
    @Nullable String agent;

    @Option(names = "--project", paramLabel = "NAME", description = "Only in this project.")
    @Nullable String project;

    @Option(
        names = "--event",
        paramLabel = "HOOK",
        description = "With --project: session-start, prompt, tool or stop.")
    @Nullable String event;

    void turn(Console console, boolean on) {
      settings(console).toggle(new HookSettings.Toggle(on, null, agent, project, event));
      list(console, project, json);
    }
  }

  @Command(
      name = "enable",
      description = "Switch hooks on.",
      footer = "%nExample:%n  recollect hooks enable --agent codex")
  static final class Enable extends Switch {
    @Override
    public void run(Console console) {
      turn(console, true);
    }
  }

  @Command(
      name = "disable",
      description = "Switch hooks off, without unwiring them.",
      footer = "%nExample:%n  recollect hooks disable --project shop")
  static final class Disable extends Switch {
    @Override
    public void run(Console console) {
      turn(console, false);
    }
  }

  @Command(
      name = "add-custom",
      description = "Run a command, or post to a webhook, whenever an event happens.",
      footer = "%nExample:%n  recollect hooks add-custom post-finding ~/bin/announce")
  static final class Add extends Reporting {
    @Parameters(
        index = "0",
        paramLabel = "EVENT",
        description = "Such as post-finding, pre-save or post-search.")
    String event = "";

    @Parameters(
        index = "1",
        paramLabel = "COMMAND|URL",
        description = "The command, in quotes, or an http(s) address.")
    String target = "";

    @Option(names = "--secret", paramLabel = "TEXT", description = "Signs a webhook's body.")
    @Nullable String secret;

    @Option(names = "--timeout", paramLabel = "MS", description = "Default 5000, at most 60000.")
    @Nullable Integer timeout;

    @Override
    public void run(Console console) {
      boolean web = target.matches("(?is)https?://.*");
      console.report(
          json,
          settings(console)
              .add(
                  new CustomHook(event, web ? null : target, web ? target : null, secret, timeout)),
          _ -> "Added a hook for " + event + ".");
    }
  }

  abstract static class Choosing extends Reporting {
    @Parameters(index = "0", paramLabel = "EVENT", description = "The hooks' event.")
    String event = "";

    @Parameters(
        index = "1",
        arity = "0..1",
        paramLabel = "TEXT",
        description = "Only those whose command or address holds this.")
    @Nullable String text;
  }

  @Command(
      name = "remove-custom",
      description = "Remove custom hooks.",
      footer = "%nExample:%n  recollect hooks remove-custom post-finding announce")
  static final class Remove extends Choosing {
    @Override
    public void run(Console console) {
      console.report(
          json,
          settings(console).remove(new HookSettings.Matching(event, text)),
          done -> "Removed " + Texts.count(done.removed(), "hook") + ".");
    }
  }

  @Command(
      name = "approve",
      description = "Let custom hooks run that were not added on this machine.",
      footer = "%nExample:%n  recollect hooks approve post-finding announce")
  static final class Approve extends Choosing {
    @Override
    public void run(Console console) {
      console.report(
          json,
          settings(console).approve(new HookSettings.Matching(event, text)),
          hooks ->
              hooks.stream()
                  .map(hook -> "Approved: " + SafeText.line(hook.target()))
                  .collect(Collectors.joining("\n")));
    }
  }

  @Command(
      name = "errors",
      description = "Show the latest errors of hooks.",
      footer = "%nExample:%n  recollect hooks errors -k 5")
  static final class Errors extends Reporting {
    @Option(
        names = {"-k", "--limit"},
        paramLabel = "N",
        description = "How many, up to 200; default 20.")
    int limit = HookErrors.USUAL_TAIL;

    @Override
    public void run(Console console) {
      console.report(
          json,
          HookErrors.tail(console.call.environment(), limit),
          tail -> tail.errors().isEmpty() ? "No errors." : String.join("\n", tail.errors()));
    }
  }
}
