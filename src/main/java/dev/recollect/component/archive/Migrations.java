package dev.recollect.component.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.util.BoundedReads;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Brings an archive to the current format with the scripts {@code migrations/001.sql} and on. Each
 * runs in a transaction with its version number, so a crash leaves the format before or after it. A
 * released script is never edited. {@link PostgresSchema} runs the same scripts, so they keep to
 * SQL that it can translate.
 */
final class Migrations {
  private Migrations() {}

  static int latest() {
    int version = 0;
    while (script(version + 1).isPresent()) {
      version++;
    }
    return version;
  }

  /** Refuses a newer release's file before anything in it is touched. */
  static int versionOf(Sql sql, Path file) {
    return readable(
        sql.first("PRAGMA user_version", row -> row.getInt(1)).orElse(0), file.toString());
  }

  static int readable(int version, String archive) {
    if (version > latest()) {
      throw new NewerFormatException(
          "%s is in format %d, from a newer Recollect; this one reads up to format %d. Upgrade Recollect."
              .formatted(archive, version, latest()));
    }
    return version;
  }

  static void apply(Sql sql, int from) {
    for (int version : IntStream.rangeClosed(from + 1, latest()).toArray()) {
      sql.transaction(
          () -> {
            statements(version).forEach(sql::execute);
            sql.execute("PRAGMA user_version = " + version);
            return version;
          });
    }
  }

  static Stream<String> statements(int version) {
    return Stream.of(script(version).orElseThrow().split(";\\R", -1))
        .filter(statement -> !statement.isBlank());
  }

  private static Optional<String> script(int version) {
    try (InputStream in =
        Migrations.class.getResourceAsStream(
            String.format(Locale.ROOT, "migrations/%03d.sql", version))) {
      return in == null ? Optional.empty() : Optional.of(new String(BoundedReads.bytes(in), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
