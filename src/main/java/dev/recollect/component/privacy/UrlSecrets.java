package dev.recollect.component.privacy;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Secrets known by their place in a URL or in the address of a database. */
final class UrlSecrets {
  private static final Pattern SLASHED_PASSWORD =
      Pattern.compile("[\\w.-]{0,64}+:(?!\\d{1,5}+[/?#]|[/$%{])([^\\s@\"'`«]{4,128}+)@[\\w\\[]");

  /** The end of a line of {@code .pgpass}: the database, the user and the password. */
  private static final Pattern PGPASS =
      Pattern.compile("[\\w*-]{1,64}+:[A-Za-z_*][\\w.@-]{0,64}+:(?=\\S)");

  private UrlSecrets() {}

  static Stream<MaskRule> rules() {
    Stream<MaskRule> webhooks =
        Stream.of(
                "hooks.slack.com/services/",
                "hooks.slack.com/workflows/",
                "hooks.slack.com/triggers/",
                "discord.com/api/webhooks/",
                "discordapp.com/api/webhooks/",
                "webhook.office.com/webhookb2/",
                "open-apis/bot/v2/hook/",
                "api.telegram.org/bot")
            .map(address -> MaskRule.of(address, (text, _, end) -> webhook(text, end)));
    return Stream.concat(
        webhooks,
        Stream.of(
            MaskRule.of("://", (text, _, end) -> inUrl(text, end)),
            MaskRule.of("@", (text, start, _) -> beforeHost(text, start)),
            MaskRule.of("&sig=", (text, _, end) -> inQuery(text, end)),
            MaskRule.of("?sig=", (text, _, end) -> inQuery(text, end)),
            MaskRule.of("-signature=", (text, _, end) -> inQuery(text, end)),
            MaskRule.of(
                "&signature=", (text, _, end) -> ValueShapes.ifRandom(text, inQuery(text, end))),
            MaskRule.of("?code=", (text, _, end) -> ValueShapes.ifRandom(text, inQuery(text, end))),
            MaskRule.of("&code=", (text, _, end) -> ValueShapes.ifRandom(text, inQuery(text, end))),
            MaskRule.of("jdbc:oracle:thin:", (text, _, end) -> oracle(text, end)),
            MaskRule.of(":5432:", (text, _, end) -> pgpass(text, end)),
            MaskRule.of(":6432:", (text, _, end) -> pgpass(text, end)),
            MaskRule.of(":*:", (text, _, end) -> ValueShapes.ifPassword(text, pgpass(text, end)))));
  }

  /** Whether the name that starts here is the user of {@code https://x-access-token:...@host}. */
  static boolean isUrlUser(String text, int start) {
    return text.startsWith("://", start - 3);
  }

  static @Nullable Secret inQuery(String text, int start) {
    return SecretValues.between(
        text, start, Chars.skip(text, start, c -> Chars.isBare(c) && "&#)>".indexOf(c) < 0));
  }

  /**
   * People leave {@code @}, {@code #} and {@code /} unescaped in passwords, so the last {@code @}
   * ends one. Without a password, the user may be a token.
   */
  private static @Nullable Secret inUrl(String text, int start) {
    int colon = -1;
    int at = -1;
    for (int i = start; isInAuthority(Chars.at(text, i)); i++) {
      if (text.charAt(i) == ':' && colon < 0) {
        colon = i;
      } else if (text.charAt(i) == '@') {
        at = i;
      }
    }
    if (at < 0) {
      Matcher slashed = SLASHED_PASSWORD.matcher(text).region(start, text.length());
      return colon >= 0 && slashed.lookingAt()
          ? SecretValues.between(text, slashed.start(1), slashed.end(1))
          : null;
    }
    Secret user =
        ValueShapes.ifRandom(
            text, SecretValues.between(text, start, colon < 0 ? at : Math.min(colon, at)));
    if (colon < 0 || at <= colon + 1 || SecretValues.isPlaceholder(text, colon + 1, at)) {
      return user;
    }
    return Secret.value(text, user == null ? colon + 1 : start, at);
  }

  private static boolean isInAuthority(char c) {
    return (Chars.isBare(c) || Chars.isWide(c)) && c != '/';
  }

  /** {@code user:password@host} without a scheme, as Go's MySQL driver and proxies take it. */
  private static @Nullable Secret beforeHost(String text, int at) {
    int start =
        Chars.skipBack(text, at, SecretName.LONGEST, c -> Chars.isBare(c) && c != ':' && c != '/');
    if (Chars.at(text, start - 1) != ':'
        || !Chars.isAlphanumeric(Chars.at(text, start - 2))
        || !Chars.isAlphanumeric(Chars.at(text, at + 1))) {
      return null;
    }
    Secret password = SecretValues.between(text, start, at);
    if (text.startsWith("@tcp(", at) || text.startsWith("@unix(", at)) {
      return password;
    }
    int host = Chars.skip(text, at + 1, SecretName.LONGEST, Chars::isDotted);
    boolean port = Chars.at(text, host) == ':' && Chars.isDigit(Chars.at(text, host + 1));
    return port && !text.startsWith("@sha", at) ? ValueShapes.ifPassword(text, password) : null;
  }

  private static @Nullable Secret oracle(String text, int user) {
    int slash = Chars.skip(text, user, SecretName.LONGEST, Chars::isUrlSafe);
    int at = Chars.skip(text, slash, SecretName.LONGEST, c -> Chars.isBare(c) && c != '@');
    return Chars.at(text, slash) == '/' && Chars.at(text, at) == '@'
        ? SecretValues.between(text, slash + 1, at)
        : null;
  }

  private static @Nullable Secret pgpass(String text, int database) {
    Matcher line = PGPASS.matcher(text).region(database, text.length());
    return line.lookingAt() ? SecretValues.at(text, line.end(), SecretValues.Bare.SHELL) : null;
  }

  private static @Nullable Secret webhook(String text, int start) {
    int end = Chars.skip(text, start, c -> Chars.isUrlSafe(c) || "/:@+".indexOf(c) >= 0);
    return end - start >= 24 ? new Secret(start, end, "WEBHOOK") : null;
  }
}
