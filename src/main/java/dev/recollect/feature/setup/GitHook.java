package dev.recollect.feature.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.TextFiles;
import dev.recollect.base.util.Texts;
import dev.recollect.component.git.Repository;
import dev.recollect.component.git.Worktree;
import dev.recollect.feature.indexing.Indexer;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The {@code install-hook} operation: a post-commit hook that indexes in the background. */
public final class GitHook {
  private static final String MARK = "# recollect-auto-reindex";

  /** The hook that fridai installs, which this one replaces. */
  private static final String FRIDAI_MARK = "# fridai-auto-reindex";

  public record Request(@Nullable String path, Indexer.Source source, boolean force, Path launcher)
      implements Operation<Result> {
    @Override
    public Result run(OperationContext context) {
      return install(context.caller(), this);
    }
  }

  /** {@code backup} is where another tool's hook was put. */
  public record Result(String hook, @Nullable String backup) {}

  private GitHook() {}

  public static Result install(Caller caller, Request request) {
    Path folder = caller.environment().resolve(requireNonNullElse(request.path(), "."));
    Worktree tree =
        Worktree.containing(folder)
            .orElseThrow(
                () ->
                    new RecollectException(
                        "%s is not in a git repository; run this in one, or give --path"
                            .formatted(folder)));
    Path hook = new Repository(tree).hooksFolder().resolve("post-commit");
    String home =
        caller
            .environment()
            .variable("RECOLLECT_HOME")
            .map(
                _ ->
                    "RECOLLECT_HOME="
                        + Texts.shellWord(caller.environment().dataHome().toString())
                        + " ")
            .orElse("");
    String command =
        "%s%s index --source %s </dev/null >/dev/null 2>&1 &"
            .formatted(
                home,
                Texts.shellWord(request.launcher().toString()),
                Choices.label(request.source()));
    try {
      Path backup = null;
      String old = Files.exists(hook) ? TextFiles.read(hook) : MARK;
      if (!old.contains(MARK) && !old.contains(FRIDAI_MARK) && !request.force()) {
        throw new RecollectException(
            "%s is another tool's hook; --force replaces it and keeps a copy, or add this line to it: %s"
                .formatted(hook, command));
      }
      if (!old.contains(MARK) || old.lines().count() > 3) {
        backup =
            IntStream.iterate(1, n -> n + 1)
                .mapToObj(n -> hook.resolveSibling("post-commit.bak" + (n == 1 ? "" : n)))
                .filter(Files::notExists)
                .findFirst()
                .orElseThrow();
        Files.move(hook, backup);
      }
      TextFiles.write(hook, "#!/bin/sh\n%s\n%s\n".formatted(MARK, command).getBytes(UTF_8));
      if (!hook.toFile().setExecutable(true)) {
        throw new IOException("it cannot be made executable");
      }
      return new Result(hook.toString(), backup == null ? null : backup.toString());
    } catch (IOException e) {
      throw new RecollectException(
          "cannot write %s (%s); check its permissions".formatted(hook, e.getMessage()), e);
    }
  }
}
