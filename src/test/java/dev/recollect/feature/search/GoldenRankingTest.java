package dev.recollect.feature.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.util.Texts;
import dev.recollect.feature.indexing.Indexer;
import dev.recollect.feature.issue.Importer;
import dev.recollect.feature.issue.LocalIssues;
import dev.recollect.feature.search.hit.Hit;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestModel;
import dev.recollect.testing.TestRepo;
import dev.recollect.testing.WithHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * The first three hits of some queries, so that a change to ranking is a diff. A failure leaves the
 * new order in {@code target}; copy it over the old one if it is better.
 */
final class GoldenRankingTest extends WithHome {
  private static final Path FOLDER = Path.of("src/test/resources/ranking");

  @Test
  void withTheDefaultModel() throws IOException {
    home.set("RECOLLECT_MODEL", TestModel.folder().toString());
    compareWith("golden.txt");
  }

  @Test
  void byWordsAlone() throws IOException {
    compareWith("golden-words.txt");
  }

  private void compareWith(String name) throws IOException {
    // Ties are broken by ids, which come from the commit's hash, so that is the same in every run.
    shop = TestRepo.empty(home.path().resolve("library"));
    for (String section : Files.readString(FOLDER.resolve("memory.txt")).split("(?m)^=== ", -1)) {
      if (!section.isEmpty()) {
        add(
            List.of(Texts.firstLine(section).split(" ", -1)),
            section.substring(section.indexOf('\n') + 1));
      }
    }
    shop.commit("Start", Instant.parse("2026-07-01T10:00:00Z"));
    home.indexIn(shop.root(), Indexer.Flag.WAIT);
    String golden = Files.readString(FOLDER.resolve(name));
    String now =
        golden
            .lines()
            .filter(line -> !line.startsWith(" "))
            .map(
                query ->
                    query
                        + "\n"
                        + home.searchIn(shop.root(), query, "k", 3).stream()
                            .map(hit -> "  " + nameOf(hit) + "\n")
                            .collect(Collectors.joining()))
            .collect(Collectors.joining());
    Files.writeString(Path.of("target", name), now);
    assertThat(now).isEqualTo(golden);
  }

  private void add(List<String> heading, String body) throws IOException {
    switch (heading.getFirst()) {
      case "file" -> shop.write(heading.getLast(), body);
      case "talk" -> {
        TestConversation talk =
            talk(heading.getLast()).at(Instant.parse(heading.getLast() + "T10:00:00Z"));
        for (Iterator<String> lines = body.lines().iterator(); lines.hasNext(); ) {
          talk.asks(lines.next()).answers(lines.next());
        }
        talk.save();
      }
      default ->
          home.services()
              .get(LocalIssues.class)
              .importFile(
                  home.caller(),
                  new Importer.Request(
                      Files.writeString(home.path().resolve("issues.md"), body).toString(),
                      null,
                      null,
                      null));
    }
  }

  private static String nameOf(Hit hit) {
    return hit.details() instanceof Hit.OfCode code
        ? code.path()
        : hit.sourceType().name().toLowerCase(Locale.ROOT)
            + ": "
            + (hit.details() instanceof Hit.OfTurn turn
                ? (turn.question().isEmpty() ? hit.text() : turn.question())
                : hit.title());
  }
}
