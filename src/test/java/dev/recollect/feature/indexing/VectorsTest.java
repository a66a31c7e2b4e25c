package dev.recollect.feature.indexing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.feature.forget.Forget;
import dev.recollect.feature.history.Statistics;
import dev.recollect.feature.indexing.Indexer.Flag;
import dev.recollect.feature.maintenance.ForgetOperation;
import dev.recollect.feature.setup.ConfigOperations;
import dev.recollect.feature.text.HitText;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestModel;
import dev.recollect.testing.WithHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class VectorsTest extends WithHome {
  private static final String PARAPHRASE = "black background at night";

  @BeforeEach
  void converse() {
    talk("dark")
        .asks("Give the site a dark mode")
        .answers("Switched the stylesheet's palette.")
        .save();
    talk("data")
        .asks("Keep the container's data between restarts")
        .answers("Added a bind mount.")
        .save();
  }

  private long vectorBytes() throws IOException {
    try (Stream<Path> files = Files.list(home.dataHome().resolve("vectors"))) {
      return files.mapToLong(file -> file.toFile().length()).sum();
    }
  }

  @Test
  void paraphraseIsFoundOnceAModelIsChosen() {
    assertThat(home.search(PARAPHRASE)).isEmpty();

    home.set("RECOLLECT_MODEL", "")
        .run(
            home.caller(),
            new ConfigOperations.Change("model", List.of(TestModel.folder().toString())));

    Product.eventually(
        "the background vectors", () -> sessions(home.search(PARAPHRASE)).equals(List.of("dark")));
  }

  @Test
  void aLongBacklogIsFoundThroughEstimatesWhichAreThenRefined() {
    List<String> things =
        List.of("invoice", "router", "cache", "parser", "login", "upload", "queue", "schema");
    TestConversation followUps = talk("chores");
    for (int i = 0; i < 3100; i++) {
      followUps.asks("Fix %s %d".formatted(things.get(i % things.size()), i)).answers("Done.");
    }
    followUps.save();

    Indexer.Report ready =
        home.set("RECOLLECT_MODEL", TestModel.folder().toString()).index(Flag.WAIT);
    home.index(Flag.NO_EMBED);

    Statistics.Vectors paused = vectors();
    assertThat(ready.pendingVectors()).isZero();
    assertThat(paused.estimated()).isPositive();
    // More than were sampled, and by a word that none of them has.
    assertThat(home.searchIn(home.path(), "billing", "k", 200))
        .hasSize(200)
        .allMatch(hit -> hit.text().contains("invoice"));

    home.index();
    Product.eventually(
        "true vectors replace estimates", () -> vectors().estimated() < paused.estimated());
  }

  private Statistics.Vectors vectors() {
    return home.run(home.caller(), new Statistics.Request()).vectors();
  }

  @Test
  void rebuildEmbedsNothingTwiceAndForgettingDropsVectors() throws IOException {
    home.set("RECOLLECT_MODEL", TestModel.folder().toString()).indexIn(shop.root(), Flag.WAIT);
    long all = vectorBytes();
    home.close();
    org.apache.lucene.util.IOUtils.rm(home.dataHome().resolve("index"));

    assertThat(home.index(Flag.REINDEX, Flag.WAIT).pendingVectors()).isZero();
    assertThat(vectorBytes()).isEqualTo(all);

    home.run(home.caller(), new ForgetOperation(new Forget.Target.Session("data"), false));
    // The other conversation and the repository's one commit are left.
    assertThat(vectorBytes()).isEqualTo(all * 2 / 3);
    assertThat(sessions(home.search(PARAPHRASE))).containsExactly("dark");
  }

  @Test
  void noEmbedHoldsUntilTheNextIndex() {
    home.set("RECOLLECT_MODEL", TestModel.folder().toString()).index(Flag.NO_EMBED);
    assertThat(home.search(PARAPHRASE)).isEmpty();

    home.index(Flag.WAIT);
    assertThat(sessions(home.search(PARAPHRASE))).containsExactly("dark");
  }

  @Test
  void aSearchSaysThatVectorsAreMissing() {
    IntStream.range(0, 28).forEach(i -> talk("s" + i).asks("Chore " + i).save());
    HitText text = new HitText(HitText.Style.PLAIN);
    home.set("RECOLLECT_MODEL", TestModel.folder().toString()).index(Flag.NO_EMBED);
    assertThat(text.of(home.result(home.path(), PARAPHRASE)))
        .contains(" items can be found by words only");

    home.index(Flag.WAIT);
    assertThat(text.of(home.result(home.path(), PARAPHRASE))).doesNotContain("by words only");
  }

  @Test
  void offlineSearchGoesByWordsAndSaysSoOnce() {
    home.set("RECOLLECT_MODEL", "example/never-downloaded").set("HF_HUB_OFFLINE", "1");

    assertThat(sessions(home.search("palette"))).containsExactly("dark");
    assertThat(home.takeNotices())
        .singleElement()
        .asString()
        .startsWith("searching by words alone");

    home.close();
    assertThat(sessions(home.search("mount"))).containsExactly("data");
    assertThat(home.takeNotices()).isEmpty();
  }
}
