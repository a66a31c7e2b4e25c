package dev.recollect.component.agent.gemini;

import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.TextFiles;
import dev.recollect.base.util.Texts;
import dev.recollect.component.transcript.LogNames;
import dev.recollect.component.transcript.ReadContext;
import dev.recollect.component.transcript.RecordValue;
import dev.recollect.component.transcript.TurnContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Works out whose a Gemini CLI log is and where it was written, which its records barely say. */
final class GeminiProject {
  private static final String CHATS = "chats";

  private final Path log;
  private final ReadContext context;
  private String session;
  private boolean subagent;
  private String hash = "";
  private @Nullable String workspace;
  private @Nullable TurnContext speaker;

  GeminiProject(Path log, ReadContext context) {
    this.log = log;
    this.context = context;
    this.session = LogNames.stem(log);
  }

  /** The folder that holds {@code chats}, for a conversation's log or a subagent's. */
  static Optional<Path> folderOf(Path log) {
    return Stream.iterate(log.getParent(), Objects::nonNull, Path::getParent)
        .limit(2)
        .filter(folder -> folder.endsWith(CHATS))
        .findFirst()
        .map(chats -> chats.resolveSibling(""));
  }

  void header(RecordValue fields) {
    session = Objects.requireNonNullElse(fields.textOrNull("sessionId"), session);
    hash = Objects.requireNonNullElse(fields.textOrNull("projectHash"), hash);
    subagent |= fields.text("kind").equals("subagent");
    speaker = null;
  }

  /** Takes the first workspace folder from the context that opens a conversation. */
  boolean sessionContext(String text) {
    String list = Texts.between(text, "**Workspace Directories:**", "\n- **");
    if (workspace != null || !list.startsWith("- ")) {
      return false;
    }
    workspace = Texts.firstLine(list.substring(2));
    speaker = null;
    return true;
  }

  TurnContext turnContext() {
    if (speaker == null) {
      Turn.Place place = new Turn.Place(workingDirectory().orElse(null), null, null, null);
      Path parent = log.getParent();
      boolean nested = parent != null && !parent.endsWith(CHATS) && folderOf(log).isPresent();
      speaker =
          new TurnContext(
              parent != null && nested ? LogNames.of(parent) : session,
              nested || subagent ? session : null,
              place);
    }
    return speaker;
  }

  private Optional<String> workingDirectory() {
    Optional<Path> folder = folderOf(log);
    return folder
        .flatMap(project -> read(project.resolve(".project_root")))
        .or(() -> Optional.ofNullable(workspace))
        .or(() -> folder.flatMap(this::registered))
        .or(
            () ->
                context.knownFolders().get().stream()
                    .map(Path::toString)
                    .filter(this::hasHash)
                    .findFirst());
  }

  /** {@code projects.json}, beside {@code tmp}, gives each project's path its short name. */
  private Optional<String> registered(Path project) {
    try {
      return read(project.resolve("../../projects.json").normalize())
          .map(Json.MAPPER::readTree)
          .stream()
          .flatMap((JsonNode registry) -> registry.path("projects").properties().stream())
          .filter(
              entry ->
                  hasHash(entry.getKey())
                      || LogNames.of(project).equals(entry.getValue().stringValue("")))
          .map(Map.Entry::getKey)
          .findFirst();
    } catch (JacksonException _) {
      return Optional.empty();
    }
  }

  private boolean hasHash(String folder) {
    return Hashes.sha256Hex(folder).equals(hash);
  }

  private static Optional<String> read(Path file) {
    try {
      return Optional.of(TextFiles.read(file).strip()).filter(text -> !text.isEmpty());
    } catch (IOException _) {
      return Optional.empty(); // Older builds wrote neither file.
    }
  }
}
