package dev.recollect.survival;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.base.config.Options;
import dev.recollect.base.model.SolvedIssue;
import dev.recollect.base.util.FileTrees;
import dev.recollect.base.util.Json;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.ArchiveFiles;
import dev.recollect.component.archive.ForgottenList;
import dev.recollect.component.archive.ItemSelection;
import dev.recollect.component.archive.SqliteArchive;
import dev.recollect.feature.history.Lookup;
import dev.recollect.feature.indexing.Indexer;
import dev.recollect.host.server.ServerHome;
import dev.recollect.testing.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Each folder under {@code homes} was written by a release, and is never changed afterwards. */
final class StoredHomeTest {
  static List<Path> homes() throws IOException {
    return FileTrees.children(Path.of("src/test/resources/homes"));
  }

  @ParameterizedTest
  @MethodSource("homes")
  void everyReleasesHomeOpensWhole(Path stored, @TempDir Path scratch) throws IOException {
    try (TestHome home = new TestHome(scratch);
        Stream<Path> files = Files.walk(stored)) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, home.dataHome().resolve(stored.relativize(file)));
      }
      // The fixture's paths are not on this machine, so a catch-up would drop its code.
      home.index(Indexer.Flag.NO_PRUNE);
      Map<String, JsonNode> items = new HashMap<>();
      try (Archive archive = SqliteArchive.openReadOnly(home.dataHome().resolve("archive.db"))) {
        archive.scan(
            ItemSelection.ALL,
            item -> items.put(item.id().toString(), Json.MAPPER.valueToTree(item.item())));
        assertThat(ArchiveFiles.marks(archive))
            .containsAll(new ForgottenList(home.dataHome()).read())
            .isNotEmpty();
      }
      List<JsonNode> exported =
          Files.readAllLines(stored.resolve("export.jsonl")).stream()
              .map(Json.MAPPER::readTree)
              .toList();
      assertThat(items.keySet())
          .containsExactlyInAnyOrderElementsOf(
              exported.stream().map(item -> item.path("id").asString()).toList());
      for (JsonNode then : exported) {
        if (then.path("source_type").asString().equals("code")) {
          assertThat(items.get(then.path("id").asString()).path("text"))
              .isEqualTo(then.path("text"));
          continue;
        }
        JsonNode now =
            Json.MAPPER.valueToTree(
                home.run(home.caller(), new Lookup.Get(then.path("id").asString(), 0)).item());
        for (String field :
            List.of(
                "repo",
                "title",
                "text",
                "prompt",
                "answer",
                "commands",
                "errors",
                "files",
                "sha",
                "kind",
                "status",
                "si_id",
                "tier")) {
          assertThat(now.path(field))
              .as("%s of %s", field, then.path("id"))
              .isEqualTo(then.path(field));
        }
        assertThat(
                home.searchIn(
                    home.path(),
                    then.path("title").asString(),
                    "source_type",
                    then.path("source_type").asString()))
            .extracting(hit -> hit.id().toString())
            .contains(then.path("id").asString());
      }
      assertThat(home.caller().settings().file().warnings()).isEmpty();
      assertThat(home.caller().settings().get(Options.WORK_PENALTY)).isEqualTo(3);
      new ServerHome(home.caller().environment())
          .with(
              server -> {
                assertThat(server.<Boolean>readRegistry(tables -> tables.hasTokens())).isTrue();
                return assertThat(server.get(SolvedIssue.idOf("", "SI-001"))).isPresent();
              });
    }
  }
}
