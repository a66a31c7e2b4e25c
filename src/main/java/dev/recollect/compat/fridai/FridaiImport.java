package dev.recollect.compat.fridai;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Agent;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.Remark;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import dev.recollect.component.archive.ItemSelection;
import dev.recollect.component.transcript.ForeignDatabase;
import dev.recollect.feature.indexing.ItemImporter;
import dev.recollect.feature.knowledge.format.EntryKeys;
import dev.recollect.feature.knowledge.format.JsonAndYaml;
import dev.recollect.feature.knowledge.format.NotesFile;
import dev.recollect.feature.knowledge.store.KnowledgeOperation;
import dev.recollect.feature.knowledge.store.ProjectFolder;
import dev.recollect.feature.knowledge.store.StoreAccess;
import dev.recollect.feature.operation.CommandLineField.Positional;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Brings over what only fridai's database holds: its notes, and the turns whose logs are gone. */
public final class FridaiImport {
  private static final String DONE = "imported/fridai.txt";
  private static final int PAGE = 500;
  private static final Pattern UUID_AT_END =
      Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}$");

  /** {@code inLogs} counts the turns that are read, more fully, from the agents' own logs. */
  public record Request(
      @Positional("PATH") @Help("Default: FRIDAI_HOME, else ~/.fridai") @Nullable String path)
      implements KnowledgeOperation.Change<Result> {
    @Override
    public Result run(StoreAccess access) {
      return FridaiImport.run(access, path);
    }
  }

  public record Result(int notes, int turns, int inLogs, int unchanged, List<String> problems) {}

  private record Row(String id, String repo, String text, Instant time, JsonNode meta) {}

  private record TurnTime(Agent agent, long second) {}

  private final StoreAccess access;
  private final ForeignDatabase database;
  private final List<String> problems = new ArrayList<>();
  private int notes;
  private int offered;
  private int inLogs;
  private int unchanged;

  private FridaiImport(StoreAccess access, ForeignDatabase database) {
    this.access = access;
    this.database = database;
  }

  /**
   * The path is fridai's home or its database; without one, {@code FRIDAI_HOME} or {@code
   * ~/.fridai}.
   */
  public static Result run(StoreAccess access, @Nullable String path) {
    access.requireWritable();
    Environment environment = access.caller().environment();
    Path given =
        environment.resolve(
            path != null ? path : environment.variable("FRIDAI_HOME").orElse("~/.fridai"));
    Path file = Files.isRegularFile(given) ? given : given.resolve("index.db");
    try (ForeignDatabase database = ForeignDatabase.open(file)) {
      FridaiImport run = new FridaiImport(access, database);
      int turns = run.turns();
      run.notes();
      return new Result(
          run.notes, turns, run.inLogs, run.unchanged + run.offered - turns, run.problems);
    } catch (IOException | UncheckedIOException e) {
      throw new RecollectException(
          "%s is %s; give fridai's home, which holds index.db"
              .formatted(
                  file, Files.exists(file) ? "damaged, or not fridai's database" : "missing"),
          e);
    }
  }

  /** The ids are remembered, so that a note removed here does not come back. */
  private void notes() {
    Set<String> done = access.local().read(DONE).text().lines().collect(Collectors.toSet());
    rows(
        "note",
        row -> {
          String key = EntryKeys.of("fridai", row.id());
          if (done.contains(key) || row.text().isBlank()) {
            unchanged++;
            return;
          }
          ProjectFolder projectFolder =
              row.repo().isBlank()
                  ? access.global()
                  : access.projectFolderFor(
                      access
                          .storage()
                          .projects()
                          .catalog()
                          .withName(row.repo())
                          .map(Project::name)
                          .orElseGet(() -> ProjectFolder.nameFor(row.repo())));
          LocalDateTime when = LocalDateTime.ofInstant(row.time(), ZoneOffset.UTC);
          notes +=
              access.write(
                  projectFolder,
                  "import_fridai",
                  writer -> {
                    writer.edit(
                        "notes/" + when.toLocalDate() + ".md",
                        file ->
                            NotesFile.read(file).stream().anyMatch(note -> note.key().equals(key))
                                ? file
                                : NotesFile.add(
                                    file,
                                    projectFolder.name(),
                                    when,
                                    key,
                                    writer.mask(row.text().strip())));
                    writer.log(key);
                    return 1;
                  });
          access.local().append(DONE, key);
        });
  }

  private int turns() throws IOException {
    Set<String> logs =
        !database.has("index_state")
            ? Set.of()
            : database.rows("SELECT key FROM index_state").stream()
                .map(List::getFirst)
                .filter(key -> key.matches("(?:agent|codex|gemini):.*"))
                .map(key -> new File(key.substring(key.indexOf(':') + 1)))
                .filter(File::isFile)
                .map(log -> log.getName().replaceFirst("\\.[^.]*$", ""))
                .collect(Collectors.toSet());
    // A log may have been read here before it expired.
    Set<TurnTime> known = new HashSet<>();
    access
        .storage()
        .archive()
        .scan(
            ItemSelection.ALL.ofType(SourceType.AGENT_TURN),
            stored -> {
              if (stored.item() instanceof Turn turn
                  && !turn.id().equals(idOf(turn.session(), turn.time()))) {
                known.add(new TurnTime(turn.agent(), turn.time().getEpochSecond()));
              }
            });
    Map<String, Integer> positions = new HashMap<>();
    return new ItemImporter(access.storage())
        .receive(
            access.caller(),
            sink -> {
              rows(
                  "agent_turn",
                  row -> {
                    String log = row.meta().path("session_id").asString(row.id());
                    Turn turn = turnOf(row, log, positions.merge(log, 1, Integer::sum) - 1);
                    if (logs.contains(log)
                        || known.contains(
                            new TurnTime(turn.agent(), turn.time().getEpochSecond()))) {
                      inLogs++;
                    } else {
                      offered++;
                      sink.add(
                          turn, JsonAndYaml.text(row.meta().path("session_title")).orElse(null));
                    }
                  });
              return sink.written(SourceType.AGENT_TURN);
            });
  }

  /**
   * fridai's files are those read as well as those edited, and its commits are guesses by time, so
   * neither is taken.
   */
  private static Turn turnOf(Row row, String log, int position) {
    JsonNode meta = row.meta();
    String session =
        UUID_AT_END.matcher(log).results().map(MatchResult::group).findFirst().orElse(log);
    Turn.Place place =
        new Turn.Place(
            JsonAndYaml.text(meta.path("cwd")).orElse(null),
            JsonAndYaml.text(meta.path("branch")).orElse(null),
            null,
            null);
    return new Turn(
        idOf(session, row.time()),
        Agent.parse(meta.path("agent").asString("claude")),
        session,
        null,
        position,
        row.time(),
        row.time(),
        place,
        meta.path("question").asString(row.text()),
        null,
        Remark.ofAnswer(meta.path("answer").asString(""), 0),
        List.of(),
        List.of(),
        false);
  }

  private static ItemId idOf(String session, Instant time) {
    return ItemId.of(SourceType.AGENT_TURN, "fridai", session, time.toString());
  }

  /** Oldest first, a page at a time. A row that cannot be read is reported, and costs no other. */
  private void rows(String type, Consumer<Row> consumer) {
    try {
      List<List<String>> ids =
          database.rows(
              "SELECT rowid FROM documents WHERE source_type = ? ORDER BY ts, rowid", type);
      for (int from = 0; from < ids.size(); from += PAGE) {
        String page =
            ids.subList(from, Math.min(ids.size(), from + PAGE)).stream()
                .map(List::getFirst)
                .collect(Collectors.joining(","));
        for (List<String> row :
            database.rows(
                "SELECT id, repo, text, ts, meta_json FROM documents WHERE rowid IN ("
                    + page
                    + ") ORDER BY ts, rowid")) {
          try {
            consumer.accept(
                new Row(
                    row.get(0),
                    row.get(1),
                    row.get(2),
                    OffsetDateTime.parse(row.get(3)).toInstant(),
                    Json.MAPPER.readTree(row.get(4))));
          } catch (DateTimeException | JacksonException | UsageException e) {
            problems.add(
                row.getFirst()
                    + ": "
                    + Texts.cut(Texts.firstLine(String.valueOf(e.getMessage())), 120));
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
