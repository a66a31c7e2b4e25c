package dev.recollect.component.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recollect.base.config.Environment;
import dev.recollect.testing.Product;
import dev.recollect.testing.TestCertificate;
import dev.recollect.testing.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class PostgresArchiveTest extends ArchiveContract {
  private final String url = TestPostgres.shared().newDatabase();

  @Override
  Archive open() {
    return open(Map.of(PostgresArchive.URL, url));
  }

  private static PostgresArchive open(Map<String, String> variables) {
    return PostgresArchive.open(new Environment(variables, Path.of("/")));
  }

  @Test
  void serversThatStartTogetherMigrateOnceAndNumberChangesWithoutGaps() {
    String empty = TestPostgres.shared().newDatabase();
    CyclicBarrier together = new CyclicBarrier(6);
    try (ExecutorService servers = Executors.newFixedThreadPool(6)) {
      List<CompletableFuture<String>> identities =
          IntStream.range(0, 6)
              .mapToObj(
                  server ->
                      CompletableFuture.supplyAsync(
                          () -> {
                            Product.unchecked(together::await);
                            try (Archive own = open(Map.of(PostgresArchive.URL, empty))) {
                              IntStream.range(0, 5)
                                  .forEach(
                                      i ->
                                          own.write(
                                              transaction ->
                                                  transaction.put(turn("s" + server, i, "q"))));
                              return own.identity();
                            }
                          },
                          servers))
              .toList();
      assertThat(identities.stream().map(CompletableFuture::join).distinct()).hasSize(1);
    }
    assertThat(TestPostgres.query(empty, "SELECT count(*) || ' ' || max(seq) FROM items"))
        .isEqualTo("30 30");
  }

  @Test
  void newerFormatIsRefused() {
    TestPostgres.query(url, "UPDATE format SET version = 999");
    assertThatThrownBy(this::open).hasMessageContaining("format 999, from a newer Recollect");
  }

  @Test
  void readsGoOnAfterTheirConnectionsAreCut() {
    archive.write(transaction -> transaction.put(turn("s", 0, "kept")));
    TestPostgres.query(
        url,
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'recollect' AND datname = current_database()");
    assertThat(archive.lastChange()).isOne();
  }

  @Test
  void oneProcessAtATimeRunsNamedWork() {
    try (PostgresArchive other = open(Map.of(PostgresArchive.URL, url))) {
      List<Boolean> inner = new ArrayList<>();
      assertThat(
              ((PostgresArchive) archive)
                  .alone(
                      "job",
                      Duration.ZERO,
                      () ->
                          Stream.of("job", "another")
                              .forEach(
                                  name -> inner.add(other.alone(name, Duration.ZERO, () -> {})))))
          .isTrue();
      assertThat(inner).containsExactly(false, true);
      assertThat(other.alone("job", Duration.ZERO, () -> {})).isTrue();
    }
  }

  @Test
  void takesItsLoginInEachFormAndNeverRepeatsIt() {
    String bare = url.replaceFirst("&password=.*", "");
    String hosted =
        url.replaceFirst("jdbc:postgresql://(.*)\\?user=(.*)&password=(.*)", "postgres://$2:$3@$1");
    for (Map<String, String> variables :
        List.of(
            Map.of(PostgresArchive.URL, hosted),
            Map.of(
                PostgresArchive.URL, bare, "RECOLLECT_DATABASE_PASSWORD", TestPostgres.PASSWORD))) {
      try (Archive same = open(variables)) {
        assertThat(same.identity()).isEqualTo(archive.identity());
      }
    }
    assertThatThrownBy(() -> open(Map.of(PostgresArchive.URL, bare + "&password=hunter2")))
        .hasMessageContaining("password authentication failed")
        .hasMessageNotContaining("hunter2");
    for (String wrong :
        List.of("mysql://ann:hunter2@127.0.0.1/x", "jdbc:postgresql://ann:hunter2@127.0.0.1/x")) {
      assertThatThrownBy(() -> open(Map.of(PostgresArchive.URL, wrong)))
          .hasMessageContaining("is not a PostgreSQL address")
          .hasMessageNotContaining("hunter2");
    }
  }

  @Test
  void verifiesTheServersCertificate(@TempDir Path folder) throws IOException {
    Path authority = Files.writeString(folder.resolve("ca.pem"), TestCertificate.pem());
    String secure = url + "&sslmode=verify-full&sslrootcert=" + authority;
    try (Archive same = open(Map.of(PostgresArchive.URL, secure))) {
      assertThat(same.identity()).isEqualTo(archive.identity());
    }
    assertThatThrownBy(
            () -> open(Map.of(PostgresArchive.URL, secure.replace("127.0.0.1", "localhost"))))
        .hasMessageContaining("could not be verified");
  }
}
