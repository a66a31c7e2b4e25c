package dev.recollect.bench;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import dev.recollect.testing.McpSession;
import dev.recollect.testing.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Questions about real coding histories, judged by what the agent would be shown. */
final class RealQuestionsBenchmark implements Benchmark {
  /** {@code keys} are strings from the agent's answer, any one of which shows it. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  record Question(String repo, String session, String question, List<String> keys) {
    boolean isAnsweredBy(String text) {
      return keys.stream().map(Question::plain).anyMatch(plain(text)::contains);
    }

    private static String plain(String text) {
      return Texts.oneLine(text.replaceAll("[`*]", "")).toLowerCase(Locale.ROOT);
    }
  }

  /** A program under test: how it is started, and how it names a question's first conversation. */
  private record Memory(
      String name,
      Product user,
      String program,
      List<String> hook,
      BiFunction<Path, String, String> firstSession) {
    String hook(Path folder, String prompt) {
      String event =
          Json.MAPPER.writeValueAsString(
              Map.of(
                  "session_id",
                  UUID.randomUUID().toString(),
                  "prompt",
                  prompt,
                  "cwd",
                  folder.toString()));
      String reply =
          user.execute(
                  folder,
                  event,
                  Stream.concat(Stream.of(program), hook.stream()).toArray(String[]::new))
              .out();
      return Json.MAPPER.readTree(reply).at("/hookSpecificOutput/additionalContext").asString("");
    }

    McpSession mcp(Path folder) throws IOException {
      return Bench.mcp(user, program, folder);
    }
  }

  private record Outcome(
      boolean first, boolean recalled, boolean reminded, boolean spokeElsewhere) {}

  @Override
  public void run(Bench bench) throws Exception {
    if (bench.sets == null || bench.repos == null) {
      bench.report("skipped", "it needs --sets and --repos");
      return;
    }
    List<Question> questions =
        Files.readAllLines(bench.sets.resolve("real-questions/questions.jsonl")).stream()
            .map(line -> Json.MAPPER.readValue(line, Question.class))
            .toList();
    Product user = bench.newUser().set("RECOLLECT_HOOK_TIMEOUT_MS", "60000");
    Map<String, Path> folders = new TreeMap<>();
    for (String repo : questions.stream().map(Question::repo).distinct().toList()) {
      Path git = bench.repos.resolve(repo.replace('/', '+')).resolve("repo");
      folders.put(
          repo,
          new EntireCheckpoints(git, user.home(), repo.substring(repo.indexOf('/') + 1)).root);
    }
    Memory ours =
        new Memory(
            "Recollect",
            user,
            user.launcher().toString(),
            List.of("hook", "prompt"),
            (folder, question) ->
                user.jsonIn(folder, "search", "--type", "agent_turn", question)
                    .at("/hits/0/session")
                    .asString(""));
    double seconds = indexAll(user, folders, "--no-embed");
    bench.report("ready by words", "%.0f s", seconds);
    measure(bench, questions, folders, ours);
    seconds += indexAll(user, folders, "--wait");
    // Embedding is paused, and the clock stopped, while the questions are asked.
    user.run("index", "--no-embed");
    bench.report("ready by meaning", "%.0f s", seconds);
    measure(bench, questions, folders, ours);
    seconds += Bench.seconds(() -> awaitRefinement(user));
    bench.report("every estimate refined", "%.0f s", seconds);
    measure(bench, questions, folders, ours);
    Optional<Peer> deja = Peer.of(bench, "deja");
    if (deja.isPresent()) {
      Peer peer = deja.get();
      peer.shareLogsOf(user);
      bench.report("deja-vu is ready", "%.0f s", peer.run("index").seconds());
      measure(
          bench,
          questions,
          folders,
          new Memory(
              "deja-vu",
              peer.user(),
              peer.executable().toString(),
              List.of("hook-prompt"),
              (folder, question) ->
                  Json.MAPPER
                      .readTree(
                          peer.run(
                                  "search",
                                  "--json",
                                  "--project",
                                  folder.getFileName().toString(),
                                  question.replaceAll("(^| )-+", "$1"))
                              .out())
                      .at("/hits/0/session/id")
                      .asString("")));
    }
  }

  private static double indexAll(Product user, Map<String, Path> folders, String option)
      throws Exception {
    return Bench.seconds(
        () -> folders.values().forEach(folder -> user.runIn(folder, "index", option)));
  }

  private static void awaitRefinement(Product user) throws InterruptedException {
    user.run("index");
    while (user.json("stats").at("/vectors/estimated").asInt() > 0) {
      Thread.sleep(Duration.ofSeconds(5));
    }
  }

  private static void measure(
      Bench bench, List<Question> questions, Map<String, Path> folders, Memory memory)
      throws IOException {
    List<Outcome> outcomes = new ArrayList<>();
    for (Map.Entry<String, Path> repo : folders.entrySet()) {
      Path folder = repo.getValue();
      List<Path> others = folders.values().stream().filter(other -> !other.equals(folder)).toList();
      try (McpSession mcp = memory.mcp(folder)) {
        for (Question asked :
            questions.stream().filter(one -> one.repo().equals(repo.getKey())).toList()) {
          outcomes.add(
              new Outcome(
                  memory.firstSession().apply(folder, asked.question()).equals(asked.session()),
                  asked.isAnsweredBy(mcp.text("recall", Map.of("query", asked.question()))),
                  asked.isAnsweredBy(memory.hook(folder, asked.question())),
                  !memory
                      .hook(others.get(outcomes.size() % others.size()), asked.question())
                      .isEmpty()));
        }
      }
    }
    report(bench, memory.name() + ": right conversation first", outcomes, Outcome::first);
    report(bench, memory.name() + ": recall shows the answer", outcomes, Outcome::recalled);
    report(bench, memory.name() + ": the hook shows it", outcomes, Outcome::reminded);
    report(bench, memory.name() + ": speaks in another project", outcomes, Outcome::spokeElsewhere);
  }

  private static void report(
      Bench bench, String measure, List<Outcome> outcomes, Predicate<Outcome> holds) {
    bench.report(
        measure,
        "%.3f of %d",
        (double) outcomes.stream().filter(holds).count() / outcomes.size(),
        outcomes.size());
  }
}
