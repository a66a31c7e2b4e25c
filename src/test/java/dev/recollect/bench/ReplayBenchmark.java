package dev.recollect.bench;

import dev.recollect.base.model.ItemId;
import dev.recollect.base.model.Remark;
import dev.recollect.base.model.Step;
import dev.recollect.base.model.Turn;
import dev.recollect.base.util.Choices;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import dev.recollect.component.git.Git;
import dev.recollect.feature.knowledge.review.ReviewItem;
import dev.recollect.feature.knowledge.review.ReviewOperations;
import dev.recollect.feature.operation.Notices;
import dev.recollect.feature.provenance.FixFinder;
import dev.recollect.frontend.hook.HookHandler;
import dev.recollect.testing.TestHome;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Feeds real histories through the hooks in time order, with only the past visible, and counts what
 * they say. With {@code --samples}, it writes what was said, with its context, for someone else to
 * label. It searches by words alone.
 */
final class ReplayBenchmark implements Benchmark {
  private static final int SAMPLES = 50;
  private static final Pattern TURN_ID = Pattern.compile("\\(id (t\\p{XDigit}{16})\\)");
  private static final Pattern FILES = Pattern.compile("the files that this touches: (.*)");

  private enum Kind {
    BRIEFING,
    FIX,
    WARNING,
    RULE
  }

  /** {@code isLate} marks the later half of a history, on which nothing was tuned. */
  private record Sample(Kind kind, boolean isLate, String text) {}

  private final List<Sample> samples = new ArrayList<>();
  private final List<Double> bytes = new ArrayList<>();
  private final List<Double> waits = new ArrayList<>();
  private final List<Boolean> guesses = new ArrayList<>();
  private int failures;

  @Override
  public void run(Bench bench) throws Exception {
    if (bench.repos == null) {
      bench.report("skipped", "needs --repos");
      return;
    }
    try (Stream<Path> folders = Files.list(bench.repos)) {
      for (Path folder : folders.sorted().toList()) {
        Path git = folder.resolve("repo");
        if (Files.isDirectory(git)
            && Git.in(git, "rev-parse", "--verify", "entire/checkpoints/v1").run().succeeded()) {
          try (TestHome user = new TestHome(bench.newFolder())) {
            new Replay(
                    user,
                    new TimeMachine(
                        git,
                        bench.newFolder(),
                        folder.getFileName().toString().replaceFirst(".*\\+", ""),
                        user))
                .run(bench.quick);
          }
          writeSamples(bench);
        }
      }
    }
    bench.report("conversations with a start and prompts", "%d", bytes.size());
    bench.report(
        "bytes added to a conversation, median",
        "%.0f, at most %.0f",
        Bench.median(bytes),
        Collections.max(bytes));
    bench.report("briefings", "%d", count(Kind.BRIEFING));
    bench.report(
        "before-tool spoke",
        "%d of %d calls, %.2f ms at the median",
        count(Kind.WARNING),
        waits.size(),
        Bench.median(waits) * 1e3);
    bench.report("a fix was offered", "%d of %d failed commands", count(Kind.FIX), failures);
    bench.report(
        "files were named for a first prompt",
        "%d times; one was then edited in %d",
        guesses.size(),
        guesses.stream().filter(right -> right).count());
    bench.report("rules proposed", "%d", count(Kind.RULE));
  }

  private long count(Kind kind) {
    return samples.stream().filter(sample -> sample.kind() == kind).count();
  }

  /** Those of the later halves come first, and the rest only make up the number. */
  private void writeSamples(Bench bench) throws IOException {
    if (bench.samples == null) {
      return;
    }
    for (Kind kind : Kind.values()) {
      List<Sample> all =
          new ArrayList<>(samples.stream().filter(sample -> sample.kind() == kind).toList());
      Collections.shuffle(all, new Random(bench.seed));
      all.sort(Comparator.comparing(sample -> !sample.isLate()));
      write(
          bench.samples.resolve(Choices.label(kind) + ".md"), all.stream().limit(SAMPLES).toList());
      write(
          bench.samples.resolve("tuning").resolve(Choices.label(kind) + ".md"),
          all.stream().filter(sample -> !sample.isLate()).toList());
    }
  }

  private static void write(Path file, List<Sample> chosen) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(
        file,
        IntStream.range(0, chosen.size())
            .mapToObj(
                at ->
                    "## %s %d (%s half)\n\n%s\n"
                        .formatted(
                            Choices.label(chosen.get(at).kind()),
                            at + 1,
                            chosen.get(at).isLate() ? "later" : "earlier",
                            chosen.get(at).text()))
            .collect(Collectors.joining()));
  }

  /** One history. */
  private final class Replay {
    private final TestHome user;
    private final TimeMachine past;
    private final Map<ItemId, List<Turn>> conversations = new HashMap<>();
    private String session = "";
    private int added;

    Replay(TestHome user, TimeMachine past) {
      this.user = user;
      this.past = past;
      past.logs.forEach(
          log -> log.turns().forEach(turn -> conversations.putIfAbsent(turn.id(), log.turns())));
    }

    void run(boolean quick) throws IOException {
      if (quick) {
        past.leaveOutCode();
      }
      int count = 0;
      for (TimeMachine.Recorded log : past.logs) {
        Turn first = log.turns().getFirst();
        if (first.subagent() == null && past.existedAt(log.start())) {
          session = first.session();
          added = 0;
          List<Turn> turns = log.turns().stream().filter(turn -> turn.subagent() == null).toList();
          if (!quick || count++ % 4 == 0) {
            past.goTo(log.start(), first.place().branch());
            talk(log, turns);
            useTools(log, turns);
            bytes.add((double) added);
          } else {
            past.showLogsUpTo(log.start());
            useTools(log, turns);
          }
        }
      }
      past.goTo(
          past.logs.stream()
              .map(TimeMachine.Recorded::end)
              .max(Comparator.naturalOrder())
              .orElseThrow()
              .plusSeconds(1),
          null);
      user.run(user.callerIn(past.root), new ReviewOperations.ListAll(null)).stream()
          .filter(item -> item.kind() == ReviewItem.Kind.RULE)
          .forEach(this::noteRule);
    }

    private void talk(TimeMachine.Recorded log, List<Turn> turns) {
      String briefing = send("session-start", Map.of("source", "startup"));
      note(
          Kind.BRIEFING,
          log.start(),
          briefing,
          () ->
              ReplayText.block(
                      "The earlier conversation that it speaks of",
                      TURN_ID
                          .matcher(briefing)
                          .results()
                          .limit(1)
                          .map(
                              id ->
                                  ReplayText.outline(
                                      conversations.getOrDefault(
                                          ItemId.parse(id.group(1)), List.of()),
                                      3,
                                      420))
                          .collect(Collectors.joining()))
                  + ReplayText.block(
                      "The new conversation, on branch " + turns.getFirst().place().branch(),
                      ReplayText.outline(turns.subList(0, Math.min(2, turns.size())), 1, 300)
                          + "\n"
                          + ReplayText.work(turns)));
      for (Turn turn : turns) {
        if (turn.prompt() != null) {
          FILES
              .matcher(send("prompt", Map.of("prompt", turn.prompt())))
              .results()
              .forEach(
                  named ->
                      guesses.add(
                          Stream.of(named.group(1).split(", ", -1))
                              .anyMatch(
                                  path ->
                                      turns.stream()
                                          .flatMap(one -> one.files().stream())
                                          .anyMatch(file -> file.endsWith(path)))));
        }
      }
    }

    private void useTools(TimeMachine.Recorded log, List<Turn> turns) throws IOException {
      for (Turn turn : turns) {
        for (int at = 0; at < turn.steps().size(); at++) {
          if (turn.steps().get(at) instanceof Step.Command command) {
            runCommand(turn, at, command);
          }
        }
      }
      // A turn keeps only hashes of its larger edits, so these come from the log itself.
      for (Map<String, Object> edit : editsIn(log.file())) {
        note(
            Kind.WARNING,
            log.start(),
            beforeTool(edit),
            () ->
                ReplayText.block(
                        "The edit about to be made", ReplayText.ends(edit.toString(), 1200))
                    + ReplayText.block("Its conversation", ReplayText.outline(turns, 3, 300)));
      }
    }

    private void runCommand(Turn turn, int at, Step.Command command) {
      Map<String, Object> call =
          Map.of("tool_name", "Bash", "tool_input", Map.of("command", command.command()));
      Supplier<String> context =
          () ->
              ReplayText.block("The user's prompt", ReplayText.brief(turn.question(), 250))
                  + ReplayText.block(
                      "The command, and what it printed (%s)".formatted(command.status()),
                      ReplayText.brief(command.command(), 300)
                          + "\n"
                          + ReplayText.ends(command.output(), 1200))
                  + ReplayText.block(
                      "What really happened next, without Recollect",
                      ReplayText.from(turn, at + 1));
      note(Kind.WARNING, turn.time(), beforeTool(call), context);
      if (FixFinder.isFailure(command)) {
        failures++;
        Map<String, Object> failure = new HashMap<>(call);
        failure.put("error", "Exit code 1\n" + command.output());
        note(Kind.FIX, turn.time(), send("tool", failure), context);
      }
    }

    private void noteRule(ReviewItem item) {
      List<List<Turn>> sources =
          item.sources().stream()
              .limit(4)
              .map(
                  id -> {
                    List<Turn> turns = conversations.getOrDefault(id, List.of());
                    int at = turns.stream().map(Turn::id).toList().indexOf(id);
                    return turns.subList(Math.max(0, at - 1), at + 1);
                  })
              .filter(turns -> !turns.isEmpty())
              .toList();
      note(
          Kind.RULE,
          sources.isEmpty() ? Instant.EPOCH : sources.getFirst().getLast().time(),
          item.describe(),
          () ->
              sources.stream()
                  .map(
                      turns ->
                          ReplayText.block(
                              "A source (the last of these turns)",
                              ReplayText.outline(turns, 1, 500)
                                  + "\n"
                                  + turns.getLast().saidBy(Remark.Voice.USER)))
                  .collect(Collectors.joining()));
    }

    private void note(Kind kind, Instant time, String said, Supplier<String> context) {
      if (!said.isEmpty()) {
        samples.add(
            new Sample(
                kind,
                !time.isBefore(past.logs.get(past.logs.size() / 2).start()),
                ReplayText.block("Shown in %s at %s".formatted(past.root.getFileName(), time), said)
                    + context.get()));
      }
    }

    private String beforeTool(Map<String, Object> call) {
      long start = System.nanoTime();
      String said = send("before-tool", call);
      waits.add((System.nanoTime() - start) / 1e9);
      return said;
    }

    private String send(String hook, Map<String, Object> fields) {
      Map<String, Object> payload = new HashMap<>(fields);
      payload.put("session_id", session);
      String reply =
          HookHandler.answer(
              List.of(hook, "--agent", "claude"),
              new ByteArrayInputStream(Json.MAPPER.writeValueAsBytes(payload)),
              user.callerIn(past.root).environment(),
              new Notices(),
              user.runner());
      String said =
          Json.MAPPER.readTree(reply).at("/hookSpecificOutput/additionalContext").asString("");
      added += Texts.bytes(said);
      return said;
    }
  }

  private static List<Map<String, Object>> editsIn(Path log) throws IOException {
    List<Map<String, Object>> edits = new ArrayList<>();
    for (String line :
        Files.readString(log)
            .lines()
            .filter(line -> line.contains("\"tool_use\"") || line.contains("\"apply_patch\""))
            .toList()) {
      try {
        JsonNode record = Json.MAPPER.readTree(line);
        for (JsonNode block : record.at("/message/content")) {
          if (Set.of("Edit", "MultiEdit", "Write").contains(block.path("name").asString(""))) {
            edits.add(Map.of("tool_name", block.path("name"), "tool_input", block.path("input")));
          }
        }
        if (record.at("/payload/name").asString("").equals("apply_patch")) {
          edits.add(
              Map.of(
                  "tool_name",
                  "apply_patch",
                  "tool_input",
                  Map.of("command", record.at("/payload/input").asString(""))));
        }
      } catch (JacksonException _) {
        // A published log may be cut in the middle of a record.
      }
    }
    return edits;
  }
}
