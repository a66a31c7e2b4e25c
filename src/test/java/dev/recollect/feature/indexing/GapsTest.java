package dev.recollect.feature.indexing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recollect.feature.knowledge.Knowledge;
import dev.recollect.feature.knowledge.KnowledgeServices;
import dev.recollect.feature.search.knowledge.KnowledgeSearch;
import dev.recollect.feature.search.knowledge.NoteSearch;
import dev.recollect.host.daemon.Services;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestHome;
import dev.recollect.testing.WithHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What cannot be found is at least spoken of. */
final class GapsTest extends WithHome {
  @Test
  void indexAndDoctorNameEveryPlaceThatCannotBeRead(@TempDir Path scratch) throws IOException {
    try (Product product = new Product(scratch).set("RECOLLECT_DAEMON", "off")) {
      Path closed = logFolder(product, "closed");
      Path listable = logFolder(product, "listable");
      Path unneeded = Files.createDirectory(logFolder(product, "open").resolve("tool-results"));
      Path codex = Files.createDirectory(product.home().resolve(".codex"));
      Path link = Files.createSymbolicLink(closed.resolveSibling("link"), scratch.resolve("disk"));
      List<Path> changed = List.of(closed, listable, unneeded, codex);
      for (Path folder : changed) {
        permit(folder, folder.equals(listable) ? "r--------" : "---------");
      }
      try {
        for (String command : List.of("index", "doctor")) {
          Product.Outcome outcome = obeyingFileModes(product, command);
          assertThat(outcome.out() + outcome.err())
              .contains(
                  closed + " cannot be read (permission denied)",
                  listable + " cannot be read (permission denied)",
                  codex + " cannot be read (permission denied)",
                  link + " cannot be read (the link's target")
              .doesNotContain("tool-results", ".gemini cannot");
        }
      } finally {
        for (Path folder : changed) {
          permit(folder, "rwx------");
        }
      }
    }
  }

  @Test
  void aReaderInASandboxFindsWhatNoSearchFollowed() {
    home.indexIn(shop.root());
    servicesFor(home.services()).truths().add(null, "Staging is frozen on Mondays");
    Product.eventually("it is committed", () -> !readOnly("staging frozen").isEmpty());
    servicesFor(home.services()).truths().add(null, "Pages hold fifty rows");
    home.close();
    home.takeNotices();
    assertThat(readOnly("fifty rows")).containsExactly("Pages hold fifty rows");
    assertThat(home.takeNotices()).isEmpty();
  }

  @Test
  void aReaderInASandboxIsToldWhatTheIndexLacks() throws IOException {
    shop.write("a.py", "x = 1").commit("Start");
    home.indexIn(shop.root());
    servicesFor(home.services()).truths().add(null, "Staging is frozen on Mondays");
    home.close();
    Files.writeString(home.dataHome().resolve("knowledge/shop/truths.md"), "- Typed by hand\n");
    Files.setLastModifiedTime(
        talk("s").asks("Plan").save().file(), FileTime.from(TestConversation.HOUR_AGO));
    shop.write("a.py", "x = 2").commit("Go on");
    home.takeNotices();
    assertThat(readOnly("typed by hand")).isEmpty();
    assertThat(String.join("\n", home.takeNotices()))
        .contains("is behind", "latest findings", "latest conversations", "latest commits");
  }

  @Test
  void aProfileHidesNeitherTheCallersRepositoryNorThatItLeavesOthersOut() throws IOException {
    servicesFor(home.services()).truths().add(null, "Staging is frozen on Mondays");
    servicesFor(home.services()).truths().add("hobby", "Tomatoes need sun");
    Path profiles = Files.createDirectories(home.dataHome().resolve("knowledge/profiles"));
    Files.writeString(profiles.resolve("work.yaml"), "projects:\n  - billing\n");
    home.set("PHREN_PROFILE", "work");
    assertThat(found(home.services(), "staging")).containsExactly("Staging is frozen on Mondays");
    home.takeNotices();
    assertThat(found(home.services(), "tomatoes")).isEmpty();
    assertThat(home.takeNotices()).anyMatch(said -> said.contains("leaves out 1 project"));
  }

  private List<String> readOnly(String query) {
    try (Services reader = Services.open(home.dataHome(), TestHome.CACHE, false)) {
      return found(reader, query);
    }
  }

  private List<String> found(Services services, String query) {
    return TestHome.runnerOver(() -> services)
        .run(
            home.callerIn(shop.root()),
            new KnowledgeSearch.Request(query, null, null, null, null, null, null, null, null))
        .found()
        .stream()
        .map(NoteSearch.Found::note)
        .map(note -> note.text())
        .toList();
  }

  private KnowledgeServices servicesFor(Services services) {
    return services.get(Knowledge.class).servicesFor(home.callerIn(shop.root()));
  }

  private static Path logFolder(Product product, String name) {
    return new TestConversation(product.home(), name, Path.of("/" + name))
        .asks("Plan")
        .save()
        .file()
        .getParent();
  }

  private static void permit(Path folder, String mode) throws IOException {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString(mode));
  }

  /** Root reads any file, unless it gives that right up. */
  private static Product.Outcome obeyingFileModes(Product product, String command) {
    Stream<String> prefix =
        System.getProperty("user.name").equals("root")
            ? Stream.of(
                "setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all")
            : Stream.of();
    return product.execute(
        product.home(),
        "",
        Stream.concat(prefix, Stream.of(product.launcher().toString(), command))
            .toArray(String[]::new));
  }
}
