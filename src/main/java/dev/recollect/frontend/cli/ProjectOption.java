package dev.recollect.frontend.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --project}, for the commands that have no more to say about it. */
final class ProjectOption {
  @Option(
      names = {"-p", "--project", "--repo"},
      paramLabel = "NAME",
      description = "A knowledge project or repository, or global.")
  @Nullable String name;
}
