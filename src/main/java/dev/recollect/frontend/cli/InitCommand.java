package dev.recollect.frontend.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.Agent;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.setup.ReplacedToolImport;
import dev.recollect.feature.setup.SkillCopier;
import dev.recollect.feature.setup.Wiring;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "init",
    description = "Wire Recollect into your agents: the MCP server, hooks and a skill.",
    footer = "%nExample:%n  recollect init --dry-run")
final class InitCommand extends Reporting {
  /** {@code adopted} says what was taken over from the replaced tools, or would be. */
  record Outcome(boolean dryRun, @JsonUnwrapped Wiring.Result wiring, List<String> adopted) {}

  @Option(
      names = {"-y", "--yes"},
      description = "Accept every offer without asking.")
  boolean yes;

  @Option(names = "--dry-run", description = "Show what would change, and change nothing.")
  boolean dryRun;

  @Option(
      names = "--agent",
      paramLabel = "NAME",
      split = ",",
      description =
          "Only claude, codex, gemini, copilot, cursor, opencode or vscode; may be repeated.")
  List<String> agents = new ArrayList<>();

  @Option(
      names = "--tools",
      paramLabel = "SET",
      description = "The MCP tool set: core, or full with phren's tools.")
  @Nullable String tools;

  @Option(
      names = "--wrap",
      description = "Also write a wrapper, for an agent too old to have hooks.")
  boolean wrap;

  @Option(
      names = "--keep-others",
      description = "Leave phren and fridai registered, or switch them back on.")
  boolean keepOthers;

  @Option(
      names = "--no-import",
      description = "Adopt no phren store, and import nothing from fridai.")
  boolean noImport;

  @Override
  public void run(Console console) {
    List<Agent> apps = agents.stream().map(Agent::parse).distinct().toList();
    String set =
        tools == null
            ? null
            : Choices.label(Choices.parse("tool set", tools, McpCommand.ToolSet.class));
    Wiring wiring = new Wiring(console.call.environment(), console.call.launcher());
    Wiring.Others others = keepOthers ? Wiring.Others.RESTORE : Wiring.Others.SWITCH_OFF;
    List<ReplacedToolImport.Offer> offers =
        noImport ? List.of() : ReplacedToolImport.offers(console.caller().settings());
    Wiring.Result plan =
        wiring.preview(new Wiring.Request(apps, toolsFor(set, offers), wrap, others));
    if (dryRun) {
      List<String> offered =
          offers.stream().map(offer -> "Would offer: " + offer.describe() + ".").toList();
      console.report(
          json,
          new Outcome(true, plan, offered),
          _ -> lines(WiringText.plan(plan, console), offered));
      return;
    }
    if (!yes && !(plan.changes().isEmpty() && offers.isEmpty())) {
      WiringText.ask(console, WiringText.plan(plan, console), "Go on?");
      offers = offers.stream().filter(offer -> console.confirm(offer.describe() + "?")).toList();
      if (plan.changes().stream().anyMatch(Wiring.Change::switchesOthersOff)
          && !console.confirm(
              "Switch phren and fridai off too? Two tools would both inject, and phren's maintenance deletes text. `recollect uninstall` switches them back on.")) {
        others = Wiring.Others.LEAVE;
      }
    }
    Wiring.Result done =
        wiring.install(new Wiring.Request(apps, toolsFor(set, offers), wrap, others));
    List<String> adopted = offers.stream().map(offer -> accept(console, offer)).toList();
    SkillCopier.sync(console.desk().access(), false)
        .leftAlone()
        .forEach(
            skill ->
                console.notice(
                    skill
                        + " is in the way of a copy from the knowledge store, and was left alone"));
    console.report(
        json,
        new Outcome(false, done, adopted),
        _ -> lines(WiringText.installed(done, console), adopted));
    console.services().warmUp(console.caller());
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
      return console.services().setup.adopt.run(console.caller(), offer);
    } catch (RecollectException e) {
      return "Taking over " + offer.path() + " stopped: " + e.getMessage();
    }
  }

  private static String lines(String first, List<String> more) {
    return Stream.concat(Stream.of(first), more.stream()).collect(Collectors.joining("\n"));
  }
}
