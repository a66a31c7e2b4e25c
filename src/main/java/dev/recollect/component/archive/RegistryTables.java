package dev.recollect.component.archive;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The registry's tables beside its entries, in SQL that SQLite and PostgreSQL both take. Changes
 * are made through {@link Transaction#tables}; {@link Archive#readRegistry} only reads.
 */
public final class RegistryTables {
  /** A bearer token, known by the hash of its secret. {@code id} is its public name. */
  public record Token(
      String id,
      String user,
      @Nullable String team,
      boolean admin,
      Instant createdAt,
      @Nullable Instant revokedAt) {}

  /** Who did what to which entry or token. It holds no entry's text. */
  public record AuditEntry(
      Instant time, String actor, String action, String subject, String detail) {}

  /** An entry that waits to be published, and why the server last refused it, if it did. */
  public record Unsent(String siId, @Nullable String refusal) {}

  private static final String TOKENS =
      "SELECT id, user_name, team, admin, created, revoked FROM tokens ";

  private final Sql sql;
  private final LongSupplier lastChange;

  RegistryTables(Sql sql, LongSupplier lastChange) {
    this.sql = sql;
    this.lastChange = lastChange;
  }

  public long nextIssueNumber() {
    return next("issue");
  }

  /** Keeps this number, and those below it, from being handed out. */
  public void reserveIssueNumber(long number) {
    sql.update("UPDATE counters SET value = ? WHERE name = 'issue' AND value < ?", number, number);
  }

  /** The entry that a key (an id, a request or an imported block) once led to, deleted or not. */
  public Optional<String> issueFor(String key) {
    return sql.first("SELECT si_id FROM issue_keys WHERE name = ?", row -> row.getString(1), key);
  }

  public void link(String key, String siId) {
    sql.update(
        "INSERT INTO issue_keys (name, si_id) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET si_id = excluded.si_id",
        key,
        siId);
  }

  /** Records that the latest change took an entry away from an audience. */
  public void depart(String siId, String audience) {
    sql.update(
        "INSERT INTO departures (si_id, audience, seq) VALUES (?, ?, ?) ON CONFLICT (si_id, audience) DO UPDATE SET seq = excluded.seq",
        siId,
        audience,
        lastChange.getAsLong());
  }

  public List<String> departures(String audience, long after, long upTo) {
    return sql.list(
        "SELECT si_id FROM departures WHERE audience = ? AND seq > ? AND seq <= ?",
        row -> row.getString(1),
        audience,
        after,
        upTo);
  }

  public void addToken(Token token, String secretHash) {
    sql.update(
        "INSERT INTO tokens (id, secret_hash, user_name, team, admin, created) VALUES (?, ?, ?, ?, ?, ?)",
        token.id(),
        secretHash,
        token.user(),
        token.team(),
        token.admin() ? 1 : 0,
        token.createdAt().toEpochMilli());
  }

  public void revokeToken(String id, Instant now) {
    sql.update(
        "UPDATE tokens SET revoked = ? WHERE id = ? AND revoked IS NULL", now.toEpochMilli(), id);
  }

  public Optional<Token> token(String secretHash) {
    return sql.first(TOKENS + "WHERE secret_hash = ?", RegistryTables::readToken, secretHash);
  }

  /** Oldest first, revoked ones included. */
  public List<Token> tokens() {
    return sql.list(TOKENS + "ORDER BY created, id", RegistryTables::readToken);
  }

  public boolean hasTokens() {
    return sql.exists("SELECT 1 FROM tokens");
  }

  public void audit(AuditEntry entry) {
    sql.update(
        "INSERT INTO audit (seq, time, actor, action, subject, detail) VALUES (?, ?, ?, ?, ?, ?)",
        next("audit"),
        entry.time().toEpochMilli(),
        entry.actor(),
        entry.action(),
        entry.subject(),
        entry.detail());
  }

  /** Newest first. */
  public List<AuditEntry> auditLog(int limit) {
    return sql.list(
        "SELECT time, actor, action, subject, detail FROM audit ORDER BY seq DESC LIMIT ?",
        row ->
            new AuditEntry(
                Instant.ofEpochMilli(row.getLong(1)),
                row.getString(2),
                row.getString(3),
                row.getString(4),
                row.getString(5)),
        limit);
  }

  public void putUnsent(Unsent unsent) {
    sql.update(
        "INSERT INTO outbox (si_id, seq, refusal) VALUES (?, ?, ?) ON CONFLICT (si_id) DO UPDATE SET refusal = excluded.refusal",
        unsent.siId(),
        lastChange.getAsLong(),
        unsent.refusal());
  }

  public void removeUnsent(String siId) {
    sql.update("DELETE FROM outbox WHERE si_id = ?", siId);
  }

  /** Oldest first. */
  public List<Unsent> outbox() {
    return sql.list(
        "SELECT si_id, refusal FROM outbox ORDER BY seq",
        row -> new Unsent(row.getString(1), row.getString(2)));
  }

  /** The update locks the row until the transaction ends, so no two callers get one number. */
  private long next(String counter) {
    sql.update("UPDATE counters SET value = value + 1 WHERE name = ?", counter);
    return valueOf(sql, counter);
  }

  static long valueOf(Sql sql, String counter) {
    return sql.first("SELECT value FROM counters WHERE name = ?", row -> row.getLong(1), counter)
        .orElseThrow();
  }

  private static Token readToken(ResultSet row) throws SQLException {
    return new Token(
        row.getString(1),
        row.getString(2),
        row.getString(3),
        row.getInt(4) != 0,
        Instant.ofEpochMilli(row.getLong(5)),
        row.getObject(6) == null ? null : Instant.ofEpochMilli(row.getLong(6)));
  }
}
