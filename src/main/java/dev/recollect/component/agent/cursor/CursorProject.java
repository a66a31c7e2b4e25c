package dev.recollect.component.agent.cursor;

import static java.util.Objects.requireNonNull;

import dev.recollect.base.model.Turn;
import dev.recollect.base.util.TextFiles;
import dev.recollect.component.agent.spi.EditorFolders;
import dev.recollect.component.transcript.LogFinder;
import dev.recollect.component.transcript.LogNames;
import dev.recollect.component.transcript.ReadContext;
import dev.recollect.component.transcript.RecordParser;
import dev.recollect.component.transcript.TurnContext;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Works out whose a Cursor transcript is, and where it was written. Its folder's name is a path
 * with the punctuation lost, so candidates are encoded and compared with it, never decoded from it.
 */
final class CursorProject {
  static final String TRANSCRIPTS = "agent-transcripts";

  private static final RecordParser TRUST = new RecordParser("workspacePath");
  private static final Pattern PUNCTUATION = Pattern.compile("[^A-Za-z0-9]+");
  private static final Pattern TOOL_PATH = Pattern.compile("\"path\": ?\"(/[^\"\\\\]+)\"");
  private static final int SEARCHED_BYTES = 1 << 20;

  private CursorProject() {}

  /** The project's folder, which holds {@code agent-transcripts}. */
  static Optional<Path> folderOf(Path log) {
    return ancestors(log)
        .filter(folder -> folder.endsWith(TRANSCRIPTS))
        .findFirst()
        .map(folder -> folder.resolveSibling(""));
  }

  static TurnContext turnContext(Path log, ReadContext context) {
    String cwd =
        folderOf(log).flatMap(folder -> workingDirectory(folder, log, context)).orElse(null);
    Turn.Place place = new Turn.Place(cwd, null, null, null);
    Path parent = log.resolveSibling("");
    return parent.endsWith("subagents")
        ? new TurnContext(LogNames.of(parent.resolveSibling("")), LogNames.stem(log), place)
        : new TurnContext(LogNames.stem(log), null, place);
  }

  /** Whether the editor's database holds this conversation too, with its times and results. */
  static boolean isInDatabase(Path log) {
    return ancestors(log)
        .filter(folder -> folder.endsWith(".cursor"))
        .limit(1)
        .flatMap(
            folder -> EditorFolders.inHome(folder.resolveSibling(""), CursorLogs.EDITOR).stream())
        .anyMatch(user -> CursorDatabase.holds(user, LogNames.stem(log)));
  }

  private static Optional<String> workingDirectory(Path project, Path log, ReadContext context) {
    String name = encode(LogNames.of(project));
    return Optional.ofNullable(
            TRUST.parse(project.resolve(".workspace-trusted")).textOrNull("workspacePath"))
        .or(() -> only(name, pathsIn(log).flatMap(CursorProject::ancestors)))
        .or(() -> only(name, context.knownFolders().get().stream()))
        .or(() -> only(name, onDisk(requireNonNull(log.toAbsolutePath().getRoot()), name)));
  }

  private static Optional<String> only(String name, Stream<Path> candidates) {
    List<String> matches =
        candidates
            .map(Path::toString)
            .filter(path -> encode(path).equals(name))
            .distinct()
            .toList();
    return matches.size() == 1 ? Optional.of(matches.getFirst()) : Optional.empty();
  }

  private static Stream<Path> pathsIn(Path log) {
    try (InputStream in = Files.newInputStream(log)) {
      return TOOL_PATH
          .matcher(TextFiles.decode(in.readNBytes(SEARCHED_BYTES)))
          .results()
          .map(match -> match.group(1))
          .filter(path -> path.indexOf(0) < 0)
          .map(Path::of);
    } catch (IOException _) {
      return Stream.empty();
    }
  }

  /** The existing folders whose encoding starts the name. */
  private static Stream<Path> onDisk(Path folder, String name) {
    int known = encode(folder.toString()).length();
    return LogFinder.children(folder).stream()
        .filter(
            child -> {
              String encoded = encode(child.toString());
              return encoded.length() > known
                  && (name + "-").startsWith(encoded + "-")
                  && Files.isDirectory(child);
            })
        .flatMap(child -> Stream.concat(Stream.of(child), onDisk(child, name)));
  }

  private static String encode(String path) {
    return PUNCTUATION.matcher(path).replaceAll(" ").strip().replace(' ', '-');
  }

  private static Stream<Path> ancestors(Path path) {
    return Stream.iterate(path, Objects::nonNull, Path::getParent);
  }
}
