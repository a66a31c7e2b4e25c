package dev.recollect.component.agent.opencode;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.component.transcript.LogFinder;
import dev.recollect.component.transcript.LogNames;
import dev.recollect.component.transcript.LogReading;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.Timestamps;
import dev.recollect.component.transcript.TurnCollector;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Reads OpenCode's first store: a JSON file for each session, each message and each part of one.
 */
final class OpenCodeTree {
  private OpenCodeTree() {}

  /** Whether this is {@code session/PROJECT/ID.json}. */
  static boolean isSession(Path file) {
    return isJson(file) && file.resolveSibling("").resolveSibling("").endsWith("session");
  }

  /** The last message is rewritten when it is complete, while the session's own file may not be. */
  static Optional<Path> lastMessage(Path session) {
    return files(storageOf(session).resolve("message"), LogNames.stem(session)).stream()
        .reduce((_, last) -> last);
  }

  static void read(Path file, TurnCollector turns) {
    RecordValue session = OpenCodeMessages.PARSER.parse(file);
    if (!session.isObject()) {
      turns.skip(LogReading.INVALID);
      return;
    }
    String id = requireNonNullElse(session.textOrNull("id"), LogNames.stem(file));
    OpenCodeMessages messages =
        new OpenCodeMessages(
            turns, id, session.text("parentID"), session.text("directory"), session.text("title"));
    Path storage = storageOf(file);
    files(storage.resolve("message"), id).stream()
        .map(OpenCodeMessages.PARSER::parse)
        .sorted(Comparator.comparingLong(one -> Timestamps.of(one.get("time").get("created"))))
        .forEachOrdered(
            message ->
                messages.accept(
                    message.text("id"),
                    message.text("role"),
                    message,
                    files(storage.resolve("part"), message.text("id")).stream()
                        .map(OpenCodeMessages.PARSER::parse)
                        .toList()));
  }

  private static Path storageOf(Path session) {
    return session.resolveSibling("").resolveSibling("").resolveSibling("");
  }

  /** An id comes from a file's content, so it must not lead out of the store. */
  private static List<Path> files(Path kind, String id) {
    return id.matches("[\\w-]+")
        ? LogFinder.children(kind.resolve(id)).stream().filter(OpenCodeTree::isJson).toList()
        : List.of();
  }

  private static boolean isJson(Path file) {
    return LogNames.inLowerCase(file).endsWith(".json") && !LogNames.of(file).startsWith("._");
  }
}
