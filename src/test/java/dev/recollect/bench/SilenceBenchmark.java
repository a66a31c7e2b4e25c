package dev.recollect.bench;

import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestRepo;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * When the prompt hook speaks, on a history that has a conversation for each of a project's bug
 * reports.
 */
final class SilenceBenchmark implements Benchmark {
  private static final int LONGEST_PROMPT = 600;

  @Override
  public void run(Bench bench) throws Exception {
    if (bench.sets == null) {
      bench.report("skipped", "it needs --sets");
      return;
    }
    LabelledSet bugs = LabelledSet.read(bench.sets.resolve("gitbugs-duplicates"), "qrels.tsv");
    Set<String> originals =
        bugs.answers().values().stream().flatMap(Set::stream).collect(Collectors.toSet());
    Product user = bench.newUser().set("RECOLLECT_HOOK_TIMEOUT_MS", "60000");
    Path project = TestRepo.at(user.home().resolve("tracker")).root();
    List<String> unseen = new ArrayList<>();
    for (int i = 0; i < bugs.corpus().size(); i++) {
      LabelledSet.Row report = bugs.corpus().get(i);
      String text = report.title() + "\n" + report.text();
      // The gate's constants were chosen with other reports held out: those at every twentieth
      // place from 0.
      if (i % 20 == 10 && !originals.contains(report.id())) {
        unseen.add(text);
      } else {
        new TestConversation(user.home(), report.id(), project)
            .at(TestConversation.HOUR_AGO.minusSeconds(300L * i))
            .asks(text)
            .answers(solution(report.id()))
            .save();
      }
    }
    user.run("index", "--source", "agent", "--wait");
    Function<String, String> ask =
        prompt -> PromptHook.ask(user, project, Texts.cut(prompt, LONGEST_PROMPT));
    List<String> offTopic = new ArrayList<>();
    for (Map.Entry<String, Integer> other :
        List.of(Map.entry("semble-code", 2), Map.entry("locomo", 40))) {
      List<String> lines =
          Files.readAllLines(bench.sets.resolve(other.getKey()).resolve("queries.jsonl"));
      IntStream.iterate(1, at -> at < lines.size(), at -> at + other.getValue())
          .forEach(at -> offTopic.add(Json.MAPPER.readTree(lines.get(at)).path("text").asString()));
    }
    report(
        bench,
        "brings the fix of a repeated bug",
        bugs.queries(),
        query ->
            bugs.answers().get(query.id()).stream()
                .map(SilenceBenchmark::solution)
                .anyMatch(ask.apply(query.text())::contains));
    report(
        bench, "speaks on an off-topic prompt", offTopic, prompt -> !ask.apply(prompt).isEmpty());
    report(bench, "speaks on a new bug", unseen, prompt -> !ask.apply(prompt).isEmpty());
  }

  private static String solution(String id) {
    return "Solved by patch" + Hashes.hex(Hashes.of(id));
  }

  private static <T> void report(Bench bench, String measure, List<T> cases, Predicate<T> holds) {
    bench.report(
        measure,
        "%.3f of %d",
        (double) cases.stream().filter(holds).count() / cases.size(),
        cases.size());
  }
}
