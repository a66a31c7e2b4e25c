package dev.recollect.frontend.cli;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Texts;
import dev.recollect.feature.forget.Forget;
import dev.recollect.feature.forget.Forget.Target;
import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.maintenance.ForgetOperation;
import dev.recollect.feature.operation.TimeFilters;
import dev.recollect.feature.search.quote.SafeText;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

record ForgetCommand(
    @Help("A conversation, with its subagents") @Nullable String session,
    @Help("The conversations, code and commits of one repository") @Nullable String repo,
    @Help("One item") @Nullable String id,
    @Help("Every item that holds this text, in any letter case") @Nullable String match,
    @Help("Turns and commits older than 24h, 7d, 2w, YYYY-MM or YYYY-MM-DD")
        @Nullable String before,
    @Help("All conversations, code and commits") boolean all,
    @Help("Only say what would go") boolean dryRun,
    @Help("Do not ask") boolean yes) {
  private static final String OUT_OF_REACH =
      "Not erased, because they are not ours: the agents' own logs, files and git history, exports and backups.";

  static CliCommand define(CliCommand command) {
    return command
        .help(
            "Erase items from the archive, the index and the vectors, for good.\nThey stay out when their source is read again. To keep future work out, use exclude.",
            "--match \"salary sheet\" --dry-run")
        .does(ForgetCommand.class, ForgetCommand::run);
  }

  private void run(Console console) {
    Target target = target(console);

    if (dryRun || !yes) {
      Forget.Result preview = console.run(new ForgetOperation(target, true));
      if (dryRun || preview.total() + preview.titles() + preview.drawn() == 0) {
        console.report(preview, result -> describe(result, console));
        return;
      }
      if (!console.confirm(SafeText.printable(describe(preview, console)) + "\nErase for good?")) {
        throw new RecollectException("nothing was forgotten");
      }
    }
    console.report(
        console.run(new ForgetOperation(target, false)), result -> describe(result, console));
  }

  private Target target(Console console) {
    List<String> given =
        Stream.of(session, repo, id, match, before).filter(Objects::nonNull).toList();
    if (given.size() + (all ? 1 : 0) != 1) {
      throw new UsageException(
          "give exactly one of --session, --repo, --id, --match, --before and --all");
    }
    if (given.stream().anyMatch(String::isBlank)) {
      throw new UsageException(
          "an empty value would match everything; to forget everything, use --all");
    }
    if (session != null) {
      return new Target.Session(session.strip());
    }
    if (repo != null) {
      if (repo.strip().equalsIgnoreCase("all")) {
        throw new UsageException(
            "--repo takes one repository here; to forget every one, use --all");
      }
      return new Target.Repo(repo);
    }
    if (id != null) {
      return new Target.Id(console.run(new Lookup.Get(id, 0)).item().id());
    }
    if (match != null) {
      return new Target.Match(match);
    }
    Instant time = TimeFilters.startOf("--before", before, Clock.system(console.zone()));
    return time != null ? new Target.Before(time) : new Target.Everything();
  }

  private static String describe(Forget.Result result, Console console) {
    return result.spared().isEmpty()
        ? erased(result, console)
        : erased(result, console)
            + "\nWritten knowledge holds the text too, and goes only with `recollect forget --id ID`: "
            + result.spared().stream().map(ItemId::toString).collect(Collectors.joining(", "));
  }

  private static String erased(Forget.Result result, Console console) {
    List<String> counts = new ArrayList<>();
    result
        .documents()
        .forEach(
            (type, count) ->
                counts.add(
                    Texts.count(
                        count, type.equals("code") ? "code chunk" : type.replace("agent_", ""))));
    if (result.titles() > 0) {
      counts.add(Texts.count(result.titles(), "conversation title"));
    }
    if (result.drawn() > 0) {
      counts.add(
          result.drawn() == 1
              ? "1 checkpoint or proposal"
              : result.drawn() + " checkpoints or proposals");
    }
    if (counts.isEmpty()) {
      return result.spared().isEmpty()
          ? "Nothing stored matches."
          : "No conversation, code or commit matches.";
    }
    if (!result.dryRun()) {
      return "Forgot " + String.join(", ", counts) + ".\n" + OUT_OF_REACH;
    }
    return "This would forget "
        + String.join(", ", counts)
        + (result.total() > result.examples().size()
            ? ", among them:"
            : result.total() > 0 ? ":" : ".")
        + result.examples().stream()
            .map(
                id ->
                    "\n  "
                        + id
                        + "  "
                        + console.run(new Lookup.Get(id.toString(), 0)).item().citation())
            .collect(Collectors.joining());
  }
}
