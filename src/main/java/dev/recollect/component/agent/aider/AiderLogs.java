package dev.recollect.component.agent.aider;

import dev.recollect.base.config.Environment;
import dev.recollect.base.util.TextFiles;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.transcript.LogNames;
import dev.recollect.component.transcript.LogReading;
import dev.recollect.component.transcript.ReadResult;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A Markdown file at the top of each project, with all its conversations. */
final class AiderLogs implements LogFormat {
  private static final String HISTORY = ".aider.chat.history.md";
  private static final int LEVELS_SEARCHED = 2;

  /** A relative name would mean another file in each folder that Aider is started in. */
  @Override
  public List<Path> defaultFolders(Environment environment) {
    String variable = "AIDER_CHAT_HISTORY_FILE";
    return environment
        .path(variable)
        .filter(path -> environment.variable(variable).filter(path.toString()::equals).isPresent())
        .stream()
        .toList();
  }

  @Override
  public Optional<Path> logIn(Path project) {
    return Optional.of(project.resolve(HISTORY));
  }

  /** A folder that a user named holds projects, whose every change is not worth a look. */
  @Override
  public int depth(Path root) {
    return 0;
  }

  @Override
  public boolean mayHoldLogs(Path root, Path folder) {
    return root.relativize(folder).getNameCount() <= LEVELS_SEARCHED
        && !LogNames.of(folder).startsWith(".");
  }

  @Override
  public boolean isLog(Path root, Path file) {
    return file.equals(root) || LogNames.inLowerCase(file).equals(HISTORY);
  }

  @Override
  public ReadResult read(LogReading reading) throws IOException {
    Path log = reading.path();
    String folder =
        LogNames.inLowerCase(log).equals(HISTORY) ? log.resolveSibling("").toString() : null;
    return reading.whole(
        turns -> {
          try (BufferedReader lines = TextFiles.open(log)) {
            AiderHistory.read(lines, new AiderTurns(turns, folder));
          }
        });
  }
}
