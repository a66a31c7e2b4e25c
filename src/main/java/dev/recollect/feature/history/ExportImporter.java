package dev.recollect.feature.history;

import static java.util.Objects.requireNonNullElse;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.model.Commit;
import dev.recollect.base.model.Item;
import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Project;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.model.SourceType;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.BoundedReads;
import dev.recollect.base.util.Help;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.TextFiles;
import dev.recollect.feature.indexing.ItemImporter;
import dev.recollect.feature.indexing.Storage;
import dev.recollect.feature.issue.LocalIssues;
import dev.recollect.feature.operation.Caller;
import dev.recollect.feature.operation.CommandLineField.Positional;
import dev.recollect.feature.operation.Operation;
import dev.recollect.feature.operation.OperationContext;
import dev.recollect.feature.search.hit.IssueHits;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The {@code import recollect} operation: merges another machine's {@code export}. */
public final class ExportImporter {
  public record Request(
      @Positional("PATH") @Help("A file written by `recollect export`") String path)
      implements Operation<Result>, Operation.Write {
    @Override
    public Result run(OperationContext context) {
      return new ExportImporter(context.get(Storage.class), context.get(LocalIssues.class)::merge)
          .importExport(context.caller(), this);
    }
  }

  /**
   * @param derived counts code, which is indexed from the repositories and not imported
   * @param notes counts written knowledge, which travels as its files
   */
  public record Result(
      int turns,
      int commits,
      int issues,
      int unchanged,
      int derived,
      int notes,
      List<String> problems) {}

  /** What a line has beyond its item's own fields. */
  @com.fasterxml.jackson.annotation.JsonIgnoreProperties(ignoreUnknown = true)
  record Envelope(
      @Nullable String repo,
      @Nullable List<Project.Alias> repoAliases,
      @Nullable String sessionTitle) {}

  private final Storage storage;

  private final ToIntFunction<List<SolvedIssue>> mergeIssues;

  /** Solved issues may need new ids, so their registry merges them, and says how many were new. */
  public ExportImporter(Storage storage, ToIntFunction<List<SolvedIssue>> mergeIssues) {
    this.mergeIssues = mergeIssues;
    this.storage = storage;
  }

  public Result importExport(Caller caller, Request request) {
    Path file = caller.environment().resolve(request.path());
    if (!Files.isRegularFile(file)) {
      throw new RecollectException(
          "%s is not a file; make one on the other machine with `recollect export > FILE`"
              .formatted(file));
    }
    return new ItemImporter(storage)
        .receive(
            caller,
            arrivals -> {
              List<String> problems = new ArrayList<>();
              List<SolvedIssue> issues = new ArrayList<>();
              int read = 0;
              List<SourceType> passedOver = new ArrayList<>();
              try (BufferedReader lines = TextFiles.open(file)) {
                int number = 0;
                for (String line = BoundedReads.line(lines);
                    line != null;
                    line = BoundedReads.line(lines)) {
                  number++;
                  try {
                    if (!line.isBlank()) {
                      JsonNode item = Json.MAPPER.readTree(line);
                      SourceType type = ItemId.parse(item.path("id").asString("")).type();
                      if (type == SourceType.CODE || type == SourceType.NOTE) {
                        passedOver.add(type);
                      } else {
                        take(type, item, arrivals, issues);
                        read++;
                      }
                    }
                  } catch (JacksonException | UsageException | IllegalArgumentException _) {
                    problems.add(
                        "line %d is not an item from `recollect export`".formatted(number));
                  }
                }
              } catch (IOException e) {
                throw RecollectException.cannot("read", file, e);
              }
              if (read + passedOver.size() == 0 && !problems.isEmpty()) {
                throw new RecollectException(
                    "%s: %s, and neither is any other".formatted(file, problems.getFirst()));
              }
              int turns = arrivals.written(SourceType.AGENT_TURN);
              int commits = arrivals.written(SourceType.COMMIT);
              int merged = issues.isEmpty() ? 0 : mergeIssues.applyAsInt(issues);
              return new Result(
                  turns,
                  commits,
                  merged,
                  read - turns - commits - merged,
                  Collections.frequency(passedOver, SourceType.CODE),
                  Collections.frequency(passedOver, SourceType.NOTE),
                  problems);
            });
  }

  private static void take(
      SourceType type, JsonNode line, ItemImporter.ItemSink arrivals, List<SolvedIssue> issues) {
    if (type == SourceType.ISSUE) {
      IssueHits.ownIssueIn(line).ifPresent(issues::add);
      return;
    }
    List<String> required =
        type == SourceType.COMMIT
            ? List.of("sha", "subject", "body", "author", "time", "author_time", "files")
            : List.of(
                "agent", "session", "time", "end_time", "place", "answer", "steps", "commits_made");
    if (!required.stream().allMatch(line::hasNonNull)) {
      throw new IllegalArgumentException("a field is missing");
    }
    Item item =
        type == SourceType.COMMIT
            ? Json.MAPPER.treeToValue(line, Commit.class)
            : Json.MAPPER.treeToValue(line, Turn.class);
    Envelope envelope = Json.MAPPER.treeToValue(line, Envelope.class);
    arrivals.add(
        item,
        requireNonNullElse(envelope.repo(), ""),
        requireNonNullElse(envelope.repoAliases(), List.of()),
        envelope.sessionTitle());
  }
}
