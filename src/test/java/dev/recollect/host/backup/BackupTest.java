package dev.recollect.host.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.base.util.FileTrees;
import dev.recollect.feature.forget.Forget;
import dev.recollect.feature.issue.Tokens;
import dev.recollect.feature.issue.Viewer;
import dev.recollect.feature.maintenance.ForgetOperation;
import dev.recollect.feature.operation.OperationRunner;
import dev.recollect.host.daemon.AccessMode;
import dev.recollect.host.daemon.LazyServices;
import dev.recollect.host.server.ServerHome;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestConversation;
import dev.recollect.testing.TestRepo;
import dev.recollect.testing.WithHome;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.DriverManager;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class BackupTest extends WithHome {
  private Path backup() {
    return Path.of(home.run(home.caller(), new Backup.Request("safe/all.tar.gz")).file());
  }

  private Restore.Result restore(Path file) {
    home.close();
    try (var services = new LazyServices(home.dataHome(), () -> AccessMode.EXCLUSIVE)) {
      return new OperationRunner(services).run(home.caller(), new Restore.Request(file.toString()));
    }
  }

  private void forget(Forget.Target target) {
    home.run(home.caller(), new ForgetOperation(target, false));
  }

  private ServerHome serverWithAToken() {
    ServerHome server = new ServerHome(home.caller().environment());
    server.with(archive -> new Tokens(archive).create(Viewer.SOLE_USER, "dev", null, false));
    return server;
  }

  private Path findings(Path store, String text) throws IOException {
    return Files.writeString(
        Files.createDirectories(store.resolve("global")).resolve("FINDINGS.md"),
        "# global Findings\n\n## 2026-01-02\n\n" + text);
  }

  private void remember(String session, String prompt) throws IOException {
    TestConversation talk =
        talk(session).asks(prompt).answers("Done.").titled("About " + prompt).save();
    home.index();
    Files.delete(talk.file());
  }

  @Test
  void everythingComesBackIntoAnEmptyHome() throws IOException {
    remember("one", "mend the walrus");
    Path store = home.dataHome().resolve("knowledge");
    findings(store, "- Narwhals need cold water\n");
    Path script = Files.writeString(store.resolve("global/rün.sh"), "echo");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    Files.createSymbolicLink(store.resolve("global/link"), Path.of("rün.sh"));
    Files.writeString(home.dataHome().resolve("config.toml"), "work_penalty = 3\n");
    Path ignored = Files.writeString(home.dataHome().resolve(".recollectignore"), "payroll/");
    ServerHome server = serverWithAToken();
    Path file = backup();
    home.close();
    FileTrees.delete(home.dataHome());
    Files.createDirectory(home.dataHome());

    assertThat(restore(file).replaced()).isNull();

    assertThat(sessions(home.search("walrus"))).containsExactly("one");
    assertThat(home.search("narwhals")).hasSize(1);
    assertThat(store.resolve("global/link")).isSymbolicLink().isExecutable();
    assertThat(home.dataHome().resolve("config.toml")).hasContent("work_penalty = 3");
    assertThat(ignored).hasContent("payroll/");
    assertThat(server.<Boolean>with(archive -> archive.readRegistry(tables -> tables.hasTokens())))
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whatWasForgottenSinceStaysOut(boolean archiveIsDestroyed) throws IOException {
    remember("one", "mend the walrus");
    remember("two", "the zebrafish salary");
    findings(
        home.dataHome().resolve("knowledge"),
        "- Narwhals need cold water\n- The quokka password is on the wiki\n");
    Path file = backup();
    forget(new Forget.Target.Match("zebrafish"));
    forget(new Forget.Target.Id(home.search("quokka").getFirst().id()));
    home.close();
    if (archiveIsDestroyed) {
      Files.writeString(home.dataHome().resolve("archive.db"), "not a database ".repeat(100));
      Files.writeString(
          home.dataHome().resolve("forgotten.ids"),
          "z0123456789abcdef\n",
          StandardOpenOption.APPEND);
    }

    assertThat(restore(file).forgotten()).isEqualTo(2);

    assertThat(prompts()).containsExactly("mend the walrus");
    assertThat(home.search("narwhals")).hasSize(1);
    assertThat(home.filesHolding("zebrafish")).isEmpty();
    assertThat(home.filesHolding("quokka")).isEmpty();
  }

  @Test
  void forgottenRepositoryDoesNotReturnByName() throws IOException {
    TestRepo secret = TestRepo.at(home.path().resolve("moonshot")).write("a.py", "x = 1");
    secret.commit("Add a");
    home.indexIn(secret.root());
    Path file = backup();
    forget(new Forget.Target.Repo("moonshot"));
    restore(file);
    assertThat(home.filesHolding("moonshot")).isEmpty();
  }

  @Test
  void revokedTokenStaysRevoked() {
    ServerHome server = serverWithAToken();
    Path file = backup();
    server.with(archive -> new Tokens(archive).revoke(Viewer.SOLE_USER, "dev"));
    restore(file);
    assertThat(
            server.<Instant>with(
                archive -> archive.readRegistry(tables -> tables.tokens().getFirst().revokedAt())))
        .isNotNull();
  }

  @Test
  void backupDuringIndexingHoldsAllThatWasAcknowledgedBeforeIt() throws IOException {
    remember("first", "mend the walrus");
    AtomicBoolean done = new AtomicBoolean();
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 0; !done.get(); i++) {
                talk("busy-" + i).asks("question " + i).answers("Done.").save();
                home.index();
              }
            });
    Product.eventually("the writer is at work", () -> prompts().size() > 3);
    List<String> before = prompts();
    Path file = backup();
    done.set(true);
    writer.join();
    FileTrees.delete(home.path().resolve(".claude"));
    assertThat(Path.of(restore(file).replaced()).resolve("archive.db")).exists();
    assertThat(prompts()).containsAll(before);
  }

  @Test
  void storeOutsideTheHomeReturnsOnlyToAFreePlace() throws IOException {
    Path store = home.path().resolve("notes");
    home.set("RECOLLECT_KNOWLEDGE", store.toString());
    findings(store, "- Narwhals need cold water\n");
    Path file = backup();
    Path edited = findings(store, "- Narwhals like it warm\n");
    assertThat(Path.of(restore(file).knowledge()).resolve("global/FINDINGS.md"))
        .content()
        .contains("cold");
    assertThat(edited).content().contains("warm");
    FileTrees.delete(store);
    restore(file);
    assertThat(edited).content().contains("cold");
  }

  @Test
  void damagedOrForeignFileChangesNothing() throws IOException {
    remember("one", "mend the walrus");
    Path file = backup();
    remember("two", "feed the otter");
    byte[] whole = Files.readAllBytes(file);
    Random random = new Random(1);
    for (int round = 0; round < 12; round++) {
      byte[] bad =
          Arrays.copyOf(whole, round % 2 == 0 ? whole.length : random.nextInt(whole.length));
      if (round % 2 == 0) {
        bad[20 + random.nextInt(bad.length - 20)] ^= 0x55;
      }
      // Within a run of zeros, a changed byte can compress the very same content.
      if (Arrays.equals(inflated(bad), inflated(whole))) {
        continue;
      }
      Files.write(file, bad);
      assertThatThrownBy(() -> restore(file))
          .hasMessageFindingMatch("damaged or incomplete|not made by");
    }
    assertThat(prompts()).hasSize(2);
    assertThatThrownBy(
            () ->
                home.run(
                    home.caller(), new Backup.Request(Files.writeString(file, "mine").toString())))
        .hasMessageContaining("is not a backup");
  }

  private static byte[] inflated(byte[] gzip) {
    try (GZIPInputStream in = new GZIPInputStream(new ByteArrayInputStream(gzip))) {
      return in.readAllBytes();
    } catch (IOException _) {
      return new byte[0];
    }
  }

  @Test
  void newerReleasesDataIsRefusedUntouched() throws Exception {
    remember("one", "mend the walrus");
    Path file = backup();
    home.close();
    Path newer = home.path().resolve("newer.tar.gz");
    new BackupWriter(
            Files.newOutputStream(newer),
            new BackupManifest(BackupManifest.FORMAT + 1, "9.0.0", Instant.now(), null))
        .close();
    assertThatThrownBy(() -> restore(newer)).hasMessageContaining("newer Recollect (9.0.0)");

    Path archive = home.dataHome().resolve("archive.db");
    try (var connection = DriverManager.getConnection("jdbc:sqlite:" + archive);
        var statement = connection.createStatement()) {
      statement.execute("PRAGMA user_version = 999");
    }
    byte[] before = Files.readAllBytes(archive);
    assertThatThrownBy(() -> restore(file)).hasMessageContaining("from a newer Recollect");
    assertThatThrownBy(() -> home.search("walrus")).hasMessageContaining("Upgrade Recollect");
    assertThat(archive).hasBinaryContent(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"restore-ready", "restore-cleared"})
  void changeoverThatWasCutShortIsFinishedByTheNextWriter(String step) throws IOException {
    remember("one", "mend the walrus");
    Path file = backup();
    remember("two", "feed the otter");
    home.close();
    new BackupReader(file).unpack(Files.createDirectories(home.dataHome().resolve(step + "/new")));
    Files.createDirectory(home.dataHome().resolve(step + "/old"));
    assertThat(prompts()).containsExactly("mend the walrus");
    assertThat(home.dataHome().resolve(step)).doesNotExist();
  }
}
