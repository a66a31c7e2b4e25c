package dev.recollect.frontend.cli;

import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Help;
import dev.recollect.feature.indexing.Indexer;
import dev.recollect.feature.operation.CommandLineField.Default;
import dev.recollect.feature.setup.GitHook;
import org.jspecify.annotations.Nullable;

record InstallHookCommand(
    @Help("The repository; default: the current one") @Nullable String path,
    @Default("all") @Help("What the hook indexes: agent, code, commits or all (the default)")
        String source,
    @Help("Replace another tool's hook, keeping a copy") boolean force) {

  static CliCommand define(CliCommand command) {
    return command
        .help("Add a git post-commit hook that indexes in the background.", "--source commits")
        .does(InstallHookCommand.class, InstallHookCommand::run);
  }

  private void run(Console console) {
    GitHook.Request request =
        new GitHook.Request(
            path,
            Choices.parse("source", source, Indexer.Source.class),
            force,
            console.call.launcher());
    console.report(
        console.run(request),
        result ->
            "Installed "
                + result.hook()
                + (result.backup() == null
                    ? ""
                    : "\nThe hook that was there is now " + result.backup()));
  }
}
