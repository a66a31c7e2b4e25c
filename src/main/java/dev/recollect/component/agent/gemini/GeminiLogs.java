package dev.recollect.component.agent.gemini;

import dev.recollect.base.config.Environment;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.transcript.LogNames;
import dev.recollect.component.transcript.LogReading;
import dev.recollect.component.transcript.ReadResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A folder for each project, with a document or a journal for each conversation. */
final class GeminiLogs implements LogFormat {

  private static final Pattern SESSION =
      Pattern.compile("session-\\d{4}-\\d\\d-\\d\\dT[\\d-]+-\\p{XDigit}{8}");

  @Override
  public List<Path> defaultFolders(Environment environment) {
    return List.of(
        environment
            .path("FRIDAI_GEMINI_SESSIONS")
            .orElse(GeminiAgent.folder(environment).resolve("tmp")));
  }

  @Override
  public List<Path> foldersIn(Path named) {
    return LogFormat.foldersIn(named, ".gemini", "tmp");
  }

  @Override
  public boolean isLog(Path root, Path file) {
    return LogNames.isJson(file) && GeminiProject.folderOf(file).isPresent();
  }

  /** Gemini CLI copied whole folders when it renamed them. */
  @Override
  public String identity(Path log) {
    return SESSION.matcher(LogNames.stem(log)).matches()
        ? LogNames.stem(log)
        : LogFormat.super.identity(log);
  }

  @Override
  public ReadResult read(LogReading reading) throws IOException {
    return reading.records(
        turns -> new GeminiReader(new GeminiProject(reading.path(), reading.context()), turns));
  }
}
