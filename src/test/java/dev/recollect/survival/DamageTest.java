package dev.recollect.survival;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.util.FileTrees;
import dev.recollect.feature.indexing.Indexer;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestModel;
import dev.recollect.testing.WithHome;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of a data home with bytes overwritten, cut off or gone. */
final class DamageTest extends WithHome {
  private final Random random = new Random(StressRun.SEED);

  enum Harm {
    OVERWRITE,
    TRUNCATE,
    EMPTY,
    DELETE
  }

  @BeforeEach
  void remember() {
    TestConversation talk = talk("one").asks("mend the walrus").answers("Done.");
    IntStream.range(0, 30).forEach(_ -> talk.asks(StressRun.sentence(random)).answers("Done."));
    talk.save();
    home.index();
    home.close();
  }

  private void harm(Path file, Harm harm) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    int at = random.nextInt(bytes.length);
    Files.delete(file);
    switch (harm) {
      case OVERWRITE -> {
        for (int i = at; i < Math.min(bytes.length, at + 2000); i++) {
          bytes[i] ^= (byte) (1 + random.nextInt(255));
        }
        Files.write(file, bytes);
      }
      case TRUNCATE -> Files.write(file, Arrays.copyOf(bytes, at));
      case EMPTY -> Files.createFile(file);
      case DELETE -> {}
    }
  }

  private Path anyFileIn(Path folder) throws IOException {
    try (Stream<Path> walk = Files.walk(folder)) {
      List<Path> files =
          walk.filter(file -> Files.isRegularFile(file) && file.toFile().length() > 0)
              .sorted()
              .toList();
      return files.get(random.nextInt(files.size()));
    }
  }

  @ParameterizedTest
  @EnumSource
  void damagedIndexIsRebuiltUnasked(Harm harm) throws IOException {
    FileTrees.delete(home.path().resolve(".claude"));
    for (int round = 0; round < StressRun.ROUNDS; round++) {
      harm(anyFileIn(home.dataHome().resolve("index")), harm);
      assertThat(sessions(home.search("walrus"))).containsExactly("one");
      home.close();
    }
  }

  @Test
  void damagedArchiveIsNamedWithItsRemedy() throws IOException {
    Path archive = home.dataHome().resolve("archive.db");
    byte[] sound = Files.readAllBytes(archive);
    int noticed = 0;
    for (int round = 0; round < StressRun.ROUNDS * 10; round++) {
      Files.write(archive, sound);
      // Most of a small archive is free space in its pages, so aim at bytes that are in use.
      byte[] bytes = sound.clone();
      int at =
          random.ints(0, bytes.length - 40).filter(i -> sound[i] != 0).findFirst().orElseThrow();
      Arrays.fill(bytes, at, at + 40, (byte) random.nextInt(256));
      Files.write(archive, round % 5 == 0 ? Arrays.copyOf(sound, at) : bytes);
      try {
        home.search("walrus");
        prompts();
      } catch (RecollectException e) {
        assertThat(e).hasMessageContainingAll("archive.db", "is damaged", "recollect restore");
        noticed++;
      }
      home.close();
    }
    assertThat(noticed).isPositive();
  }

  @Test
  void rowThatLostAFieldCountsAsDamage() throws IOException {
    Path archive = home.dataHome().resolve("archive.db");
    Files.writeString(
        archive,
        Files.readString(archive, StandardCharsets.ISO_8859_1)
            .replace("\"remarks\":", "\"xxxxxxx\":"),
        StandardCharsets.ISO_8859_1);
    assertThatThrownBy(this::prompts).hasMessageContainingAll("is damaged", "recollect restore");
  }

  @ParameterizedTest
  @ValueSource(strings = {".onnx", "tokenizer.json"})
  void damagedModelCostsOnlyMeaning(String ending) throws IOException {
    Path source = TestModel.folder();
    Path model = home.path().resolve("model");
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.toList()) {
        Path copy = Files.copy(file, model.resolve(source.relativize(file).toString()));
        if (copy.toString().endsWith(ending)) {
          harm(copy, Harm.TRUNCATE);
        }
      }
    }
    home.set("RECOLLECT_MODEL", model.toString()).index();
    assertThat(home.takeNotices())
        .anySatisfy(
            notice -> assertThat(notice).contains(model.toString()).containsIgnoringCase("words"));
    assertThat(sessions(home.search("walrus"))).containsExactly("one");
  }

  @ParameterizedTest
  @EnumSource(names = {"OVERWRITE", "TRUNCATE"})
  void damagedVectorsAreMadeAgain(Harm harm) throws IOException {
    home.set("RECOLLECT_MODEL", TestModel.folder().toString()).index(Indexer.Flag.WAIT);
    home.close();
    harm(anyFileIn(home.dataHome().resolve("vectors")), harm);
    assertThat(home.index(Indexer.Flag.WAIT).pendingVectors()).isZero();
    assertThat(home.search("repair a large tusked sea mammal").getFirst().title())
        .contains("walrus");
  }

  @Test
  void damagedSettingsAreNamedByFileAndLine() throws IOException {
    Path file = home.dataHome().resolve("config.toml");
    for (String text :
        List.of(
            "model = \"no", "\0\0\0\0", "work_penalty = many", "exclude = " + "[".repeat(20_000))) {
      Files.writeString(file, text);
      assertThatThrownBy(() -> home.search("walrus"))
          .isInstanceOf(RecollectException.class)
          .hasMessageContaining(file.toString());
      assertThat(file).hasContent(text);
    }
  }
}
