package dev.recollect.frontend.cli;

import dev.recollect.base.util.Choices;
import dev.recollect.feature.indexing.Indexer;
import dev.recollect.feature.setup.GitHook;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "install-hook",
    description = "Add a git post-commit hook that indexes in the background.",
    footer = "%nExample:%n  recollect install-hook --source commits")
final class InstallHookCommand extends Reporting {
  @Option(
      names = "--path",
      paramLabel = "DIR",
      description = "The repository; default: the current one.")
  @Nullable String path;

  @Option(
      names = "--source",
      paramLabel = "S",
      description = "What the hook indexes: agent, code, commits or all (the default).")
  String source = "all";

  @Option(names = "--force", description = "Replace another tool's hook, keeping a copy.")
  boolean force;

  @Override
  public void run(Console console) {
    GitHook.Request request =
        new GitHook.Request(
            path,
            Choices.parse("source", source, Indexer.Source.class),
            force,
            console.call.launcher());
    console.report(
        json,
        console.services().installHook.run(console.caller(), request),
        result ->
            "Installed "
                + result.hook()
                + (result.backup() == null
                    ? ""
                    : "\nThe hook that was there is now " + result.backup()));
  }
}
