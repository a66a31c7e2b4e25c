package dev.recollect.frontend.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.Agent;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.compat.ReplacedToolImport;
import dev.recollect.feature.maintenance.WarmUpOperation;
import dev.recollect.feature.operation.CommandLineField.Named;
import dev.recollect.feature.setup.SkillCopier;
import dev.recollect.feature.setup.Wiring;
import dev.recollect.feature.setup.WiringOperations;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

record InitCommand(
    @Help("Accept every offer without asking") boolean yes,
    @Help("Show what would change as a diff, and change nothing") boolean dryRun,
    @Named("--agent")
        @Help("Only this agent, such as claude, codex, gemini or cursor; may be repeated")
        List<String> agents,
    @Help("The MCP tool set: core, or full with phren's tools") @Nullable String tools,
    @Help("Also write a wrapper, for an agent too old to have hooks") boolean wrap,
    @Help("Leave phren and fridai registered, or switch them back on") boolean keepOthers,
    @Help("Adopt no phren store, and import nothing from fridai") boolean noImport) {
  /** {@code adopted} says what was taken over from the replaced tools, or would be. */
  record Outcome(boolean dryRun, @JsonUnwrapped Wiring.Result wiring, List<String> adopted) {}

  static CliCommand define(CliCommand command) {
    return command
        .help("Wire Recollect into your agents: the MCP server, hooks and a skill.", "--dry-run")
        .does(InitCommand.class, InitCommand::run);
  }

  /**
   * The first command of a new version renews the wiring, unless it is about wiring or runs for an
   * agent.
   */
  static void afterUpgrade(String command, Console console) {
    if (Set.of("init", "uninstall", "mcp", "serve", "daemon").contains(command)) {
      return;
    }
    try {
      Wiring.Result done = console.run(new WiringOperations.Upgrade(console.call.launcher()));
      if (!done.changes().isEmpty()) {
        console.notice(WiringText.upgraded(done, console));
      }
    } catch (RecollectException _) {
      // A sandbox may forbid it. The old wiring works on, and doctor names it as outdated.
    }
  }

  private void run(Console console) {
    List<Agent> apps =
        agents.stream()
            .flatMap(names -> Stream.of(names.split(",")))
            .map(Agent::parse)
            .distinct()
            .toList();
    String set =
        tools == null
            ? null
            : Choices.label(Choices.parse("tool set", tools, McpCommand.ToolSet.class));
    Path launcher = console.call.launcher();
    Wiring.Others others = keepOthers ? Wiring.Others.RESTORE : Wiring.Others.SWITCH_OFF;
    List<ReplacedToolImport.Offer> offers =
        noImport ? List.of() : console.run(new ReplacedToolImport.FindOffers());
    Wiring.Result plan =
        console.run(
            new WiringOperations.Install(
                launcher,
                new Wiring.Request(apps, toolsFor(set, offers), wrap, others, true),
                true));
    if (dryRun) {
      List<String> offered =
          offers.stream().map(offer -> "Would offer: " + offer.describe() + ".").toList();
      console.report(
          new Outcome(true, plan, offered),
          _ -> lines(WiringText.plan(plan, console) + WiringText.diffs(plan, console), offered));
      return;
    }
    boolean permit = true;
    if (!yes && !(plan.changes().isEmpty() && offers.isEmpty())) {
      WiringText.ask(console, WiringText.plan(plan, console), "Go on?");
      offers = offers.stream().filter(offer -> console.confirm(offer.describe() + "?")).toList();
      if (plan.changes().stream().anyMatch(Wiring.Change::switchesOthersOff)
          && !console.confirm(
              "Switch phren and fridai off too? Two tools would both inject, and phren's maintenance deletes text. `recollect uninstall` switches them back on.")) {
        others = Wiring.Others.LEAVE;
      }
      permit =
          plan.changes().stream().anyMatch(Wiring.Change::permitsTools)
              && console.confirm(
                  "Let Claude Code use Recollect's read-only tools without asking each time?");
    }
    Wiring.Result done =
        console.run(
            new WiringOperations.Install(
                launcher,
                new Wiring.Request(apps, toolsFor(set, offers), wrap, others, permit),
                false));
    List<String> adopted = offers.stream().map(offer -> accept(console, offer)).toList();
    console
        .run(new SkillCopier.Request(false))
        .leftAlone()
        .forEach(
            skill ->
                console.notice(
                    skill
                        + " is in the way of a copy from the knowledge store, and was left alone"));
    console.report(
        new Outcome(false, done, adopted),
        _ -> lines(WiringText.installed(done, console), adopted));
    console.run(new WarmUpOperation());
    if (!done.problems().isEmpty()) {
      throw new RecollectException(
          Texts.count(done.problems().size(), "file")
              + " could not be changed; mend and run `recollect init` again");
    }
  }

  private static @Nullable String toolsFor(
      @Nullable String chosen, List<ReplacedToolImport.Offer> offers) {
    return chosen == null && offers.stream().anyMatch(offer -> offer.kind().isPhren())
        ? Choices.label(McpCommand.ToolSet.FULL)
        : chosen;
  }

  /** Old data that cannot be read is no reason to leave the agents half wired. */
  private static String accept(Console console, ReplacedToolImport.Offer offer) {
    try {
      return console.run(offer);
    } catch (RecollectException e) {
      return "Taking over " + offer.path() + " stopped: " + e.getMessage();
    }
  }

  private static String lines(String first, List<String> more) {
    return Stream.concat(Stream.of(first), more.stream()).collect(Collectors.joining("\n"));
  }
}
