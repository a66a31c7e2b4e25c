package dev.recollect.bench;

import dev.recollect.base.util.Json;
import dev.recollect.testing.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Retrieval on the labelled sets: each source alone, all of them in one index, and the peers. */
final class QualityBenchmark implements Benchmark {
  private final Map<String, DoubleSummaryStatistics> scores = new TreeMap<>();

  @Override
  public void run(Bench bench) throws Exception {
    if (bench.sets == null) {
      bench.report("skipped", "give --sets");
      return;
    }
    Map<Trial, String> projects = trials(bench);
    // Conversations share their projects with the code, and solved issues are in view everywhere,
    // so every query meets every source.
    Product mixed = bench.newUser();
    for (Map.Entry<Trial, String> trial : projects.entrySet()) {
      trial.getKey().load(mixed, mixed.home().resolve(trial.getValue()));
    }
    mixed.run("index", "--source", "agent", "--wait");
    projects.forEach(
        (trial, project) ->
            ask(
                mixed,
                trial,
                trial instanceof Trial.Issues ? "all" : project,
                "all sources in one index"));
    mixed.close();

    for (Trial trial : projects.keySet()) {
      Product user = bench.newUser();
      copyVectors(mixed, user);
      trial.load(user, user.home().resolve(projects.get(trial)));
      user.run("index", "--source", "agent", "--wait");
      ask(user, trial, "all", "alone");
      user.run("config", "set", "model", "none");
      ask(user, trial, "all", "alone, without a model");
      user.close();
      askPeers(bench, trial);
    }
    scores.forEach(
        (name, score) ->
            bench.report(name, "%.3f over %d queries", score.getAverage(), score.getCount()));
  }

  /** Each trial with the name of its project. */
  private static Map<Trial, String> trials(Bench bench) throws IOException {
    Map<Trial, String> trials = new LinkedHashMap<>();
    if (bench.repos != null) {
      Path folder = bench.sets.resolve("semble-code");
      Map<String, List<LabelledSet.Row>> queries =
          LabelledSet.by("group", LabelledSet.read(folder, "qrels.tsv").queries());
      for (JsonNode repo : Json.MAPPER.readTree(folder.resolve("repos.json"))) {
        String name = repo.path("url").asString().replaceFirst(".*/([^/]+)/([^/]+)\\.git", "$1+$2");
        trials.put(
            new Trial.Code(
                bench.repos.resolve(name).resolve("repo").toAbsolutePath(),
                repo.path("revision").asString(),
                repo.path("benchmark_root").isString()
                    ? repo.path("benchmark_root").asString()
                    : ".",
                queries.get(repo.path("name").asString())),
            "project" + trials.size());
      }
    }
    LabelledSet talks = LabelledSet.read(bench.sets.resolve("locomo"), "qrels_session.tsv");
    int number = 0;
    for (Map.Entry<String, List<LabelledSet.Row>> group :
        LabelledSet.by("group", talks.corpus()).entrySet()) {
      trials.put(
          new Trial.Conversations(
              group.getValue(),
              LabelledSet.by("group", talks.queries()).get(group.getKey()),
              talks.answers()),
          "project" + number++);
    }
    LabelledSet bugs = LabelledSet.read(bench.sets.resolve("gitbugs-duplicates"), "qrels.tsv");
    trials.put(new Trial.Issues(bugs.corpus(), bugs.queries(), bugs.answers()), "issues");
    return trials;
  }

  /** Vectors are cached by the hash of their text, so this changes nothing but the wait. */
  private static void copyVectors(Product from, Product to) throws IOException {
    Path folder = Files.createDirectories(to.dataHome().resolve("vectors"));
    try (Stream<Path> files = Files.list(from.dataHome().resolve("vectors"))) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve(file.getFileName()));
      }
    }
  }

  private void ask(Product user, Trial trial, String repo, String system) {
    String requests =
        trial.queries().stream()
            .map(
                query ->
                    Json.MAPPER.writeValueAsString(
                            Map.of("query", query.text(), "k", trial.depth(), "repo", repo))
                        + "\n")
            .collect(Collectors.joining());
    Iterator<String> replies =
        user.callIn(user.home(), requests, "search", "--batch").out().lines().iterator();
    score(
        trial,
        system,
        _ -> Json.MAPPER.readTree(replies.next()).required("hits").valueStream().toList());
  }

  private void askPeers(Bench bench, Trial trial) throws IOException {
    Optional<Peer> deja = Peer.of(bench, "deja");
    Optional<Peer> semble = Peer.of(bench, "semble");
    if (trial instanceof Trial.Conversations talks && deja.isPresent()) {
      talks.writeLogs(deja.get().home(), deja.get().home().resolve("project"));
      score(
          trial,
          "deja-vu",
          query ->
              Json.MAPPER
                  .readTree(deja.get().run("search", "--json", "--limit", "20", query).out())
                  .path("hits")
                  .valueStream()
                  .<JsonNode>map(
                      hit -> Json.MAPPER.createObjectNode().set("session", hit.at("/session/id")))
                  .toList());
    }
    if (trial instanceof Trial.Code code && semble.isPresent()) {
      Path project = semble.get().home().resolve("project");
      code.unpack(semble.get().user(), project);
      score(
          trial,
          "semble",
          query ->
              Json.MAPPER
                  .readTree(semble.get().run("search", "-k", "10", query, project.toString()).out())
                  .path("results")
                  .valueStream()
                  .<JsonNode>map(hit -> hit.asObject().set("path", hit.path("file_path")))
                  .toList());
    }
  }

  private void score(Trial trial, String system, Function<String, List<JsonNode>> search) {
    for (LabelledSet.Row query : trial.queries()) {
      trial
          .judge(query, search.apply(query.text()))
          .forEach(
              (measure, score) ->
                  scores
                      .computeIfAbsent(measure + ", " + system, _ -> new DoubleSummaryStatistics())
                      .accept(score));
    }
  }
}
