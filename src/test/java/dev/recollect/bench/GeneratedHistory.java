package dev.recollect.bench;

import dev.recollect.base.util.Json;
import dev.recollect.base.util.Texts;
import dev.recollect.testing.TestConversation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A Claude Code history shaped like a real one: 50 turns a conversation, about 9 KB a turn, mostly
 * files that were read.
 */
final class GeneratedHistory {
  private static final int TURNS_PER_CONVERSATION = 50;
  private static final int PROJECTS = 20;

  private final Random random = new Random(1);
  private final List<String> sentences;
  private final String code;

  /** The prose is real if there are labelled sets to take it from, and made up otherwise. */
  GeneratedHistory(Bench bench) throws IOException {
    List<String> real = new ArrayList<>();
    for (String name :
        bench.sets == null ? List.<String>of() : List.of("gitbugs-duplicates", "sde-bench-chats")) {
      for (String line : Files.readAllLines(bench.sets.resolve(name).resolve("corpus.jsonl"))) {
        Stream.of(
                Json.MAPPER.readTree(line).get("text").asString().split("(?<=[.?!])\\s+|\\n+", -1))
            .filter(
                sentence ->
                    sentence.length() > 30
                        && sentence.length() < 240
                        && sentence.split(" ", -1).length > 5)
            .forEach(real::add);
      }
    }
    sentences =
        real.isEmpty() ? Stream.generate(this::madeUpSentence).limit(30_000).toList() : real;
    StringBuilder sources = new StringBuilder();
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        sources.append(Files.readString(file));
      }
    }
    code = sources.toString();
  }

  static Path projectIn(Path home, int number) {
    return home.resolve("work/project" + number % PROJECTS);
  }

  void writeTo(Path home, int turns) throws IOException {
    for (int number = 0; number < turns / TURNS_PER_CONVERSATION; number++) {
      Path project = Files.createDirectories(projectIn(home, number));
      TestConversation talk =
          new TestConversation(
                  home, new UUID(random.nextLong(), random.nextLong()).toString(), project)
              .at(Instant.parse("2026-01-01T00:00:00Z").plus(Duration.ofMinutes(2L * number)));
      for (int turn = 0; turn < TURNS_PER_CONVERSATION; turn++) {
        int at = Texts.boundary(code, random.nextInt(code.length() - 6000));
        String file = "module" + random.nextInt(100) + ".py";
        String command = "pytest tests/test_" + file + " -k case" + turn;
        talk.asks(say(2))
            .tool(
                "Read",
                Map.of("file_path", project + "/" + file),
                code.substring(at, Texts.boundary(code, at + 5500)),
                false);
        (random.nextInt(10) == 0
                ? talk.fails(command, "AssertionError: " + say(1))
                : talk.runs(command, "4 passed in 0.21s"))
            .answers(say(7));
      }
      talk.save();
    }
  }

  /** Every other word of a sentence, so that few queries are exact phrases. */
  List<String> queries(int count) {
    return Stream.generate(
            () -> {
              List<String> words =
                  Pattern.compile("[A-Za-z]+")
                      .matcher(say(1))
                      .results()
                      .map(MatchResult::group)
                      .toList();
              return IntStream.range(0, words.size())
                  .filter(i -> i % 2 == 0)
                  .limit(7)
                  .mapToObj(words::get)
                  .collect(Collectors.joining(" "));
            })
        .filter(query -> !query.isEmpty())
        .limit(count)
        .toList();
  }

  String say(int count) {
    return random
        .ints(count, 0, sentences.size())
        .mapToObj(sentences::get)
        .collect(Collectors.joining(" "));
  }

  /** Words of a 20,000-word language whose frequencies follow Zipf's law. */
  private String madeUpSentence() {
    return Stream.generate(
            () -> {
              StringBuilder word = new StringBuilder();
              for (int rank = (int) Math.pow(20_000, random.nextDouble()) + 60;
                  rank > 0;
                  rank /= 60) {
                word.append("bdfgklmnprtv".charAt(rank % 12)).append("aeiou".charAt(rank / 12 % 5));
              }
              return word.toString();
            })
        .limit(10 + random.nextInt(12))
        .collect(Collectors.joining(" ", "", "."));
  }
}
