package dev.recollect.component.archive;

import java.util.stream.IntStream;

/** Runs the archive's migrations on PostgreSQL. Any number of servers may do so at once. */
final class PostgresSchema {
  private PostgresSchema() {}

  /** One transaction: the first to get the lock does the work, and the others then find none. */
  static void migrate(Sql sql) {
    sql.transaction(
        () -> {
          sql.execute("SELECT pg_advisory_xact_lock(hashtext(current_schema() || ' migrate'))");
          if (!sql.exists(
              "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'format'")) {
            sql.execute("CREATE TABLE format AS SELECT 0 AS version");
            sql.execute(PostgresVectors.TABLE);
          }
          int found =
              Migrations.readable(
                  sql.first("SELECT version FROM format", row -> row.getInt(1)).orElseThrow(),
                  "the database");
          IntStream.rangeClosed(found + 1, Migrations.latest())
              .boxed()
              .flatMap(Migrations::statements)
              .map(PostgresSchema::translate)
              .forEach(sql::execute);
          return sql.update(
              "UPDATE format SET version = ? WHERE version = ?", Migrations.latest(), found);
        });
  }

  private static String translate(String sqlite) {
    return sqlite
        .replaceAll("\\bINTEGER\\b", "BIGINT")
        .replaceAll("\\bBLOB\\b", "BYTEA")
        .replace(" WITHOUT ROWID", "")
        .replace("lower(hex(randomblob(16)))", "md5(gen_random_uuid()::text)");
  }
}
