package dev.recollect.feature.issue;

import dev.recollect.base.error.RecollectException;
import dev.recollect.base.error.UsageException;
import dev.recollect.base.util.Hashes;
import dev.recollect.base.util.Texts;
import dev.recollect.component.archive.Archive;
import dev.recollect.component.archive.RegistryTables;
import dev.recollect.feature.operation.Verbatim;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A server's bearer tokens. Every check reads the archive, so a revocation holds at once. */
public record Tokens(Archive archive) {
  public static final String PREFIX = "rcl_";
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}._@+' -]{0,99}");

  /** The secret is shown this once. */
  public record Issued(
      String token, String id, String user, @Nullable String team, boolean admin, boolean first)
      implements Verbatim {}

  /** The one spelling of a user's or a team's name, so that Ann and ann are one person. */
  public static String name(String what, String text) {
    String name =
        Normalizer.normalize(Texts.oneLine(text), Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    if (!NAME.matcher(name).matches()) {
      throw new UsageException(
          "'%s' is no %s name; use up to 100 letters, digits and . _ - @"
              .formatted(Texts.cut(text, 60), what));
    }
    return name;
  }

  public Issued create(Viewer actor, String user, @Nullable String team, boolean admin) {
    requireAdmin(actor);
    return RegistryWriter.write(archive, actor.name(), entries -> add(entries, user, team, admin));
  }

  /**
   * Makes an admin's token unless there has ever been a token, even if several servers ask at once.
   */
  public Optional<Issued> createFirst() {
    return RegistryWriter.write(
        archive,
        Viewer.OPERATOR,
        entries ->
            entries.tables().hasTokens()
                ? Optional.empty()
                : Optional.of(add(entries, "admin", null, true)));
  }

  /** Revokes a token by its id or its secret, or all of a user's, and returns them. */
  public List<RegistryTables.Token> revoke(Viewer actor, String which) {
    requireAdmin(actor);
    return RegistryWriter.write(
        archive,
        actor.name(),
        entries -> {
          Optional<RegistryTables.Token> bySecret = entries.tables().token(hash(which.strip()));
          List<RegistryTables.Token> chosen =
              entries.tables().tokens().stream()
                  .filter(token -> token.revokedAt() == null)
                  .filter(
                      token ->
                          token.id().equals(which)
                              || token.user().equalsIgnoreCase(which)
                              || bySecret.equals(Optional.of(token)))
                  .toList();
          if (chosen.isEmpty()) {
            throw new RecollectException(
                "no token in use has that id, user or secret; `recollect token list` shows them");
          }
          if (actor.role() == Viewer.Role.ADMIN
              && entries.tables().tokens().stream()
                  .noneMatch(
                      token ->
                          token.admin() && token.revokedAt() == null && !chosen.contains(token))) {
            throw new UsageException(
                "that would leave the server without an admin; create another admin's token first");
          }
          for (RegistryTables.Token token : chosen) {
            entries.tables().revokeToken(token.id(), RegistryWriter.now());
            entries.audit("revoke token", token.id(), token.user());
          }
          return chosen;
        });
  }

  public List<RegistryTables.Token> list(Viewer actor) {
    requireAdmin(actor);
    return archive.readRegistry(RegistryTables::tokens);
  }

  /** True from the first token on: revoking the last one must not open the server. */
  public boolean required() {
    return archive.readRegistry(RegistryTables::hasTokens);
  }

  public Optional<Viewer> authenticate(String secret) {
    return archive
        .readRegistry(tables -> tables.token(hash(secret)))
        .filter(token -> token.revokedAt() == null)
        .map(
            token ->
                new Viewer(
                    token.admin() ? Viewer.Role.ADMIN : Viewer.Role.MEMBER,
                    token.user(),
                    token.team()));
  }

  private static Issued add(
      RegistryWriter entries, String user, @Nullable String team, boolean admin) {
    byte[] random = new byte[32];
    RANDOM.nextBytes(random);
    String secret = PREFIX + HexFormat.of().formatHex(random);
    RegistryTables.Token token =
        new RegistryTables.Token(
            hash(secret).substring(0, 12),
            name("user", user),
            team == null ? null : name("team", team),
            admin,
            RegistryWriter.now(),
            null);
    boolean first = !entries.tables().hasTokens();
    entries.tables().addToken(token, hash(secret));
    entries.audit("create token", token.id(), token.user() + (admin ? " (admin)" : ""));
    return new Issued(secret, token.id(), token.user(), token.team(), admin, first);
  }

  /** Why a team's name looks mistyped: tokens name other teams, and none names this one. */
  public Optional<String> doubtAbout(String team) {
    List<String> teams =
        archive.readRegistry(RegistryTables::tokens).stream()
            .map(RegistryTables.Token::team)
            .filter(Objects::nonNull)
            .distinct()
            .sorted()
            .toList();
    return teams.isEmpty() || teams.contains(team)
        ? Optional.empty()
        : Optional.of(
            "no token names the team '%s' (the teams are %s)"
                .formatted(team, Texts.cut(String.join(", ", teams), 200)));
  }

  /** A secret of 256 random bits needs neither salt nor a slow hash. */
  private static String hash(String secret) {
    return Hashes.sha256Hex(secret);
  }

  private static void requireAdmin(Viewer actor) {
    if (!actor.administers()) {
      throw new RecollectException("only an admin can manage tokens");
    }
  }
}
