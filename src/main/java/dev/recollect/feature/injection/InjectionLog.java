package dev.recollect.feature.injection;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.Agent;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.TextFiles;
import dev.recollect.component.agent.spi.HookEvent;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * What each conversation was given, in a small file of its own. It is not in the archive, whose
 * writer may be busy for longer than a hook can wait.
 */
final class InjectionLog {
  private static final Duration KEPT = Duration.ofDays(90);

  /**
   * @param source why a session started, such as {@code compact}; else empty
   * @param reasons one for each id; null in a record of an earlier release
   * @param trigger the start of the prompt or command, masked, or the file to be edited; null once
   *     forgotten
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Line(
      Instant time,
      Agent agent,
      String session,
      @Nullable String subagent,
      long project,
      HookEvent hook,
      String source,
      List<ItemId> ids,
      @Nullable List<InjectionReason> reasons,
      @Nullable String trigger) {
    /** An agent that loads another's settings too fires each hook twice, within moments. */
    private static final Duration SAME_EVENT = Duration.ofSeconds(30);

    @JsonIgnore
    boolean isRecent() {
      return time.plus(SAME_EVENT).isAfter(Instant.now());
    }

    List<Memory> memories() {
      return IntStream.range(0, ids.size())
          .mapToObj(
              at ->
                  new Memory(
                      ids.get(at),
                      reasons == null || at >= reasons.size()
                          ? InjectionReason.usualFor(hook)
                          : reasons.get(at)))
          .toList();
    }

    Line withoutTrigger() {
      return new Line(time, agent, session, subagent, project, hook, source, ids, reasons, null);
    }
  }

  private final Path folder;

  InjectionLog(Environment environment) {
    folder = environment.dataHome().resolve("injections");
  }

  List<Line> of(String session) {
    return read(fileOf(session));
  }

  /** Every conversation's lines, the last active conversation first. */
  Stream<List<Line>> all() {
    return files().stream()
        .map(file -> Map.entry(file.toPath(), file.lastModified()))
        .sorted(Map.Entry.<Path, Long>comparingByValue().reversed())
        .map(file -> read(file.getKey()));
  }

  void add(Line line) {
    try {
      Files.createDirectories(folder);
      // The line break goes first, so that a line torn by a crash spoils no other.
      Files.writeString(
          fileOf(line.session()),
          "\n" + Json.MAPPER.writeValueAsString(line),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw RecollectException.cannot("write", folder, e);
    }
  }

  void drop(String session) {
    try {
      Files.deleteIfExists(fileOf(session));
    } catch (IOException e) {
      throw RecollectException.cannot("delete", fileOf(session), e);
    }
  }

  /** Erases the recorded prompts and commands of these lines. */
  void eraseTriggers(Predicate<Line> unwanted) {
    all()
        .filter(
            lines -> lines.stream().anyMatch(line -> line.trigger() != null && unwanted.test(line)))
        .forEach(
            lines -> {
              drop(lines.getFirst().session());
              lines.forEach(line -> add(unwanted.test(line) ? line.withoutTrigger() : line));
            });
  }

  void dropOld() {
    long limit = Instant.now().minus(KEPT).toEpochMilli();
    files().stream().filter(file -> file.lastModified() < limit).forEach(File::delete);
  }

  private List<File> files() {
    return List.of(requireNonNullElse(folder.toFile().listFiles(), new File[0]));
  }

  private Path fileOf(String session) {
    return folder.resolve(Hashes.hex(Hashes.of(session)) + ".jsonl");
  }

  private static List<Line> read(Path file) {
    return TextFiles.readIfPresent(file)
        .lines()
        .filter(line -> !line.isBlank())
        .flatMap(InjectionLog::parse)
        .toList();
  }

  private static Stream<Line> parse(String line) {
    try {
      return Stream.of(Json.MAPPER.readValue(line, Line.class));
    } catch (JacksonException _) {
      return Stream.empty();
    }
  }
}
