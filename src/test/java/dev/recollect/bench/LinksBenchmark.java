package dev.recollect.bench;

import dev.recollect.base.util.Json;
import dev.recollect.testing.Product;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * Commit-to-conversation links on real history, against the commits' own trailers and fridai's
 * rule.
 */
final class LinksBenchmark implements Benchmark {
  private static final List<String> REPOSITORIES = List.of("entireio+git-sync", "entireio+cli");
  private static final Duration FRIDAI_WINDOW = Duration.ofHours(3);

  private record Pair(String sha, String session) {}

  @Override
  public void run(Bench bench) throws Exception {
    for (String name : REPOSITORIES) {
      if (bench.repos == null || !Files.isDirectory(bench.repos.resolve(name))) {
        bench.report(name, "skipped: --repos has no %s/repo", name);
        continue;
      }
      Product user = bench.newUser().set("RECOLLECT_MODEL", "none");
      EntireCheckpoints truth =
          new EntireCheckpoints(bench.repos.resolve(name).resolve("repo"), user.home(), "work");
      truth.hideTrailers();
      user.runIn(truth.root, "index");
      List<JsonNode> turns = export(user, "agent_turn");
      List<JsonNode> commits = export(user, "commit");
      bench.report(
          name,
          "%d logs, %d turns, %d commits, %d with a checkpoint",
          truth.logs,
          turns.size(),
          commits.size(),
          truth.named.size());
      score(bench, "all links", links(turns, _ -> true), truth);
      score(
          bench,
          "proven links",
          links(turns, link -> link.path("certainty").asString().equals("proven")),
          truth);
      for (String basis : List.of("hash", "subject", "lines", "files")) {
        score(
            bench,
            "by " + basis,
            links(turns, link -> link.path("basis").asString().equals(basis)),
            truth);
      }
      score(bench, "fridai's rule", byFridaisRule(turns, commits), truth);
      explain(bench, turns, commits, truth);
      user.close();
    }
  }

  /**
   * A trailer names every conversation that was open, reviews and idle ones included, and on a
   * squash merge it leaves out most of those that wrote its lines. These two figures show how much
   * of the gap that accounts for.
   */
  private static void explain(
      Bench bench, List<JsonNode> turns, List<JsonNode> commits, EntireCheckpoints truth) {
    Set<Pair> links = links(turns, _ -> true);
    Map<String, List<JsonNode>> bySession =
        turns.stream().collect(Collectors.groupingBy(turn -> turn.path("session").asString()));
    List<Pair> worked =
        commits.stream()
            .flatMap(
                commit ->
                    truth.findable.getOrDefault(commit.path("sha").asString(), Set.of()).stream()
                        .filter(
                            session ->
                                bySession.getOrDefault(session, List.of()).stream()
                                    .anyMatch(
                                        turn ->
                                            !Instant.parse(turn.path("time").asString())
                                                    .isAfter(
                                                        Instant.parse(
                                                            commit.path("time").asString()))
                                                && !Collections.disjoint(
                                                    fileNames(turn), fileNames(commit))))
                        .map(session -> new Pair(commit.path("sha").asString(), session)))
            .toList();
    bench.report(
        "  where the log edits a file of the commit",
        "recall %.3f of %d",
        (double) worked.stream().filter(links::contains).count() / worked.size(),
        worked.size());
    Set<String> linked =
        links.stream()
            .map(Pair::sha)
            .filter(truth.findable::containsKey)
            .collect(Collectors.toSet());
    bench.report(
        "  linked commits with a named conversation",
        "%.3f of %d",
        (double)
                linked.stream()
                    .filter(
                        sha ->
                            truth.named.get(sha).stream()
                                .anyMatch(session -> links.contains(new Pair(sha, session))))
                    .count()
            / linked.size(),
        linked.size());
  }

  private static List<JsonNode> export(Product user, String type) {
    return user.run("export", "--type", type).lines().map(Json.MAPPER::readTree).toList();
  }

  private static Set<Pair> links(List<JsonNode> turns, Predicate<JsonNode> wanted) {
    return turns.stream()
        .flatMap(
            turn ->
                turn.path("commit_links")
                    .valueStream()
                    .filter(wanted)
                    .map(
                        link ->
                            new Pair(link.path("sha").asString(), turn.path("session").asString())))
        .collect(Collectors.toSet());
  }

  /**
   * Up to three commits within 180 minutes of the question: those that share the most file names,
   * then the soonest.
   */
  private static Set<Pair> byFridaisRule(List<JsonNode> turns, List<JsonNode> commits) {
    record Candidate(String sha, Instant time, Set<String> names) {}
    List<Candidate> all =
        commits.stream()
            .map(
                commit ->
                    new Candidate(
                        commit.path("sha").asString(),
                        Instant.parse(commit.path("time").asString()),
                        fileNames(commit)))
            .toList();
    Set<Pair> pairs = new HashSet<>();
    for (JsonNode turn : turns) {
      Instant asked = Instant.parse(turn.path("time").asString());
      Set<String> names = fileNames(turn);
      all.stream()
          .filter(
              commit ->
                  !commit.time().isBefore(asked)
                      && !commit.time().isAfter(asked.plus(FRIDAI_WINDOW))
                      && !Collections.disjoint(names, commit.names()))
          .sorted(
              Comparator.<Candidate>comparingLong(
                      commit -> -commit.names().stream().filter(names::contains).count())
                  .thenComparing(Candidate::time))
          .limit(3)
          .forEach(commit -> pairs.add(new Pair(commit.sha(), turn.path("session").asString())));
    }
    return pairs;
  }

  private static Set<String> fileNames(JsonNode item) {
    return item.path("files")
        .valueStream()
        .map(JsonNode::asString)
        .map(path -> path.substring(path.lastIndexOf('/') + 1))
        .collect(Collectors.toSet());
  }

  /** A commit without a published checkpoint has no label, so links to it are counted apart. */
  private static void score(Bench bench, String rule, Set<Pair> links, EntireCheckpoints truth) {
    long judged = links.stream().filter(link -> truth.named.containsKey(link.sha())).count();
    long right =
        links.stream()
            .filter(link -> truth.named.getOrDefault(link.sha(), Set.of()).contains(link.session()))
            .count();
    List<Pair> found =
        links.stream()
            .filter(
                link -> truth.findable.getOrDefault(link.sha(), Set.of()).contains(link.session()))
            .toList();
    int findable = truth.findable.values().stream().mapToInt(Set::size).sum();
    bench.report(
        "  " + rule,
        "precision %.3f (%d/%d), recall %.3f (%d/%d), of commits %.3f; %d unlabelled",
        (double) right / judged,
        right,
        judged,
        (double) found.size() / findable,
        found.size(),
        findable,
        (double) found.stream().map(Pair::sha).distinct().count() / truth.findable.size(),
        links.size() - judged);
  }
}
