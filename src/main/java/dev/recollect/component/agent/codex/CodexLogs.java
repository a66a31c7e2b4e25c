package dev.recollect.component.agent.codex;

import dev.recollect.base.config.Environment;
import dev.recollect.base.model.Turn;
import dev.recollect.component.transcript.LogFormat;
import dev.recollect.component.transcript.LogNames;
import dev.recollect.component.transcript.LogReading;
import dev.recollect.component.transcript.ReadResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A rollout file for each thread, which Codex may archive or compress. */
final class CodexLogs implements LogFormat {

  private static final String[] FOLDERS = {"sessions", "archived_sessions"};

  @Override
  public List<Path> defaultFolders(Environment environment) {
    return environment
        .path("FRIDAI_CODEX_SESSIONS")
        .map(List::of)
        .orElseGet(() -> Stream.of(FOLDERS).map(CodexAgent.folder(environment)::resolve).toList());
  }

  @Override
  public List<Path> foldersIn(Path named) {
    return LogFormat.foldersIn(named, ".codex", FOLDERS);
  }

  @Override
  public boolean isLog(Path root, Path file) {
    return LogNames.isJson(file) && LogNames.inLowerCase(file).startsWith("rollout-");
  }

  @Override
  public ReadResult read(LogReading reading) throws IOException {
    return reading.records(turns -> new CodexReader(reading.path(), turns));
  }

  @Override
  public Turn tidied(Turn turn) {
    return turn.withWords(
        turn.prompt(),
        turn.remarks().stream()
            .map(remark -> remark.withText(CodexReview.asProse(remark.text())))
            .toList());
  }
}
