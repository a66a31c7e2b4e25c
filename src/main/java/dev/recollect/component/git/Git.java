package dev.recollect.component.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.BoundedReads;
import dev.recollect.base.util.ChildProcess;
import dev.recollect.base.util.Texts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One git command, with a time limit, and without hooks, a file monitor, a pager, prompts, lazy
 * fetches or optional locks. Immutable.
 *
 * <pre>{@code Git.in(root, "log", "--format=%s").paths(List.of(file)).output()}</pre>
 *
 * <p>Arguments are trusted. Text from a user goes through {@link #revisions}, {@link #paths} or
 * {@link #input}, where git cannot take it for an option.
 */
public final class Git {
  private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(1);

  private static final List<String> SETTINGS =
      List.of(
          "core.fsmonitor=false",
          "core.quotePath=false",
          "color.ui=false",
          "log.showSignature=false",
          "i18n.logOutputEncoding=UTF-8",
          "gc.auto=0",
          "maintenance.auto=false");

  private static final Set<String> SHOW_DIFFS =
      Set.of("diff", "diff-tree", "diff-index", "diff-files", "log", "show", "blame");
  private static final Set<String> USE_NETWORK =
      Set.of("clone", "fetch", "pull", "push", "ls-remote");

  /** Git's other variables describe the repository of whatever started us, such as a hook. */
  private static final Pattern USER_VARIABLE =
      Pattern.compile(
          "GIT_(?:CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM)|SSH.*|SSL_.*|PROXY_.*|ASKPASS|EXEC_PATH|(?:AUTHOR|COMMITTER)_.*)");

  private final Path directory;
  private final List<String> arguments;
  private final String input;
  private final Map<String, String> variables;
  private final Duration timeout;

  private Git(
      Path directory,
      List<String> arguments,
      String input,
      Map<String, String> variables,
      Duration timeout) {
    this.directory = directory;
    this.arguments = List.copyOf(arguments);
    this.input = input;
    this.variables = Map.copyOf(variables);
    this.timeout = timeout;
  }

  /** How a command ended. */
  public record Result(int status, String output, String error) {
    public boolean succeeded() {
      return status == 0;
    }
  }

  public static Git in(Path directory, String subcommand, String... options) {
    return new Git(directory, List.of(subcommand), "", Map.of(), DEFAULT_TIMEOUT)
        .with(List.of(options));
  }

  /** Adds names of commits or branches. */
  public Git revisions(List<String> revisions) {
    for (String revision : revisions) {
      if (revision.startsWith("-")) {
        throw new UsageException(
            "'%s' is not a commit or a branch".formatted(Texts.cut(revision, 80)));
      }
    }
    return with(revisions);
  }

  /** Adds paths, which are taken literally. They come last. */
  public Git paths(List<String> paths) {
    return with(List.of("--")).with(paths);
  }

  public Git input(String text) {
    return new Git(directory, arguments, text, variables, timeout);
  }

  /** Variables to add to this process's own. Those that would redirect git are left out. */
  public Git environment(Map<String, String> extra) {
    return new Git(directory, arguments, input, extra, timeout);
  }

  public Git timeout(Duration limit) {
    return new Git(directory, arguments, input, variables, limit);
  }

  /** Runs the command. Throws only if git cannot run, refuses the folder or takes too long. */
  public Result run() {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    Result result = execute(stream -> output.writeBytes(BoundedReads.bytes(stream)));
    return new Result(result.status(), output.toString(UTF_8), result.error());
  }

  /** The output of a command that must succeed. */
  public String output() {
    Result result = run();
    if (!result.succeeded()) {
      throw failure(result);
    }
    return result.output();
  }

  /** Hands over the output of a command that must succeed. The reader's time counts too. */
  public void stream(ChildProcess.OutputReader reader) {
    Result result = execute(reader);
    if (!result.succeeded()) {
      throw failure(result);
    }
  }

  RecollectException failure(Result result) {
    return new RecollectException(
        "git %s failed in %s: %s"
            .formatted(
                arguments.getFirst(),
                directory,
                GitVersion.problem(directory)
                    .orElseGet(() -> Texts.cut(Texts.oneLine(result.error()), 400))));
  }

  private Git with(List<String> more) {
    return new Git(
        directory,
        Stream.concat(arguments.stream(), more.stream()).toList(),
        input,
        variables,
        timeout);
  }

  private Result execute(ChildProcess.OutputReader reader) {
    ChildProcess.Ending ending;
    try {
      ending = start().finish(reader);
    } catch (IOException e) {
      throw new RecollectException("cannot read git's output in " + directory + ": " + e, e);
    }
    if (ending.overdue()) {
      throw new RecollectException(
          "git %s did not finish within %s in %s; check that git works there, then try again"
              .formatted(
                  arguments.getFirst(), Texts.count(timeout.toSeconds(), "second"), directory));
    }
    String error = ending.error();
    if (ending.status() != 0
        && (error.contains("dubious ownership") || error.contains("unsafe repository"))) {
      throw new RecollectException(
          "git will not read %s, which another user owns. If you trust it, run: git config --global --add safe.directory '%s'"
              .formatted(directory, directory.toString().replace("'", "'\\''")));
    }
    return new Result(ending.status(), "", error);
  }

  private ChildProcess start() {
    String subcommand = arguments.getFirst();
    List<String> command = new ArrayList<>(List.of("git", "--no-pager", "--literal-pathspecs"));
    SETTINGS.forEach(setting -> command.addAll(List.of("-c", setting)));
    // rev-parse runs no hook, and is how we learn where the user keeps them.
    if (!subcommand.equals("rev-parse")) {
      command.addAll(List.of("-c", "core.hooksPath=/dev/null"));
    }
    command.add(subcommand);
    if (SHOW_DIFFS.contains(subcommand)) {
      command.addAll(List.of("--no-ext-diff", "--no-textconv"));
    }
    command.addAll(arguments.subList(1, arguments.size()));

    ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
    Map<String, String> environment = builder.environment();
    environment.putAll(variables);
    environment
        .keySet()
        .removeIf(name -> name.startsWith("GIT_") && !USER_VARIABLE.matcher(name).matches());
    environment.put("LC_ALL", "C");
    environment.put("GIT_TERMINAL_PROMPT", "0");
    environment.put("GIT_OPTIONAL_LOCKS", "0");
    if (!USE_NETWORK.contains(subcommand)) {
      environment.put("GIT_NO_LAZY_FETCH", "1");
      // Older versions ignore that variable, but cannot fetch without a protocol.
      environment.put("GIT_ALLOW_PROTOCOL", "none");
    }
    try {
      return ChildProcess.start(builder, input, timeout);
    } catch (IOException e) {
      throw new RecollectException(
          Files.isDirectory(directory)
              ? "cannot run git; install it, and check that it is on the PATH"
              : "cannot run git in " + directory + ": the folder is gone",
          e);
    }
  }
}
