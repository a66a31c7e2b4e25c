package dev.recollect.component.archive;

import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UnavailableException;
import dev.recollect.base.util.Texts;
import java.net.URL;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import javax.sql.DataSource;

/**
 * The archive of a cluster. Writers on all servers queue for one row, so changes are numbered in
 * the order in which they commit, and a reader of those numbers misses none.
 */
public final class PostgresArchive extends SqlArchive {
  public static final String URL = "RECOLLECT_DATABASE_URL";

  private static final int CONNECTIONS = 20;
  private static final Duration CONNECTION_WAIT = Duration.ofSeconds(4);

  /** A server that dies or freezes in a transaction holds the others up for no longer than this. */
  private static final Duration LEASE = Duration.ofSeconds(30);

  private static final String READING = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";

  /**
   * The classes of SQLSTATE for connections, logins, resources and shutdowns, and a standby's
   * refusal.
   */
  private static final Pattern OUTAGE = Pattern.compile("(08|28|3D|53|57|58).*|25006|25P03");

  /**
   * The pool would log each connection that an outage breaks. A logger's level lasts while it is
   * held.
   */
  private static final Logger POOL_LOG = Logger.getLogger("com.zaxxer.hikari");

  private final HikariDataSource pool;

  private PostgresArchive(HikariDataSource pool) {
    this.pool = pool;
  }

  /** Connects to the database that {@link #URL} names, and migrates it. */
  public static PostgresArchive open(Environment environment) {
    DataSource source = PostgresAddress.of(environment);
    // Not through the pool, whose short wait suits a request but not a first login or a migration.
    try (Connection first = source.getConnection()) {
      first.setNetworkTimeout(Runnable::run, 0);
      PostgresSchema.migrate(new Sql(first, writing(LEASE), PostgresArchive::explain));
    } catch (SQLException e) {
      throw unavailable(e);
    }
    POOL_LOG.setLevel(Level.SEVERE);
    HikariConfig config = new HikariConfig();
    config.setDataSource(source);
    config.setMaximumPoolSize(CONNECTIONS);
    config.setMinimumIdle(1);
    config.setConnectionTimeout(CONNECTION_WAIT.toMillis());
    config.setValidationTimeout(1000);
    config.setInitializationFailTimeout(-1);
    return new PostgresArchive(new HikariDataSource(config));
  }

  public PostgresVectors vectors() {
    return new PostgresVectors(this);
  }

  /**
   * Runs the work unless another process is running work of this name, and says whether it did.
   *
   * @param lease when the name is free again even if the work has not ended; zero for never
   */
  public boolean alone(String name, Duration lease, Runnable work) {
    try (Sql sql = borrow(writing(lease), false)) {
      return sql.transaction(
          () -> {
            boolean free =
                sql.first(
                        "SELECT pg_try_advisory_xact_lock(hashtext(current_schema() || ' ' || ?))",
                        row -> row.getBoolean(1),
                        name)
                    .orElseThrow();
            if (free) {
              work.run();
            }
            return free;
          });
    }
  }

  /** Copies a single machine's registry into this archive, all of it or nothing. */
  public void moveIn(Archive source) {
    atLength(
        target ->
            ((SqlArchive) source)
                .read(
                    from ->
                        from.transaction(
                            () -> target.transaction(() -> RegistryCopy.run(from, target)))));
  }

  /** Rewrites the tables. PostgreSQL's own log and backups are beyond a client's reach. */
  @Override
  public void scrub() {
    atLength(sql -> sql.execute("VACUUM FULL items, titles"));
  }

  @Override
  public void close() {
    pool.close();
  }

  @Override
  void asWriter(Consumer<Sql> work) {
    try (Sql sql = borrow(writing(LEASE), false)) {
      work.accept(sql);
    }
  }

  /** After a restart of the database, the first use of an old connection fails. */
  @Override
  <T> T read(Function<Sql, T> query) {
    Sql first = borrow(READING, false);
    try (first) {
      return query.apply(first);
    } catch (UnavailableException _) {
      pool.getHikariPoolMXBean().softEvictConnections();
      try (Sql second = borrow(READING, false)) {
        return query.apply(second);
      }
    }
  }

  private void atLength(Consumer<Sql> work) {
    try (Sql sql = borrow(writing(LEASE), true)) {
      work.accept(sql);
    }
  }

  private Sql borrow(String begin, boolean patient) {
    try {
      Connection connection = pool.getConnection();
      if (patient) {
        connection.setNetworkTimeout(Runnable::run, 0);
      }
      return new Sql(connection, begin, PostgresArchive::explain);
    } catch (SQLException e) {
      throw unavailable(requireNonNullElse(e.getCause(), e));
    }
  }

  private static String writing(Duration lease) {
    return "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = "
        + lease.toMillis();
  }

  private static RecollectException explain(SQLException cause) {
    return OUTAGE.matcher(requireNonNullElse(cause.getSQLState(), "08")).matches()
        ? unavailable(cause)
        : new RecollectException(
            "PostgreSQL refused a statement (%s); check that its user owns an otherwise empty schema"
                .formatted(reason(cause)),
            cause);
  }

  private static UnavailableException unavailable(Throwable cause) {
    return new UnavailableException(
        "PostgreSQL is not available (%s); try again, and if it lasts check it and %s"
            .formatted(reason(cause), URL),
        cause);
  }

  /** Further lines may quote a row. */
  private static String reason(Throwable cause) {
    return Texts.cut(
        String.valueOf(cause.getMessage())
            .lines()
            .findFirst()
            .orElse("")
            .replaceFirst("\\. .*|\\.$", ""),
        200);
  }
}
