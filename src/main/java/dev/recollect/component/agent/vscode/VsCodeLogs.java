package dev.recollect.component.agent.vscode;

import dev.recollect.base.config.Environment;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.transcript.LogReading;
import dev.recollect.component.transcript.ReadResult;
import java.nio.file.Path;
import java.util.List;

/** VS Code's own chat logs are not read; the Copilot CLI sessions that it hosts are. */
final class VsCodeLogs implements LogFormat {

  @Override
  public List<Path> defaultFolders(Environment environment) {
    return List.of();
  }

  @Override
  public boolean isLog(Path root, Path file) {
    return false;
  }

  @Override
  public ReadResult read(LogReading reading) {
    return reading.nothing();
  }
}
