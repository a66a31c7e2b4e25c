package dev.recollect.feature.knowledge.impact;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.error.RecollectException;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.store.LocalState;
import dev.recollect.feature.knowledge.store.Store;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The sums of one store's logs. It reads only what was added since it last looked. Thread-safe. */
final class ImpactTotals {
  private static final int LONGEST_LINE = 1 << 20;

  private record Subject(String project, String id) {}

  private record Latest(String session, String time) {}

  private final Map<String, Long> read = new HashMap<>();
  private final Map<Subject, Set<String>> sessions = new HashMap<>();
  private final Map<Subject, Double> feedback = new HashMap<>();
  private final Map<String, Latest> latest = new HashMap<>();
  private final Set<String> completed = new HashSet<>();

  synchronized void follow(Store store) {
    List<String> logs =
        Stream.of(Impact.SHOWN, Impact.RATED).map(new LocalState(store)::path).toList();
    if (read.isEmpty()
        || logs.stream()
            .anyMatch(
                log -> store.root().resolve(log).toFile().length() < read.getOrDefault(log, 0L))) {
      Stream.of(read, sessions, feedback, latest).forEach(Map::clear);
      completed.clear();
      // Full logs were moved aside under longer names.
      store.names(".runtime", false).stream()
          .map(new LocalState(store)::path)
          .filter(file -> logs.stream().anyMatch(log -> file.startsWith(log + ".")))
          .forEach(file -> readOn(store, file));
    }
    logs.forEach(log -> readOn(store, log));
  }

  /** {@code ids} are the names that the logs may have for one finding. */
  synchronized Impact.Score of(String project, Supplier<List<String>> ids) {
    if (sessions.isEmpty() && feedback.isEmpty()) {
      return Impact.Score.NONE;
    }
    List<Subject> subjects = ids.get().stream().map(id -> new Subject(project, id)).toList();
    Set<String> seenIn =
        subjects.stream()
            .flatMap(one -> sessions.getOrDefault(one, Set.of()).stream())
            .collect(Collectors.toSet());
    return new Impact.Score(
        seenIn.size(),
        (int) seenIn.stream().filter(completed::contains).count(),
        subjects.stream().mapToDouble(one -> feedback.getOrDefault(one, 0.0)).sum());
  }

  synchronized Optional<String> sessionSince(String project, Instant time) {
    return Optional.ofNullable(latest.get(project))
        .filter(last -> last.time().compareTo(time.toString()) > 0)
        .map(Latest::session);
  }

  private void readOn(Store store, String log) {
    long from = read.computeIfAbsent(log, _ -> 0L);
    if (store.root().resolve(log).toFile().length() <= from) {
      return;
    }
    try (InputStream in = new BufferedInputStream(Files.newInputStream(store.resolve(log)))) {
      in.skipNBytes(from);
      // What follows the last line break is still being written.
      ByteArrayOutputStream line = new ByteArrayOutputStream();
      long position = from;
      for (int next = in.read(); next >= 0; next = in.read()) {
        position++;
        if (next == '\n') {
          count(line.toString(UTF_8));
          line.reset();
          read.put(log, position);
        } else if (line.size() < LONGEST_LINE) {
          line.write(next);
        }
      }
    } catch (IOException e) {
      throw RecollectException.cannot("read", store.root().resolve(log), e);
    }
  }

  private void count(String line) {
    try {
      JsonNode row = JsonAndYaml.JSON.readTree(line.replace("\uFEFF", ""));
      Subject subject =
          new Subject(row.path("project").asString(""), row.path("findingId").asString(""));
      String session = row.path("sessionId").asString("");
      if (row.path("taskCompleted").asBoolean(false)) {
        completed.add(session);
      }
      if (row.path("weight").isNumber()) {
        feedback.merge(subject, row.path("weight").asDouble(), Double::sum);
      } else if (!subject.id().isEmpty()) {
        sessions.computeIfAbsent(subject, _ -> new HashSet<>()).add(session);
        latest.put(subject.project(), new Latest(session, row.path("timestamp").asString("")));
      }
    } catch (JacksonException _) {
      // A line that a crash cut short counts for nothing.
    }
  }
}
