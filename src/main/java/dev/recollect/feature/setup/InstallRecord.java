package dev.recollect.feature.setup;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.model.Agent;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.TextFiles;
import dev.recollect.component.agent.spi.Installation;
import dev.recollect.component.wiring.RemovedEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * What {@code init} did, kept in the data home so that {@code uninstall} can take back just that.
 *
 * @param tools the MCP tool set that was registered
 * @param wrapped the agents that were given a wrapper on request
 * @param folders the folders that had to be made
 * @param permitted whether the user agreed that the read-only tools run unasked
 * @param revision the {@link Wiring#REVISION} that last brought all agents up to date
 */
record InstallRecord(
    Set<Agent> apps,
    Set<Agent> wrapped,
    String tools,
    @Nullable String launcher,
    Map<String, Touched> files,
    Set<String> folders,
    @Nullable Boolean permitted,
    @Nullable Integer revision) {

  /**
   * One file.
   *
   * @param backup its copy from before the first change; null if it did not exist
   * @param written a hash of what we wrote last, or nothing once the copy is out of date
   * @param switchedOff the replaced tools' entries
   * @param replaced the user's own registration of Recollect
   */
  record Touched(
      @Nullable String backup,
      String written,
      List<RemovedEntry> switchedOff,
      List<RemovedEntry> replaced) {}

  static InstallRecord read(Environment environment) {
    return load(folder(environment).resolve("installed.json"), InstallRecord.class)
        .orElseGet(
            () ->
                new InstallRecord(
                    new TreeSet<>(),
                    new TreeSet<>(),
                    "core",
                    null,
                    new LinkedHashMap<>(),
                    new HashSet<>(),
                    null,
                    Wiring.REVISION));
  }

  static <T> Optional<T> load(Path file, Class<T> type) {
    try {
      return Optional.ofNullable(Json.MAPPER.readValue(TextFiles.read(file), type));
    } catch (NoSuchFileException _) {
      return Optional.empty();
    } catch (IOException | JacksonException _) {
      throw new RecollectException(
          file + " cannot be read; delete it, and run `recollect init` again");
    }
  }

  static Path folder(Environment environment) {
    return environment.dataHome().resolve("setup");
  }

  static Path backups(Environment environment) {
    return folder(environment).resolve("backups");
  }

  static String hash(String text) {
    return Hashes.hex(Hashes.of(text));
  }

  InstallRecord registering(Path program, String set, boolean permits) {
    return new InstallRecord(
        apps, wrapped, set, program.toString(), files, folders, permits || isPermitted(), revision);
  }

  InstallRecord upToDate() {
    return new InstallRecord(
        apps, wrapped, tools, launcher, files, folders, permitted, Wiring.REVISION);
  }

  Installation installation(Environment environment, Path program) {
    return new Installation(environment, program, tools, isPermitted());
  }

  private boolean isPermitted() {
    return Boolean.TRUE.equals(permitted);
  }

  /** Notes the folders that writing this file is about to make. */
  void noteFoldersOf(Path file) {
    Stream.iterate(
            file.getParent(), folder -> folder != null && !Files.exists(folder), Path::getParent)
        .forEach(folder -> folders.add(folder.toString()));
  }

  void save(Environment environment) {
    store(folder(environment).resolve("installed.json"), this);
  }

  static void store(Path file, Record value) {
    try {
      TextFiles.write(file, Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(value));
    } catch (IOException e) {
      throw new RecollectException("%s cannot be written: %s".formatted(file, UserFile.reason(e)));
    }
  }
}
