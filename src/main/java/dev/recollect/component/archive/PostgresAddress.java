package dev.recollect.component.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recollect.base.config.Environment;
import dev.recollect.base.error.RecollectException;
import java.net.URLDecoder;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * Reads the variables that name a database. No message repeats one, since it may hold a password.
 */
final class PostgresAddress {
  private static final Pattern LIBPQ =
      Pattern.compile("postgres(?:ql)?://(?:([^:@/]*+)(?::([^/]*))?@)?([^@]*+)");

  /** The driver logs a URL that it cannot read. A logger's level lasts while it is held. */
  private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

  private PostgresAddress() {}

  /** Takes a JDBC URL, or the {@code postgres://} form that hosting services hand out. */
  static PGSimpleDataSource of(Environment environment) {
    DRIVER_LOG.setLevel(Level.SEVERE);
    String url = environment.variable(PostgresArchive.URL).orElse("").strip();
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setApplicationName("recollect");
    source.setConnectTimeout(3);
    source.setSocketTimeout(60);
    source.setTcpKeepAlive(true);
    try {
      Matcher libpq = LIBPQ.matcher(url);
      if (libpq.matches()) {
        source.setUrl("jdbc:postgresql://" + libpq.group(3));
        Optional.ofNullable(libpq.group(1)).map(PostgresAddress::decode).ifPresent(source::setUser);
        Optional.ofNullable(libpq.group(2))
            .map(PostgresAddress::decode)
            .ifPresent(source::setPassword);
      } else if (url.matches("jdbc:postgresql://[^/?]*@.*")) {
        throw new IllegalArgumentException("JDBC takes no login before the host");
      } else {
        source.setUrl(url);
      }
    } catch (IllegalArgumentException _) {
      throw new RecollectException(
          PostgresArchive.URL
              + " is not a PostgreSQL address; write it as jdbc:postgresql://HOST:5432/DATABASE?user=NAME");
    }
    environment.variable("RECOLLECT_DATABASE_PASSWORD").ifPresent(source::setPassword);
    return source;
  }

  private static String decode(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }
}
